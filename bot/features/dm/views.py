"""What the bot says to talk."""

from collections.abc import Sequence

from bot.core.i18n import _
from bot.ui import cards
from bot.ui.cards import Card, help_pointer


def greeting(introductions: Sequence[str]) -> Card:
    words = " ".join(filter(None, [_("Hello!"), *introductions]))
    return cards.notice(f"{words}\n{help_pointer()}")


def thanks() -> Card:
    return cards.notice(_("Any time! Send me another secret whenever you like."))


def no_hint() -> Card:
    return cards.notice(_("Hints are for finding my secret. `/guess` starts a game of that."))


def nothing_to_stop() -> Card:
    return cards.notice(_("Nothing is running here."))


def not_a_command() -> Card:
    return cards.notice(
        _(
            "That reached me as plain text. For a command such as `/help`, type `/` and pick it "
            "from the list that opens."
        )
    )
