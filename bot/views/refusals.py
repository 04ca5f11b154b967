"""A refusal as a message, with a way forward where there is one."""

from bot.sessions.puzzles import AlreadySolved
from bot.views import cards, puzzle
from bot.views.cards import Card
from engine.errors import Refusal


def explain(refusal: Refusal) -> Card:
    if isinstance(refusal, AlreadySolved):
        return cards.notice(str(refusal), puzzle.play_again(refusal.variant))
    return cards.notice(str(refusal))
