"""The bot's first message in a server."""

from discord import ButtonStyle

from bot.core.i18n import _
from bot.core.server_settings import word_language
from bot.features.bulls.actions import StartBulls
from bot.features.checkers.actions import StartCheckers
from bot.features.settings.actions import OpenSettings
from bot.ui import cards
from bot.ui.cards import Card, heading, small
from engine.bulls.codes import Mode


def hello() -> Card:
    words = cards.text(
        heading("🐂 " + _("Hello, I'm Bullhop")),
        _("Guess my secret together, or play Chinese checkers. `/help` has the rest."),
    )
    games = [
        StartBulls(Mode.WORDS, 4, False, language=word_language()).button(
            _("Guess a word"), ButtonStyle.primary
        ),
        StartCheckers("", "", first=True).button(_("Play checkers"), ButtonStyle.primary),
    ]
    offer = cards.text(small(_("I post nothing else unless a manager asks for the daily puzzles.")))
    post = OpenSettings("daily").button(_("Set up the daily post"))
    return Card([cards.panel(cards.BLUE, words, *cards.rows(games), offer, *cards.rows([post]))])
