"""The offer of lessons, under a newcomer's first board."""

from bot.core.i18n import _
from bot.features.checkers.practice_actions import StartLesson
from bot.features.checkers.state import CheckersState
from bot.ui import cards
from bot.ui.cards import Item, small


def offer(state: CheckersState) -> list[Item]:
    """It goes with their first move, so ignoring it skips it."""
    player, turns = state.game.position.turn, state.game.turns
    if player not in state.settings.newcomers or any(turn.player == player for turn in turns):
        return []
    words = cards.text(small(_("New to the game? Three tiny lessons take a minute.")))
    return [cards.beside(words, StartLesson().button(_("Learn")))]
