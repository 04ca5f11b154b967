"""Compiles or loads the search's kernels before the first move needs them."""

from collections.abc import Iterable
from itertools import product
from random import Random

from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.rules import Position
from engine.checkers.ruleset import Corners, Ruleset
from engine.checkers.search.dispatch import find_move
from engine.checkers.search.level_params import LEVEL_PARAMS
from engine.checkers.search.limits import Budget

SEATS_WITH_A_SEARCH = (1, 3, 2, 4)
"""Each of these tables has a search of its own. Six players have that of four.

The searches share kernels. Compiled one by one in this order, each takes about as much memory.
"""
_NODES = 10_000


def warm_up(seats: Iterable[int] = SEATS_WITH_A_SEARCH) -> None:
    """Compile or load the kernels for these numbers of players, so that no move waits for that.

    The networks of the default rules are loaded too. A house rule's is loaded on first use.
    """
    for players, corners in product(seats, Corners):
        game = Game.begin(Position.start(players, Ruleset(corners)))
        find_move(game, LEVEL_PARAMS[Level.MASTER], Random(0), Budget.of(_NODES))
