"""Handing out puzzles, and keeping count of how they go."""

import random
from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.service import Service, writes
from bot.features.puzzles import store
from bot.features.puzzles.state import Progress, Solving, Step
from engine.checkers import puzzles
from engine.checkers.puzzles import Difficulty
from engine.checkers.rules import Move
from engine.errors import Refusal


class Given(NamedTuple):
    number: int
    solving: Solving
    streak: int = 0


class PuzzleService(Service):
    @writes
    def give(self, db: Connection, user_id: int, difficulty: Difficulty | None) -> Given:
        number = _choose(store.given(db, user_id), difficulty)
        store.give(db, user_id, number, self._clock())
        return Given(number, Solving(puzzles.puzzle(number), Progress()))

    @writes
    def play(
        self, db: Connection, user_id: int, number: int, revision: int, step: Step, move: Move
    ) -> Given:
        if (progress := store.progress(db, user_id, number)) is None:
            raise Refusal("I no longer have that puzzle. `/checkers puzzle` gives you another.")
        before = Solving(puzzles.puzzle(number), progress)
        after = before.after(revision, step, move)
        if after is not before:
            store.save_progress(db, user_id, number, after.progress)
            if before.is_clean and not after.is_clean:
                store.end_streak(db, user_id)
            if after.is_solved:
                store.add_solve(db, user_id, is_clean=after.is_clean)
        record = store.record(db, user_id)
        return Given(number, after, record.streak if record else 0)


def _choose(given: Sequence[int], asked: Difficulty | None) -> int:
    """A new one, as hard as the last unless they say. When none is left, the least recent."""
    usual = puzzles.puzzle(given[-1]).difficulty if given else Difficulty.EASY
    for difficulty in (asked or usual, asked):
        if unseen := set(puzzles.numbers(difficulty)).difference(given):
            return random.choice(list(unseen))
    return next(filter(set(puzzles.numbers(asked)).__contains__, given))
