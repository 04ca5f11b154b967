"""The learned evaluations: what they see, and their weights as trained and as searched with.

A network scores a position for the player who has just moved, in moves. It adds a value for each
feature to the output of one hidden layer of rectified units. A feature is a marble, by its owner
and its hole as seen from the player's own corner, or the `corners` rule.
"""

from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.checkers.board import HOLES, MARBLES, ROWS, SEEN_FROM, TIPS
from engine.checkers.ruleset import Corners, Jumps, Ruleset
from engine.checkers.search.compiler import Floats, Integers, Shorts, Struct, field
from engine.checkers.search.moves import CORNER_ROWS

MOVE = 1024
"""The unit of scores: what being one move ahead is worth."""
UNITS = 512
UNIT_BITS = 9
"""How many of a hidden unit's 16 bits are its fraction."""

_MARBLE_FEATURES = len(TIPS) * len(HOLES)
FEATURES = _MARBLE_FEATURES + len(Corners)
RULE_FEATURES = {rule: _MARBLE_FEATURES + index for index, rule in enumerate(Corners)}

_DATA = Path(__file__).parents[1] / "data"


def _features() -> NDArray[np.uint16]:
    features = np.zeros((CORNER_ROWS, CORNER_ROWS, len(HOLES)), np.uint16)
    for viewer in TIPS:
        holes = np.array(SEEN_FROM[viewer])
        for owner in TIPS:
            features[viewer, owner] = (owner - viewer) % 6 * len(HOLES) + holes
    return features


def _mirrored() -> Integers:
    holes = [hole for row in ROWS for hole in reversed(row)]
    marbles = [-owner % 6 * len(HOLES) + hole for owner in range(6) for hole in holes]
    return np.array([*marbles, *RULE_FEATURES.values()])


FEATURE = _features()
"""By viewer, owner and hole: the feature that a marble is."""
MIRRORED = _mirrored()
"""By feature: what it becomes when left and right are swapped."""


class NetworkKind(StrEnum):
    """The kinds of game, each with a network of its own for each rule of `jumps` and `marbles`."""

    SOLO = "solo"
    """One player. The score is minus the moves still needed, as it is in a `CROWD`."""
    DUEL = "duel"
    """Two players. The score is the lead in moves."""
    CROWD = "crowd"

    @classmethod
    def among(cls, seats: int) -> "NetworkKind":
        return {1: cls.SOLO, 2: cls.DUEL}.get(seats, cls.CROWD)

    def path(self, rules: Ruleset) -> Path:
        jumps = "" if rules.jumps is Jumps.ADJACENT else f"-{rules.jumps}"
        marbles = "" if rules.marbles == MARBLES else f"-{rules.marbles}"
        return _DATA / f"{self}{jumps}{marbles}.npz"


class Weights(NamedTuple):
    """Half a network. The other half is its mirror image, so both wings are judged alike."""

    hidden: Floats
    """By feature and unit."""
    output: Floats
    values: Floats

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(*(arrays[name].astype(np.float32) for name in cls._fields))


class Network(Struct):
    """Both halves, rounded to integers: a vector instruction handles twice as many as floats."""

    hidden: Shorts = field(np.int16, FEATURES, UNITS)
    output: Shorts = field(np.int16, UNITS)
    values: Integers = field(np.int64, FEATURES)
    has_units: bool = field(np.bool_)
    """False for a plain table of values, which need not pay for the hidden layer."""

    @classmethod
    def of(cls, weights: Weights) -> Self:
        network, hidden = cls.zeros(), np.rint(weights.hidden * 2**UNIT_BITS)
        network.hidden[:] = np.hstack([hidden, hidden[MIRRORED]])
        network.output[:] = np.tile(np.rint(weights.output * MOVE), 2)
        network.values[:] = np.rint((weights.values + weights.values[MIRRORED]) * MOVE)
        network.has_units = True
        return network


def learned(kind: NetworkKind, rules: Ruleset) -> Network:
    return _load(kind.path(rules))


@cache
def _load(path: Path) -> Network:
    return Network.of(Weights.load(path))
