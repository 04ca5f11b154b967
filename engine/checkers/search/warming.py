"""Getting the slow first times out of the way."""

from itertools import product
from random import Random

from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.rules import Position
from engine.checkers.ruleset import Corners, Ruleset
from engine.checkers.search.dispatch import find_move
from engine.checkers.search.level_params import LEVEL_PARAMS
from engine.checkers.search.limits import Budget

_NODES = 10_000


def warm_up() -> None:
    """Compile or load every kernel, so that no move has to wait for that.

    The networks of the default rules are loaded too. A house rule's is loaded on first use.
    """
    for players, corners in product((1, 2, 3, 4), Corners):
        game = Game.begin(Position.start(players, Ruleset(corners)))
        find_move(game, LEVEL_PARAMS[Level.MASTER], Random(0), Budget.of(_NODES))
