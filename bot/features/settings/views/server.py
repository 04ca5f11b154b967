"""A server's settings, a page at a time."""

from datetime import datetime, timedelta

import discord
from discord import ButtonStyle, ChannelType, ui

from bot.core import i18n
from bot.core.i18n import _, duration, ngettext
from bot.core.markup import countdown
from bot.core.server_settings import ServerSettings
from bot.features.checkers.views.labels import CORNERS, FINISH, JUMPS
from bot.features.daily.post_store import Trouble
from bot.features.settings.actions import ChangeSetting, OpenSettings, Page
from bot.features.settings.service import Setup
from bot.features.settings.views.controls import language_menu, menu, translated, zone_line
from bot.ui import cards
from bot.ui.cards import Card, Item, heading, small
from bot.ui.inputs import MODES
from bot.ui.match_text import LEVEL_CHOICES
from engine.checkers.board import HOMES
from engine.errors import N_

_TURN_MINUTES = (10, 60, 6 * 60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60)
_POST_CHANNELS = [ChannelType.text, ChannelType.news]
_CHAT_CHANNELS = [*_POST_CHANNELS, ChannelType.voice, ChannelType.forum]
_PAGES: dict[Page, str] = {
    "games": N_("Games"),
    "checkers": N_("House rules"),
    "daily": N_("Daily post"),
}


def panel(setup: Setup, page: Page, now: datetime, *, may_post: bool) -> Card:
    top = cards.text(
        heading(f"⚙️ {_('Settings')}"),
        _post_status(setup, may_post),
        small(_("A change is saved at once, and applies to new games.")),
    )
    tabs = [
        OpenSettings(each).button(
            _(title), ButtonStyle.primary if each == page else ButtonStyle.secondary, each == page
        )
        for each, title in _PAGES.items()
    ]
    if page == "daily":
        items = _daily(setup.settings, now)
    else:
        items = _games(setup.settings) if page == "games" else _house_rules(setup.settings)
    return Card([cards.panel(cards.GREY, top, *cards.rows(tabs), ui.Separator(), *items)])


def _post_status(setup: Setup, may_post: bool) -> str:
    post, channel = setup.post, f"<#{setup.settings.daily_channel}>"
    if post.trouble is Trouble.DELETED:
        return "⚠️ " + _("The daily post has stopped: its channel was deleted. Pick another.")
    if post.due_at is None:
        return "📅 " + _("The daily post is off.")
    if post.trouble or not may_post:
        return "⚠️ " + _(
            "The daily post has stopped: I lack permission to post in {channel}. Let me view it "
            "and send messages there, or pick another.",
            channel=channel,
        )
    if post.is_quiet:
        return "💤 " + _(
            "The daily post in {channel} is quiet until someone plays.", channel=channel
        )
    return "📅 " + _(
        "The next daily post goes to {channel} {in_a_while}.",
        channel=channel,
        in_a_while=countdown(post.due_at),
    )


def _games(settings: ServerSettings) -> list[Item]:
    turns = {minutes: duration(timedelta(minutes=minutes)) for minutes in _TURN_MINUTES}
    return [
        cards.text(_("**Channels that allow games**, with their threads")),
        _channels(
            ChangeSetting("channels"),
            _("Every channel"),
            _CHAT_CHANNELS,
            settings.channels,
            most=25,
        ),
        cards.text(_("**Language** of games and posts")),
        language_menu(ChangeSetting("language"), settings.language),
        cards.text(_("**Default mode** for Bulls and Cows")),
        menu(ChangeSetting("mode"), translated(MODES), settings.mode),
        cards.text(_("**Default level** for checkers")),
        menu(ChangeSetting("level"), translated(LEVEL_CHOICES), settings.level),
        cards.text(_("**Time for a turn** at checkers")),
        menu(ChangeSetting("turn_minutes"), turns, settings.turn_minutes),
    ]


def _house_rules(settings: ServerSettings) -> list[Item]:
    marbles = {count: ngettext("{count} marble", "{count} marbles", count) for count in HOMES}
    return [
        cards.text(_("**Jumps** at checkers")),
        menu(ChangeSetting("jumps"), translated(JUMPS), settings.jumps),
        cards.text(_("**Marbles**, for one or two players")),
        menu(ChangeSetting("marbles"), marbles, settings.marbles),
        cards.text(_("**Finish**, for three or more")),
        menu(ChangeSetting("finish"), translated(FINISH), settings.finish),
        cards.text(_("**Side corners**")),
        menu(ChangeSetting("corners"), translated(CORNERS), settings.corners),
    ]


def _daily(settings: ServerSettings, now: datetime) -> list[Item]:
    chosen = (settings.daily_channel,) if settings.daily_channel else ()
    hours = {hour: i18n.hour(hour) for hour in range(24)}
    return [
        cards.text(_("**Channel** for the day's puzzles and results. Clear it to stop the post.")),
        _channels(
            ChangeSetting("daily_channel"), _("No daily post"), _POST_CHANNELS, chosen, most=1
        ),
        cards.text(_("**Hour** of the post")),
        menu(ChangeSetting("daily_hour"), hours, settings.daily_hour),
        zone_line(settings.timezone, "`UTC`", now, is_servers=True),
    ]


def _channels(
    action: ChangeSetting,
    placeholder: str,
    types: list[ChannelType],
    chosen: tuple[int, ...],
    most: int,
) -> Item:
    select: ui.ChannelSelect[ui.LayoutView] = ui.ChannelSelect(
        custom_id=action.custom_id,
        placeholder=placeholder,
        channel_types=types,
        min_values=0,
        max_values=most,
        default_values=list(map(discord.Object, chosen)),
    )
    return ui.ActionRow(select)
