"""Getting the slow first times out of the way."""

from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.rules import Position
from engine.checkers.search.opponent import choose_move


def warm_up() -> None:
    """Load the networks and compile or load every kernel, so that no move has to wait for that."""
    for players in (1, 2, 3):
        choose_move(Game.begin(Position.start(players)), Level.HARD, effort=0.1)
