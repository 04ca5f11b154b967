"""The opponents that a person can pick."""

from enum import StrEnum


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
