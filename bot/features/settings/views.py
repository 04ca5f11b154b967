"""A server's settings, as menus that take effect at once."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import discord
from discord import ChannelType, SelectOption, ui

from bot.core.i18n import _, duration
from bot.core.server_settings import ServerSettings
from bot.features.settings.actions import ChangeSetting
from bot.ui import cards
from bot.ui.cards import Card, Item, heading, small
from bot.ui.inputs import MODES
from bot.ui.match_text import LEVEL_CHOICES

_TURN_MINUTES = (10, 60, 6 * 60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60)
_CHAT_CHANNELS = [ChannelType.text, ChannelType.voice, ChannelType.news, ChannelType.forum]


def panel(settings: ServerSettings) -> Card:
    channels: ui.ChannelSelect[ui.LayoutView] = ui.ChannelSelect(
        custom_id=ChangeSetting("channels").custom_id,
        placeholder=_("Every channel"),
        channel_types=_CHAT_CHANNELS,
        min_values=0,
        max_values=25,
        default_values=list(map(discord.Object, settings.channels)),
    )
    turns = {minutes: duration(timedelta(minutes=minutes)) for minutes in _TURN_MINUTES}
    items = [
        cards.text(
            heading(f"⚙️ {_('Settings')}"),
            small(_("A change is saved at once, and applies to new games.")),
        ),
        cards.text(_("**Channels that allow games**, with their threads")),
        ui.ActionRow(channels),
        cards.text(_("**Default mode** for Bulls and Cows")),
        _menu(
            ChangeSetting("mode"), {mode: _(name) for mode, name in MODES.items()}, settings.mode
        ),
        cards.text(_("**Default level** for checkers")),
        _menu(
            ChangeSetting("level"),
            {each: _(name) for each, name in LEVEL_CHOICES.items()},
            settings.level,
        ),
        cards.text(_("**Time for a turn** at checkers")),
        _menu(ChangeSetting("turn_minutes"), turns, settings.turn_minutes),
    ]
    return Card([cards.panel(cards.GREY, *items)])


def _menu(action: ChangeSetting, labels: Mapping[Any, str], chosen: object) -> Item:
    options = [
        SelectOption(label=label[0].upper() + label[1:], value=str(value), default=value == chosen)
        for value, label in labels.items()
    ]
    return cards.menu(action, options)
