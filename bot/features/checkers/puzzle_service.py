"""Hands out puzzles, and stores each person's attempts and totals."""

import random
from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple, TypeAlias

from pydantic import BaseModel

from bot.core.service import Resources, Service, writes
from engine.checkers import puzzles
from engine.checkers.puzzles import Attempt, Difficulty, Puzzle
from engine.checkers.rules import Move
from engine.errors import Refusal


class Progress(BaseModel, frozen=True):
    revision: int = 0
    line: tuple[Move, ...] = ()
    tries: int = 1
    """Starts at 1, and goes up with each miss, restart and hint."""
    has_hint: bool = False
    is_shown: bool = False


@dataclass(frozen=True)
class PuzzleAttempt:
    puzzle: Puzzle
    progress: Progress

    @cached_property
    def attempt(self) -> Attempt:
        return self.puzzle.attempt(self.progress.line)

    @property
    def is_solved(self) -> bool:
        return self.attempt.is_solved and not self.progress.is_shown

    @property
    def is_over(self) -> bool:
        return self.attempt.is_solved

    @property
    def is_missed(self) -> bool:
        return self.attempt.is_over and not self.is_over

    @property
    def is_clean(self) -> bool:
        return self.progress.tries == 1 and not self.progress.is_shown

    @property
    def next_in_solution(self) -> Move | None:
        """The stored solution's next move, or None once the line has left it."""
        line, solution = self.progress.line, self.puzzle.solution
        is_on_it = line == solution[: len(line)] and not self.is_over
        return solution[len(line)] if is_on_it else None

    def after(self, move: Move) -> "PuzzleAttempt":
        attempt, tries = self.attempt.play(move), self.progress.tries
        is_miss = attempt.is_over and not attempt.is_solved
        return self._with(line=attempt.line, tries=tries + 1 if is_miss else tries)

    def started_over(self) -> "PuzzleAttempt":
        """Return the attempt back at its first move. That costs a try, unless a miss just has."""
        tries = self.progress.tries
        return self._with(line=(), tries=tries if self.is_missed else tries + 1)

    def with_hint(self) -> "PuzzleAttempt":
        kept = self.progress.line if self.next_in_solution else ()
        return self._with(line=kept, tries=self.progress.tries + 1, has_hint=True)

    def with_solution(self) -> "PuzzleAttempt":
        return self._with(line=self.puzzle.solution, is_shown=True)

    def _with(self, **changes: object) -> "PuzzleAttempt":
        changes = {"revision": self.progress.revision + 1, "has_hint": False} | changes
        return PuzzleAttempt(self.puzzle, self.progress.model_copy(update=changes))


class PuzzleRecord(NamedTuple):
    solved: int
    streak: int
    """Puzzles in a row that were solved at the first try."""
    best_streak: int


def note_seen(db: Connection, user_id: int, number: int) -> None:
    """Mark a puzzle as already given, since the person is playing it as their daily."""
    db.execute(
        """INSERT OR IGNORE INTO puzzle_attempts (user_id, number, given_at, progress)
            VALUES (?, ?, 0, '{}')""",
        (user_id, number),
    )


def times_given(db: Connection) -> Counter[int]:
    rows = db.execute("SELECT number, count(*) FROM puzzle_attempts GROUP BY number")
    return Counter(dict(map(tuple, rows)))


def load_record(db: Connection, user_id: int) -> PuzzleRecord | None:
    query = "SELECT solved, streak, best_streak FROM puzzle_records WHERE user_id = ?"
    return next(map(PuzzleRecord._make, db.execute(query, (user_id,))), None)


def _update_record(
    db: Connection, user_id: int, before: PuzzleAttempt, after: PuzzleAttempt
) -> None:
    if before.is_clean and not after.is_clean:
        db.execute("UPDATE puzzle_records SET streak = 0 WHERE user_id = ?", (user_id,))
    if after.is_solved:
        db.execute(
            """INSERT INTO puzzle_records (user_id, solved, streak, best_streak)
                VALUES (:user, 1, :clean, :clean)
                ON CONFLICT DO UPDATE SET solved = solved + 1, streak = streak + :clean,
                    best_streak = max(best_streak, streak + :clean)""",
            {"user": user_id, "clean": after.is_clean},
        )


def count_shown(db: Connection, user_id: int) -> int:
    """Count the puzzles whose solution a person asked to see."""
    query = """SELECT count(*) FROM puzzle_attempts
        WHERE user_id = ? AND json_extract(progress, '$.is_shown')"""
    return int(db.execute(query, (user_id,)).fetchone()[0])


class AssignedPuzzle(NamedTuple):
    number: int
    solving: PuzzleAttempt
    streak: int = 0


Reserved: TypeAlias = Callable[[Connection, datetime], Set[int]]
"""Returns the puzzles that are current dailies, and so must not be given for practice."""


class PuzzleService(Service):
    def __init__(self, resources: Resources, reserved: Reserved) -> None:
        super().__init__(resources)
        self._reserved = reserved

    @writes
    def give(self, db: Connection, user_id: int, difficulty: Difficulty | None) -> AssignedPuzzle:
        query = "SELECT number, given_at FROM puzzle_attempts WHERE user_id = ? ORDER BY given_at"
        given, now = dict(map(tuple, db.execute(query, (user_id,)))), self._clock.now()
        practised = [number for number, given_at in given.items() if given_at]  # 0 for a daily
        usual = puzzles.puzzle(practised[-1]).difficulty if practised else Difficulty.EASY
        number = _choose(list(given), usual, difficulty, self._reserved(db, now))
        db.execute(
            """REPLACE INTO puzzle_attempts (user_id, number, given_at, progress)
                VALUES (?, ?, ?, '{}')""",
            (user_id, number, now.timestamp()),
        )
        return AssignedPuzzle(number, PuzzleAttempt(puzzles.puzzle(number), Progress()))

    @writes
    def play(
        self,
        db: Connection,
        user_id: int,
        number: int,
        step: Callable[[PuzzleAttempt], PuzzleAttempt],
    ) -> AssignedPuzzle:
        query = "SELECT progress FROM puzzle_attempts WHERE user_id = ? AND number = ?"
        if (row := db.execute(query, (user_id, number)).fetchone()) is None:
            raise Refusal("I no longer have that puzzle. `/checkers puzzle` gives you another.")
        before = PuzzleAttempt(puzzles.puzzle(number), Progress.model_validate_json(row[0]))
        if (after := step(before)) is not before:
            db.execute(
                "UPDATE puzzle_attempts SET progress = ? WHERE user_id = ? AND number = ?",
                (after.progress.model_dump_json(exclude_defaults=True), user_id, number),
            )
            _update_record(db, user_id, before, after)
        record = load_record(db, user_id)
        return AssignedPuzzle(number, after, record.streak if record else 0)


def _choose(
    given: Sequence[int], usual: Difficulty, asked: Difficulty | None, reserved: Set[int]
) -> int:
    """Pick an unseen puzzle of the asked or usual difficulty, or else the least recent one."""
    for difficulty in (asked or usual, asked):
        if unseen := set(puzzles.numbers(difficulty)).difference(given, reserved):
            return random.choice(list(unseen))
    suitable = set(puzzles.numbers(asked)) - reserved
    return next(number for number in given if number in suitable)
