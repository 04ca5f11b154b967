"""The panels of `/settings` and `/preferences`."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

import discord
from discord import ChannelType, ui

from bot.core import i18n
from bot.core.i18n import _, languages, own_name, translated
from bot.core.markup import countdown
from bot.core.preference_cache import BoardStyle
from bot.core.preferences import Preferences
from bot.core.servers import ServerSettings
from bot.features.daily.post.store import Trouble
from bot.features.settings.service import Setup
from bot.ui import cards
from bot.ui.actions import Action, OpenSettings
from bot.ui.cards import Card, Item, choice_menu, heading, small
from bot.ui.feature import DAILY_PAGE, GAMES_PAGE, Setting
from bot.ui.zones import AUTOMATIC, zone_line
from engine.errors import N_


class ChangeSetting(Action, tag="rule"):
    name: str


class ChangePreference(Action, tag="prefer"):
    name: Literal["language", "reminder", "board", "shortcuts"]


LANGUAGE_CHOICES = {AUTOMATIC: N_("automatic")} | {each: own_name(each) for each in languages()}


def language_menu(action: Action, chosen: str | None) -> Item:
    return choice_menu(action, translated(LANGUAGE_CHOICES), chosen or AUTOMATIC)


BOARDS = {
    BoardStyle.PICTURE: N_("picture"),
    BoardStyle.COORDINATES: N_("coordinates: a picture with every hole named"),
    BoardStyle.TEXT: N_("text: no picture"),
}


def preferences_panel(theirs: Preferences, now: datetime) -> Card:
    reminders = {False: _("No reminder"), True: _("DM me before my streak ends")}
    shortcuts = {True: _("Show one-tap moves"), False: _("Hide one-tap moves")}
    items = [
        cards.text(
            heading(f"⚙️ {_('Your preferences')}"),
            small(_("These apply in every server.")),
        ),
        zone_line(theirs.timezone, _("The server's, or else UTC"), now, is_server=False),
        cards.text(f"**{_('Language')}**"),
        language_menu(ChangePreference("language"), theirs.language),
        cards.text(f"**{_('Reminder')}**"),
        choice_menu(ChangePreference("reminder"), reminders, theirs.reminder),
        cards.text(f"**{_('Chinese checkers')}**"),
        choice_menu(ChangePreference("board"), translated(BOARDS), theirs.board),
        choice_menu(ChangePreference("shortcuts"), shortcuts, theirs.shortcuts),
    ]
    return Card([cards.panel(cards.GREY, *items)])


_POST_CHANNELS = [ChannelType.text, ChannelType.news]
_CHAT_CHANNELS = [*_POST_CHANNELS, ChannelType.voice, ChannelType.forum]


def server_panel(
    setup: Setup,
    menus: Sequence[Setting],
    page: str,
    now: datetime,
    *,
    may_post: bool,
    reads_messages: bool,
) -> Card:
    top = cards.text(
        heading(f"⚙️ {_('Settings')}"),
        _post_status(setup, may_post),
        small(_("Changes are saved right away and apply to new games.")),
    )
    titles = dict.fromkeys([GAMES_PAGE, *(each.page for each in menus), DAILY_PAGE])
    tabs = [cards.tab(OpenSettings(title), _(title), is_current=title == page) for title in titles]
    items = []
    if page == GAMES_PAGE:
        items += _games(setup.settings, reads_messages)
    elif page == DAILY_PAGE:
        items += _daily(setup.settings, now)
    for each in menus:
        if each.page == page:
            chosen = setup.settings.for_games.get(each.name, each.default)
            items += [
                cards.text(_(each.label)),
                choice_menu(ChangeSetting(each.name), each.choices(), chosen),
            ]
    return Card([cards.panel(cards.GREY, top, *cards.rows(tabs), ui.Separator(), *items)])


def _post_status(setup: Setup, may_post: bool) -> str:
    post, channel = setup.post, f"<#{setup.settings.daily_channel}>"
    if post.trouble is Trouble.DELETED:
        return "⚠️ " + _("The daily post has stopped: its channel was deleted. Pick another.")
    if post.due_at is None:
        return "📅 " + _("The daily post is off.")
    if post.trouble is Trouble.AUTOMOD and may_post:
        return "⚠️ " + _(
            "AutoMod blocked the last daily post in {channel}. Exempt me or that channel from the "
            "rule. I will try again with the next one.",
            channel=channel,
        )
    if post.trouble is Trouble.REJECTED and may_post:
        return "⚠️ " + _(
            "Discord rejected the last daily post in {channel}. I will try again with the next "
            "one.",
            channel=channel,
        )
    if post.trouble or not may_post:
        return "⚠️ " + _(
            "The daily post has stopped: I don't have permission to post in {channel}. Let me view "
            "it and send messages there, or pick another channel.",
            channel=channel,
        )
    if post.is_quiet:
        return "💤 " + _(
            "The daily post in {channel} is paused until someone plays.", channel=channel
        )
    return "📅 " + _(
        "The next daily post goes to {channel} {in_a_while}.",
        channel=channel,
        in_a_while=countdown(post.due_at),
    )


def _games(settings: ServerSettings, reads_messages: bool) -> list[Item]:
    items = [
        cards.text(_("**Channels that allow games**, with their threads")),
        _channel_menu("channels", _("Every channel"), settings.channels),
        cards.text(_("**Language** of games and posts")),
        language_menu(ChangeSetting("language"), settings.language),
    ]
    if reads_messages:
        items += [
            cards.text(_("**Typing channel**, where people can guess with an ordinary message")),
            _channel_menu("typing_channel", _("No typing channel"), [settings.typing_channel]),
        ]
    return items


def _daily(settings: ServerSettings, now: datetime) -> list[Item]:
    hours = {hour: i18n.hour(hour) for hour in range(24)}
    return [
        cards.text(_("**Channel** for the day's puzzles and results. Clear it to stop the post.")),
        _channel_menu("daily_channel", _("No daily post"), [settings.daily_channel]),
        cards.text(_("**Hour** of the post")),
        choice_menu(ChangeSetting("daily_hour"), hours, settings.daily_hour),
        zone_line(settings.timezone, "`UTC`", now, is_server=True),
    ]


def _channel_menu(setting: str, placeholder: str, chosen: Sequence[int | None]) -> Item:
    is_list = setting == "channels"
    select: ui.ChannelSelect[ui.LayoutView] = ui.ChannelSelect(
        custom_id=ChangeSetting(setting).custom_id,
        placeholder=placeholder,
        channel_types=_CHAT_CHANNELS if is_list else _POST_CHANNELS,
        min_values=0,
        max_values=25 if is_list else 1,
        default_values=[discord.Object(channel) for channel in chosen if channel],
    )
    return ui.ActionRow(select)
