"""A refusal as a message, with a way forward where there is one."""

from bot.features.bulls.shared import JustSolved
from bot.features.bulls.views import shared as puzzle
from bot.ui import cards
from bot.ui.cards import Card
from engine.errors import Refusal


def explain(refusal: Refusal) -> Card:
    if isinstance(refusal, JustSolved):
        return cards.notice(str(refusal), puzzle.play_again(refusal.variant))
    return cards.notice(str(refusal))
