"""Handing out puzzles, and keeping count of how they go."""

import random
from collections.abc import Callable, Sequence, Set
from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple, TypeAlias

from bot.core.service import Resources, Service, writes
from bot.features.checkers.puzzles import store
from bot.features.checkers.puzzles.state import Progress, Solving
from engine.checkers import puzzles
from engine.checkers.puzzles import Difficulty
from engine.errors import Refusal


class Given(NamedTuple):
    number: int
    solving: Solving
    streak: int = 0


Reserved: TypeAlias = Callable[[Connection, datetime], Set[int]]
"""Gives the puzzles that are being played for a score, and so must not be practised."""


class PuzzleService(Service):
    def __init__(self, resources: Resources, reserved: Reserved) -> None:
        super().__init__(resources)
        self._reserved = reserved

    @writes
    def give(self, db: Connection, user_id: int, difficulty: Difficulty | None) -> Given:
        last = store.last_practised(db, user_id)
        usual = puzzles.puzzle(last).difficulty if last else Difficulty.EASY
        reserved = self._reserved(db, self._clock.now())
        number = _choose(store.given(db, user_id), usual, difficulty, reserved)
        store.give(db, user_id, number, self._clock.now())
        return Given(number, Solving(puzzles.puzzle(number), Progress()))

    @writes
    def play(
        self, db: Connection, user_id: int, number: int, step: Callable[[Solving], Solving]
    ) -> Given:
        if (progress := store.progress(db, user_id, number)) is None:
            raise Refusal("I no longer have that puzzle. `/checkers puzzle` gives you another.")
        before = Solving(puzzles.puzzle(number), progress)
        after = step(before)
        if after is not before:
            store.save_progress(db, user_id, number, after.progress)
            if before.is_clean and not after.is_clean:
                store.end_streak(db, user_id)
            if after.is_solved:
                store.add_solve(db, user_id, is_clean=after.is_clean)
        record = store.record(db, user_id)
        return Given(number, after, record.streak if record else 0)


def _choose(
    given: Sequence[int], usual: Difficulty, asked: Difficulty | None, reserved: Set[int]
) -> int:
    """Pick a new puzzle, as hard as usual unless asked. If none is left, the least recent."""
    for difficulty in (asked or usual, asked):
        if unseen := set(puzzles.numbers(difficulty)).difference(given, reserved):
            return random.choice(list(unseen))
    suitable = set(puzzles.numbers(asked)) - reserved
    return next(number for number in given if number in suitable)
