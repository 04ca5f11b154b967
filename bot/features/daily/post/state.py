"""A server's results of one day, ranked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import groupby
from typing import Any, NamedTuple

from bot.features.daily.attempts.state import PuzzleKind


class DayResult(NamedTuple):
    """How someone's attempt at one of the day's puzzles went."""

    mode: str
    user_id: int
    name: str | None
    solved_in: int | None
    has_given_up: bool
    streak: int | None
    """The streak that the day's solve made."""


class AttemptStatus(IntEnum):
    """The ways for an attempt to stand, in the order in which they are listed."""

    PLACED = 0
    LUCKY = 1
    GAVE_UP = 2
    UNFINISHED = 3


class Tie(NamedTuple):
    """Everyone who did equally well at a puzzle, in the order of their names."""

    status: AttemptStatus
    solved_in: int
    """Zero if they did not."""
    place: int | None
    results: Sequence[DayResult]


class PuzzleTable(NamedTuple):
    kind: PuzzleKind[Any]
    ties: Sequence[Tie]

    @property
    def results(self) -> list[DayResult]:
        return [result for tie in self.ties for result in tie.results]


def tabulate(
    results: Iterable[DayResult], kinds: Mapping[str, PuzzleKind[Any]]
) -> list[PuzzleTable]:
    """A table for each puzzle, the most played first."""
    by_mode = defaultdict(list)
    for result in sorted(results, key=lambda each: ((each.name or "").casefold(), each.user_id)):
        by_mode[result.mode].append(result)
    modes = sorted(by_mode, key=lambda mode: (-len(by_mode[mode]), mode))
    return [PuzzleTable(kinds[mode], list(_ties(kinds[mode], by_mode[mode]))) for mode in modes]


def _ties(kind: PuzzleKind[Any], results: Sequence[DayResult]) -> Iterator[Tie]:
    def rank(result: DayResult) -> tuple[AttemptStatus, int]:
        if result.solved_in is None:
            return AttemptStatus.GAVE_UP if result.has_given_up else AttemptStatus.UNFINISHED, 0
        return AttemptStatus.LUCKY if kind.is_lucky(
            result.solved_in
        ) else AttemptStatus.PLACED, result.solved_in

    place = 1
    for (status, solved_in), equals in groupby(sorted(results, key=rank), key=rank):
        tied = list(equals)
        yield Tie(status, solved_in, place if status is AttemptStatus.PLACED else None, tied)
        place += len(tied)
