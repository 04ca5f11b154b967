"""How each level plays."""

from collections.abc import Callable
from typing import NamedTuple

from engine.checkers.levels import Level
from engine.checkers.ruleset import Ruleset
from engine.checkers.search.alphabeta import MAX_DEPTH
from engine.checkers.search.heuristic import STEP, distance_heuristic, positional_heuristic
from engine.checkers.search.limits import clamp_seconds
from engine.checkers.search.network import MOVE, Network, NetworkKind, learned

_NODES_PER_SECOND_AT_MOST = 200_000_000


class LevelParams(NamedTuple):
    nodes: int
    depth: int = MAX_DEPTH
    """How many moves ahead it may look. At 1 it sees no reply coming, and so no block."""
    evaluation: Callable[[NetworkKind, Ruleset], Network] = learned
    noise: int = MOVE // 50
    """The most that chance adds to a move's score."""
    alertness: float = 1.0
    """Its chance of seeing each further hop of a chain, after the first."""
    lapses: tuple[float, float] = (0.0, 0.0)
    """Its chance of playing a move by `LAPSE`, in its best game and in its worst.

    The chance varies by game, or a level would hardly ever beat the one above it.
    """
    is_thorough: bool = False
    """Whether it solves endgames, considers moving backwards, and waits longer to advance."""

    def lapse_chance(self, form: float) -> float:
        """Pick from `lapses` by a form between 0 and 1. Half of all games are at the best."""
        best, worst = self.lapses
        return best + (worst - best) * max(2 * form - 1, 0)

    def scaled(self, effort: float) -> "LevelParams":
        return self._replace(nodes=int(self.nodes * effort))

    def timed(self, seconds: float) -> "LevelParams":
        """Allow more nodes than fit in the time, yet few enough to size the table by."""
        return self._replace(nodes=int(clamp_seconds(seconds) * _NODES_PER_SECOND_AT_MOST))


LEVEL_PARAMS = {
    Level.BEGINNER: LevelParams(1_000, 1, distance_heuristic, noise=STEP * 9 // 10, alertness=0.45),
    Level.EASY: LevelParams(1_000, 1, noise=MOVE // 4, alertness=0.8, lapses=(0.38, 1.0)),
    Level.MEDIUM: LevelParams(20_000, 4, noise=MOVE // 10, alertness=0.85, lapses=(0.25, 0.7)),
    Level.HARD: LevelParams(2_000_000, noise=MOVE // 20, lapses=(0.0, 0.5), is_thorough=True),
    Level.MASTER: LevelParams(25_000_000, is_thorough=True),
}

NOVICE = LevelParams(1_000, 1, distance_heuristic, noise=STEP * 6, alertness=0.1)
"""The weakest play there is. It often takes a step where it had a hop."""

LAPSE = LevelParams(1_000, 1, positional_heuristic, noise=STEP * 9 // 10, alertness=0.5)
"""How any level plays a careless move."""

RACE = LevelParams(500_000, noise=0, is_thorough=True)
"""What plays both sides home, once nobody is in anyone's way."""

CLASSIC_FALLBACK = LevelParams(100_000, 1, positional_heuristic, noise=STEP // 2, is_thorough=True)
"""What moves for `classic` when that has stopped getting closer to the goal."""
