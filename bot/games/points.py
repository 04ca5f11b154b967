"""Points over several rounds, for a run of races and for a tournament."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple, TypeAlias

POINTS_BY_PLACE = (10, 8, 6, 5, 4, 3, 2, 1)
"""Every later place earns as many as the last of these."""

SAME_EVENING = timedelta(hours=2)
"""A round that follows another within this time continues its totals."""

RoundPoints: TypeAlias = Mapping[int, float]
"""What each seat earned in one round."""


class Total(NamedTuple):
    place: int
    seat: int
    points: float


def points_for_place(place: int | None) -> int:
    return POINTS_BY_PLACE[min(place, len(POINTS_BY_PLACE)) - 1] if place else 0


def points_of(seat: int, rounds: Iterable[RoundPoints]) -> float:
    return sum(earned.get(seat, 0) for earned in rounds)


def add_up(
    seats: Iterable[int],
    rounds: Sequence[RoundPoints],
    tie_break: Callable[[int], Sequence[float]] | None = None,
) -> list[Total]:
    """Rank seats by their points. Seats that are also equal on the tie-break share a place.

    The default tie-break is the best single round, and then the next best.
    """

    def best_rounds(seat: int) -> Sequence[float]:
        return sorted((earned.get(seat, 0) for earned in rounds), reverse=True)

    scores = {seat: (points_of(seat, rounds), *(tie_break or best_rounds)(seat)) for seat in seats}
    best_first = sorted(scores.values(), reverse=True)
    return sorted(
        Total(1 + best_first.index(score), seat, score[0]) for seat, score in scores.items()
    )
