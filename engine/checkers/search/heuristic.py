"""Evaluations that were not learned: a value for each hole."""

from functools import cache

import numpy as np

from engine.checkers.board import GRID, HOLES, STEPS_TO_GOAL, Hole
from engine.checkers.ruleset import Ruleset
from engine.checkers.search.network import FEATURE, MOVE, RULE_FEATURES, Network, NetworkKind

STEP = MOVE // 17
"""The least that a step towards the goal is worth. A whole crossing comes to about 30 moves."""

_STRAGGLING = 0.2
"""Times the square of the steps left, so that the hindmost marble gains most by moving."""
_OFF_CENTRE = 0.8
"""For each hole's width from the centre line, along which the chains of hops are found."""
_ARRIVAL = 0.3
_CENTRE_COLUMN = GRID[0][1]
_STEP_VALUES = tuple(-STEP * steps for steps in STEPS_TO_GOAL[1])


def _hole_value(hole: Hole, goal: frozenset[Hole]) -> int:
    """Value a marble of the player at the bottom."""
    steps = STEPS_TO_GOAL[1][hole]
    off_centre = abs(GRID[hole][1] - _CENTRE_COLUMN) / 2
    placing = _ARRIVAL if hole in goal else -_OFF_CENTRE * off_centre
    return round(STEP * (placing - steps - _STRAGGLING * steps**2))


def positional_heuristic(kind: NetworkKind, rules: Ruleset) -> Network:
    """Judge as a casual player does, who keeps to the centre and brings stragglers along."""
    return _as_network(tuple(_hole_value(hole, rules.goal(1)) for hole in HOLES), kind)


def distance_heuristic(kind: NetworkKind, _: Ruleset) -> Network:
    """Judge as a newcomer does, to whom one step towards the goal is as good as another."""
    return _as_network(_STEP_VALUES, kind)


@cache
def _as_network(hole_values: tuple[int, ...], kind: NetworkKind) -> Network:
    """Return the values in the shape of a network that has no hidden layer."""
    network, values = Network.zeros(), np.array(hole_values)
    network.values[FEATURE[1, 1]] = values
    if kind is NetworkKind.DUEL:
        network.values[FEATURE[1, 4]] = -values[::-1]
        # Whoever has just moved is half a move less far ahead than they look.
        network.values[list(RULE_FEATURES.values())] = -MOVE // 2
    return network
