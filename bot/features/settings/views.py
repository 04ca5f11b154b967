"""A server's settings, as menus that take effect at once."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ChannelType, SelectOption, ui

from bot.core.server_settings import ServerSettings
from bot.ui import cards
from bot.ui.actions import ChangeSetting
from bot.ui.cards import Card, Item
from engine.bulls.codes import Mode
from engine.checkers.levels import Level

_TURN_MINUTES = {
    10: "10 minutes",
    60: "1 hour",
    6 * 60: "6 hours",
    24 * 60: "24 hours",
    3 * 24 * 60: "3 days",
    7 * 24 * 60: "7 days",
}
_CHAT_CHANNELS = [ChannelType.text, ChannelType.voice, ChannelType.news, ChannelType.forum]


def panel(rules: ServerSettings) -> Card:
    channels: ui.ChannelSelect[ui.LayoutView] = ui.ChannelSelect(
        custom_id=ChangeSetting("channels").custom_id,
        placeholder="Every channel",
        channel_types=_CHAT_CHANNELS,
        min_values=0,
        max_values=25,
        default_values=list(map(discord.Object, rules.channels)),
    )
    items = [
        cards.text("### ⚙️ Settings", "-# A change is saved at once, and applies to new games."),
        cards.text("**Channels that allow games**, with their threads"),
        ui.ActionRow(channels),
        cards.text("**Default mode** for Bulls and Cows"),
        _menu(ChangeSetting("mode"), {mode: mode for mode in Mode}, rules.mode),
        cards.text("**Default level** for checkers"),
        _menu(ChangeSetting("level"), {level: level for level in Level}, rules.level),
        cards.text("**Time for a turn** at checkers"),
        _menu(ChangeSetting("turn_minutes"), _TURN_MINUTES, rules.turn_minutes),
    ]
    return Card([cards.panel(cards.GREY, *items)])


def _menu(action: ChangeSetting, labels: Mapping[Any, str], chosen: object) -> Item:
    options = [
        SelectOption(label=label.capitalize(), value=str(value), default=value == chosen)
        for value, label in labels.items()
    ]
    return ui.ActionRow(ui.Select(custom_id=action.custom_id, options=options))
