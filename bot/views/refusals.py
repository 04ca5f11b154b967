"""A refusal as a message, with a way forward where there is one."""

from bot.sessions.bulls import AlreadySolved
from bot.views import bulls, cards
from bot.views.cards import Card
from engine.errors import Refusal


def explain(refusal: Refusal) -> Card:
    if isinstance(refusal, AlreadySolved):
        return cards.notice(str(refusal), bulls.play_again(refusal.puzzle.variant))
    return cards.notice(str(refusal))
