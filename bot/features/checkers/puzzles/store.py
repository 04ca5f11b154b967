"""The puzzles that each person has been given, and their running totals."""

from collections import Counter
from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple

from bot.features.checkers.puzzles.state import Progress


class PuzzleRecord(NamedTuple):
    solved: int
    streak: int
    """Puzzles in a row that were solved at the first try."""
    best_streak: int


def given(db: Connection, user_id: int) -> list[int]:
    """The puzzles that someone has been given, the earliest first."""
    query = "SELECT number FROM puzzle_attempts WHERE user_id = ? ORDER BY given_at"
    return [number for (number,) in db.execute(query, (user_id,))]


def give(db: Connection, user_id: int, number: int, now: datetime) -> None:
    db.execute(
        "REPLACE INTO puzzle_attempts (user_id, number, given_at, progress) VALUES (?, ?, ?, '{}')",
        (user_id, number, now.timestamp()),
    )


def last_practised(db: Connection, user_id: int) -> int | None:
    query = (
        "SELECT number FROM puzzle_attempts WHERE user_id = ? AND given_at ORDER BY given_at DESC"
    )
    return next((number for (number,) in db.execute(query, (user_id,))), None)


def note_seen(db: Connection, user_id: int, number: int) -> None:
    """Count a puzzle as given long ago, since they are playing it elsewhere."""
    db.execute(
        """INSERT OR IGNORE INTO puzzle_attempts (user_id, number, given_at, progress)
            VALUES (?, ?, 0, '{}')""",
        (user_id, number),
    )


def times_given(db: Connection) -> Counter[int]:
    rows = db.execute("SELECT number, count(*) FROM puzzle_attempts GROUP BY number")
    return Counter(dict(map(tuple, rows)))


def progress(db: Connection, user_id: int, number: int) -> Progress | None:
    query = "SELECT progress FROM puzzle_attempts WHERE user_id = ? AND number = ?"
    rows = db.execute(query, (user_id, number))
    return next((Progress.model_validate_json(text) for (text,) in rows), None)


def save_progress(db: Connection, user_id: int, number: int, new: Progress) -> None:
    db.execute(
        "UPDATE puzzle_attempts SET progress = ? WHERE user_id = ? AND number = ?",
        (new.model_dump_json(exclude_defaults=True), user_id, number),
    )


def record(db: Connection, user_id: int) -> PuzzleRecord | None:
    query = "SELECT solved, streak, best_streak FROM puzzle_records WHERE user_id = ?"
    return next(map(PuzzleRecord._make, db.execute(query, (user_id,))), None)


def add_solve(db: Connection, user_id: int, *, is_clean: bool) -> None:
    db.execute(
        """INSERT INTO puzzle_records (user_id, solved, streak, best_streak)
            VALUES (:user, 1, :clean, :clean)
            ON CONFLICT DO UPDATE SET solved = solved + 1, streak = streak + :clean,
                best_streak = max(best_streak, streak + :clean)""",
        {"user": user_id, "clean": is_clean},
    )


def end_streak(db: Connection, user_id: int) -> None:
    db.execute("UPDATE puzzle_records SET streak = 0 WHERE user_id = ?", (user_id,))


def count_shown(db: Connection, user_id: int) -> int:
    """How many puzzles ended with someone being shown the solution."""
    query = """SELECT count(*) FROM puzzle_attempts
        WHERE user_id = ? AND json_extract(progress, '$.is_shown')"""
    return int(db.execute(query, (user_id,)).fetchone()[0])
