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
