"""The opponents that a person can pick."""

from collections.abc import Mapping
from enum import StrEnum

from engine.checkers.ruleset import Corners, Jumps, Ruleset


class Level(StrEnum):
    BEGINNER = "beginner"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    MASTER = "master"
    CLASSIC = "classic"
    """Plain minimax at depth 3, for two players only."""


DEFAULT_LEVEL = Level.MEDIUM

ELO: dict[Level, int] = {
    Level.BEGINNER: 390,
    Level.EASY: 1190,
    Level.MEDIUM: 1500,
    Level.HARD: 1880,
    Level.MASTER: 2130,
    Level.CLASSIC: 1270,
}
"""From two-player matches among the levels and baselines, with `medium` fixed at 1500."""

_MEASURED = {Ruleset(corners): ELO for corners in Corners} | {
    Ruleset(jumps=Jumps.LONG): {
        Level.BEGINNER: 850,
        Level.EASY: 1220,
        Level.MEDIUM: 1500,
        Level.HARD: 1960,
    },
    Ruleset(marbles=15): {
        Level.BEGINNER: 540,
        Level.EASY: 1140,
        Level.MEDIUM: 1500,
        Level.HARD: 1800,
    },
    Ruleset(jumps=Jumps.LONG, marbles=15): {
        Level.BEGINNER: 880,
        Level.EASY: 1190,
        Level.MEDIUM: 1500,
        Level.HARD: 1720,
    },
}


def anchors(rules: Ruleset) -> Mapping[Level, int]:
    """Return the ratings of the levels that have been measured under these rules."""
    return _MEASURED.get(rules, {})
