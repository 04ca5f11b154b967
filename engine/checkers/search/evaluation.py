"""What a position is worth to the searching player: a sum of hole values, kept up move by move.

The search knows an evaluation only by `Evaluation.of` and the three kernels here.
"""

from math import sqrt
from typing import NamedTuple, Self

import numpy as np

from engine.checkers.board import GOAL, GRID, HOLES, STEPS_TO_GOAL, TIPS, Corner, Hole
from engine.checkers.rules import Position
from engine.checkers.search.compiler import Integers, kernel
from engine.checkers.search.moves import CORNER_ROWS

STEP = 100
"""The unit of scores: the least that a step towards the goal is worth."""

_STRAGGLING = 20
"""Times the square of the steps left, so that the hindmost marble gains most by moving."""
_OFF_CENTRE = 80
"""For each hole's width from the centre line, along which the chains of hops are found."""
_ARRIVAL = 30

_CENTRE = len(HOLES) // 2


def _point(hole: Hole) -> complex:
    """Place a hole on the plane, with the centre at 0 and neighbours 1 apart."""
    (row, column), (centre_row, centre_column) = GRID[hole], GRID[_CENTRE]
    return complex(column - centre_column, (row - centre_row) * sqrt(3)) / 2


def _hole_value(player: Corner, hole: Hole) -> int:
    steps = STEPS_TO_GOAL[player][hole]
    axis = _point(TIPS[player])
    off_centre = abs((_point(hole) / axis).imag) * abs(axis)
    placing = _ARRIVAL if hole in GOAL[player] else -round(_OFF_CENTRE * off_centre)
    return placing - STEP * steps - _STRAGGLING * steps**2


_HOLE_VALUES = {player: np.array([_hole_value(player, hole) for hole in HOLES]) for player in TIPS}


class Evaluation(NamedTuple):
    values: Integers
    """By corner and hole: what a marble there adds to the score."""
    total: Integers
    """One element: the score of the board as it stands."""

    @classmethod
    def of(cls, position: Position) -> Self:
        """Score for the player to move: their own marbles, less the average rival's."""
        rivals = len(position.players) - 1
        values = np.zeros((CORNER_ROWS, len(HOLES)), np.int64)
        for player in position.players:
            own = _HOLE_VALUES[player]
            values[player] = own if player == position.turn else -own // rivals
        total = values[np.frombuffer(position.cells, np.uint8), np.arange(len(HOLES))].sum()
        return cls(values, np.array([total]))


@kernel
def evaluate(evaluation: Evaluation) -> int:
    return int(evaluation.total[0])


@kernel
def evaluate_after(evaluation: Evaluation, player: Corner, start: Hole, end: Hole) -> int:
    """Score the position that a move would lead to, without making it."""
    gain = evaluation.values[player, end] - evaluation.values[player, start]
    return int(evaluation.total[0] + gain)


@kernel
def track_move(evaluation: Evaluation, player: Corner, start: Hole, end: Hole) -> None:
    """Follow a move on the board or, with its ends swapped, its taking back."""
    evaluation.total[0] = evaluate_after(evaluation, player, start, end)
