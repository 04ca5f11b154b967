"""The bot's first message in a server."""

from collections.abc import Sequence

from bot.core.i18n import _
from bot.ui import cards
from bot.ui.actions import OpenSettings
from bot.ui.cards import Card, heading, small
from bot.ui.feature import DAILY_PAGE, Help


def hello(sections: Sequence[Help]) -> Card:
    words = cards.text(
        heading("🐂 " + _("Hello, I'm Bullhop")),
        _("Guess my secret together, or play Chinese checkers. `/help` has the rest."),
    )
    games = [section.start_button() for section in sections]
    offer = cards.text(small(_("I post nothing else unless a manager asks for the daily puzzles.")))
    post = OpenSettings(DAILY_PAGE).button(_("Set up the daily post"))
    return Card([cards.panel(cards.BLUE, words, *cards.rows(games), offer, *cards.rows([post]))])
