"""The first screen of help, which `/help`, the bot's hello and a DM's "help" all show."""

from collections.abc import Iterable, Sequence

from discord import SelectOption

from bot.core.i18n import _
from bot.core.servers import ServerSettings
from bot.ui import cards
from bot.ui.actions import ShowHelp
from bot.ui.cards import Card, Item, heading
from bot.ui.feature import Help, HelpEntry
from engine.errors import N_

FRIENDS, OTHER_COMMANDS = "friends", "commands"
"""The two topics that belong to no single feature."""
_FRIENDS_ENTRY = HelpEntry(
    "🤝", N_("Duel, race or play checkers with your **friends**."), N_("Friends"), ShowHelp(FRIENDS)
)


def first_screen(sections: Sequence[Help], settings: ServerSettings, *footer: Item) -> Card:
    entries = [*(entry for section in sections for entry in section.first_screen), _FRIENDS_ENTRY]
    top = cards.text(heading(_("Hello, I'm Bullhop")))
    items = [*entry_lines(entries), *entry_buttons(entries, settings), topic_menu(sections)]
    return Card([cards.panel(cards.BLUE, top, *items, *footer)])


def entry_lines(entries: Iterable[HelpEntry]) -> list[Item]:
    return [cards.text(f"{entry.emoji} {_(entry.sentence)}") for entry in entries]


def entry_buttons(entries: Sequence[HelpEntry], settings: ServerSettings) -> list[Item]:
    buttons = []
    for emoji, _sentence, label, action, style in entries:
        buttons.append((action(settings) if callable(action) else action).button(_(label), style))
        buttons[-1].emoji = emoji
    return cards.rows(buttons)


def topic_titles(sections: Sequence[Help]) -> dict[str, str]:
    topics = (topic for section in sections for topic in section.topics)
    return {topic.name: f"{topic.emoji} {_(topic.title)}" for topic in topics} | {
        FRIENDS: f"🤝 {_('With friends')}",
        OTHER_COMMANDS: f"⚙️ {_('Other commands')}",
    }


def topic_menu(sections: Sequence[Help]) -> Item:
    titles = topic_titles(sections)
    options = [SelectOption(label=title, value=name) for name, title in titles.items()]
    return cards.menu(ShowHelp(""), options, _("Rules and commands"))
