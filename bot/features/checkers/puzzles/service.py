"""Handing out puzzles, and keeping count of how they go."""

import random
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.service import Service, writes
from bot.features.checkers.puzzles import store
from bot.features.checkers.puzzles.state import Progress, Solving
from engine.checkers import puzzles
from engine.checkers.puzzles import Difficulty
from engine.errors import Refusal


class Given(NamedTuple):
    number: int
    solving: Solving
    streak: int = 0


class PuzzleService(Service):
    @writes
    def give(self, db: Connection, user_id: int, difficulty: Difficulty | None) -> Given:
        number = _choose(store.given(db, user_id), difficulty)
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


def _choose(given: Sequence[int], asked: Difficulty | None) -> int:
    """Pick a new puzzle, as hard as the last unless asked. If none is left, the least recent."""
    usual = puzzles.puzzle(given[-1]).difficulty if given else Difficulty.EASY
    for difficulty in (asked or usual, asked):
        if unseen := set(puzzles.numbers(difficulty)).difference(given):
            return random.choice(list(unseen))
    suitable = set(puzzles.numbers(asked))
    return next(number for number in given if number in suitable)
