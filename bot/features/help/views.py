"""The pages of help, and the bot's first message in a server."""

from collections.abc import Iterable, Mapping, Sequence

from discord import ui

from bot.core.i18n import _
from bot.core.server_settings import ServerSettings
from bot.ui import cards
from bot.ui.actions import OpenSettings
from bot.ui.cards import NOTHING, Card, Item, heading, small
from bot.ui.feature import DAILY_PAGE, Help, HelpTopic
from bot.ui.guide import (
    entry_buttons,
    entry_lines,
    first_screen,
    topic_menu,
    topic_titles,
)


def hello(sections: Sequence[Help]) -> Card:
    offer = cards.text(small(_("I post nothing else unless a manager asks for the daily puzzles.")))
    post = OpenSettings(DAILY_PAGE).button(_("Set up the daily post"))
    return first_screen(sections, ServerSettings(), ui.Separator(), offer, *cards.rows([post]))


def page(
    sections: Sequence[Help], name: str, contents: Iterable[Item], illustration: Card = NOTHING
) -> Card:
    title = cards.text(heading(topic_titles(sections)[name]))
    panel = cards.panel(cards.BLUE, title, *contents)
    return Card([panel]) + illustration + Card([topic_menu(sections)])


def topic_contents(topic: HelpTopic, settings: ServerSettings) -> list[Item]:
    commands = small(" ".join(f"`/{name}`" for name in topic.commands))
    return [*topic.contents(settings), *([cards.text(commands)] if commands else [])]


def with_friends(
    sections: Sequence[Help], settings: ServerSettings, *, is_in_server: bool
) -> list[Item]:
    entries = [entry for section in sections for entry in section.with_friends]
    if is_in_server:
        return [*entry_lines(entries), *entry_buttons(entries, settings)]
    where = _("To play these, use `/help` in a server that I am a member of.")
    return [*entry_lines(entries), cards.text(where)]


def command_list(descriptions: Mapping[str, str]) -> list[Item]:
    lines = (f"`/{name}`\n{small(_(description))}" for name, description in descriptions.items())
    return [cards.text(*lines)]
