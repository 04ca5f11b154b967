"""Strength as one number, on the levels' rating scale, and how games reveal a person's."""

from bisect import bisect_right
from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from engine.checkers.board import Corner
from engine.checkers.levels import ELO, Level
from engine.checkers.rules import Position

WEAKEST = 0
LADDER: dict[int, Level | None] = {WEAKEST: None} | {
    rating: level for level, rating in ELO.items() if level is not Level.CLASSIC
}
"""The levels by their strength. The lowest has no name, and sees hardly any chain."""
STRONGEST = max(LADDER)

_POINTS_PER_STEP = 35
_MAX_POINTS = 900
_GAINS = (1.0, 0.9, 0.7, 0.5, 0.4, 0.3, 0.25, 0.2)
"""How far each game in turn moves the estimate towards what it showed. The last goes on."""


class Between(NamedTuple):
    lower: Level | None
    upper: Level | None
    share: float
    """How far along from the lower to the upper, from 0 to 1."""


def between(strength: int) -> Between:
    """Find the two levels on either side of a strength."""
    rungs = list(LADDER)
    above = min(bisect_right(rungs, strength), len(rungs) - 1)
    low, high = rungs[above - 1], rungs[above]
    return Between(LADDER[low], LADDER[high], (strength - low) / (high - low))


class Estimate(NamedTuple):
    """How strong a person seems to be. A newcomer is taken to be weaker than `beginner`."""

    strength: int = 250
    games: int = 0

    def after(self, lead: int) -> "Estimate":
        """Take in a game against that strength, which they ended so many steps ahead in.

        The margin says far more than the result alone, which is why five games are enough.
        """
        points = max(-_MAX_POINTS, min(_MAX_POINTS, _POINTS_PER_STEP * lead))
        gain = _GAINS[min(self.games, len(_GAINS) - 1)]
        return Estimate(playable(self.strength + gain * points), self.games + 1)


def playable(strength: float) -> int:
    """Round a strength to tens, within the range that the bot can play."""
    return max(WEAKEST, min(STRONGEST, int(round(strength, -1))))


def lead_over_average_rival(position: Position, player: Corner) -> int:
    """Return by how many steps a player is ahead of their average rival."""
    to_go = {
        each: 0 if position.has_won(each) else position.distance(each) for each in position.players
    }
    own = to_go.pop(player)
    return round(fmean(to_go.values())) - own


def rating_of(strength: int, measured: Mapping[Level, int]) -> int | None:
    """Interpolate a strength's rating from the levels around it, if both were measured."""
    ratings: dict[Level | None, int] = {None: WEAKEST}
    ratings.update(measured.items())
    lower, upper, share = between(strength)
    if lower not in ratings or upper not in ratings:
        return None
    return round(ratings[lower] + share * (ratings[upper] - ratings[lower]))
