"""The opponents that a person can pick."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum

from engine.checkers.ruleset import DEFAULT_RULES, Ruleset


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
    Level.BEGINNER: 490,
    Level.EASY: 1240,
    Level.MEDIUM: 1500,
    Level.HARD: 1880,
    Level.MASTER: 2180,
    Level.CLASSIC: 1340,
}
"""From two-player matches among the levels and baselines, with `medium` fixed at 1500."""


def anchors(rules: Ruleset) -> Mapping[Level, int]:
    """Give the ratings of the levels that have been measured under these rules."""
    return ELO if replace(rules, corners=DEFAULT_RULES.corners) == DEFAULT_RULES else {}
