"""How each level plays."""

from typing import NamedTuple

from engine.checkers.levels import Level
from engine.checkers.search.alphabeta import MAX_DEPTH
from engine.checkers.search.evaluation import STEP


class Style(NamedTuple):
    nodes: int
    depth: int = MAX_DEPTH
    width: int = 12
    """How many moves of each position it follows, past the first move."""
    whim: int = STEP // 20
    """The most that chance adds to a move's score. Under a step, so it never turns one back."""
    alertness: float = 1.0
    """Its chance of seeing each further hop of a chain, after the first."""


STYLES = {
    Level.BEGINNER: Style(nodes=1_000, depth=1, whim=STEP * 9 // 10, alertness=0.25),
    Level.EASY: Style(nodes=10_000, depth=2, whim=STEP // 2, alertness=0.7),
    Level.MEDIUM: Style(nodes=100_000, depth=3, whim=STEP // 2, alertness=0.9),
    Level.HARD: Style(nodes=2_000_000, depth=5, whim=STEP // 5),
    Level.MASTER: Style(nodes=55_000_000),
}

FINISHER = Style(nodes=1_000_000, width=20)
"""What any level turns to when it stops getting closer to the goal."""
