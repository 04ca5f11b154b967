"""The daily puzzles' secrets, and people's attempts at them."""

import hmac
import secrets
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple, Self

from aiosqlite import Connection

from engine.bulls.codes import Mode


class Day(NamedTuple):
    """One of a day's two puzzles."""

    day: date
    mode: Mode

    @property
    def key(self) -> tuple[str, str]:
        return self.day.isoformat(), self.mode


class DailyRecord(NamedTuple):
    solved: int
    guesses: int
    streak: int
    """Days in a row, up to the last one solved."""
    best_streak: int
    last_day: date

    @classmethod
    def of(cls, row: Sequence[Any]) -> Self:
        _, solved, guesses, streak, best_streak, last_day = row
        return cls(solved, guesses, streak, best_streak, date.fromisoformat(last_day))


class Standing(NamedTuple):
    place: int
    solvers: int


async def secret(db: Connection, puzzle: Day) -> str | None:
    rows = await db.execute_fetchall(
        "SELECT secret FROM daily_secrets WHERE day = ? AND mode = ?", puzzle.key
    )
    return next((text for (text,) in rows), None)


async def used_secrets(db: Connection, mode: Mode) -> tuple[int, set[str]]:
    """The current cycle, and the secrets that it has used."""
    [(cycle,)] = await db.execute_fetchall(
        "SELECT coalesce(max(cycle), 0) FROM daily_secrets WHERE mode = ?", (mode,)
    )
    rows = await db.execute_fetchall(
        "SELECT secret FROM daily_secrets WHERE mode = ? AND cycle = ?", (mode, cycle)
    )
    return cycle, {text for (text,) in rows}


async def set_secret(db: Connection, puzzle: Day, text: str, cycle: int) -> None:
    await db.execute(
        "INSERT INTO daily_secrets (day, mode, secret, cycle) VALUES (?, ?, ?, ?)",
        (*puzzle.key, text, cycle),
    )


async def guesses(db: Connection, user_id: int, puzzle: Day) -> list[str]:
    rows = await db.execute_fetchall(
        "SELECT guesses FROM daily_attempts WHERE user_id = ? AND day = ? AND mode = ?",
        (user_id, *puzzle.key),
    )
    return [guess for (text,) in rows for guess in text.split()]


async def has_begun(db: Connection, user_id: int, puzzle: Day) -> bool:
    query = "SELECT * FROM daily_attempts WHERE user_id = ? AND day = ? AND mode = ?"
    return bool(await db.execute_fetchall(query, (user_id, *puzzle.key)))


async def set_guesses(
    db: Connection, user_id: int, puzzle: Day, tried: Sequence[str], solved: bool
) -> None:
    await db.execute(
        "REPLACE INTO daily_attempts VALUES (?, ?, ?, ?, ?)",
        (user_id, *puzzle.key, " ".join(tried), len(tried) if solved else None),
    )


async def solves(db: Connection, user_id: int) -> list[tuple[date, int]]:
    """The day and the number of guesses of every puzzle that someone solved, oldest first."""
    rows = await db.execute_fetchall(
        "SELECT day, solved_in FROM daily_attempts WHERE user_id = ? AND solved_in ORDER BY day",
        (user_id,),
    )
    return [(date.fromisoformat(day), solved_in) for day, solved_in in rows]


async def record(db: Connection, user_id: int) -> DailyRecord | None:
    rows = await db.execute_fetchall("SELECT * FROM daily_records WHERE user_id = ?", (user_id,))
    return next(map(DailyRecord.of, rows), None)


async def set_record(db: Connection, user_id: int, new: DailyRecord) -> None:
    await db.execute(
        "REPLACE INTO daily_records VALUES (?, ?, ?, ?, ?, ?)",
        (user_id, *new[:-1], new.last_day.isoformat()),
    )


async def standing(db: Connection, guild_id: int, puzzle: Day, solved_in: int) -> Standing:
    [row] = await db.execute_fetchall(
        """SELECT 1 + count(*) FILTER (WHERE solved_in < ?), count(solved_in)
            FROM members CROSS JOIN daily_attempts USING (user_id)
            WHERE guild_id = ? AND day = ? AND mode = ?""",
        (solved_in, guild_id, *puzzle.key),
    )
    return Standing(*row)


async def leaders(
    db: Connection, guild_id: int, skip: int, most: int
) -> list[tuple[int, DailyRecord]]:
    rows = await db.execute_fetchall(
        """SELECT daily_records.* FROM members CROSS JOIN daily_records USING (user_id)
            WHERE guild_id = ? ORDER BY solved DESC, guesses, user_id LIMIT ? OFFSET ?""",
        (guild_id, most, skip),
    )
    return [(row["user_id"], DailyRecord.of(row)) for row in rows]


async def leave_mark(db: Connection, user_id: int, puzzle: Day) -> None:
    key = await _key(db, puzzle) or secrets.token_bytes(32)
    await db.execute(
        "REPLACE INTO daily_marks VALUES (?, ?, ?, ?)", (*puzzle.key, _hash(key, user_id), key)
    )


async def has_mark(db: Connection, user_id: int, puzzle: Day) -> bool:
    key = await _key(db, puzzle)
    query = "SELECT * FROM daily_marks WHERE day = ? AND mode = ? AND hash = ?"
    return bool(key and await db.execute_fetchall(query, (*puzzle.key, _hash(key, user_id))))


async def delete_marks_before(db: Connection, day: date) -> None:
    await db.execute("DELETE FROM daily_marks WHERE day < ?", (day.isoformat(),))


async def _key(db: Connection, puzzle: Day) -> bytes | None:
    rows = await db.execute_fetchall(
        "SELECT key FROM daily_marks WHERE day = ? AND mode = ? LIMIT 1", puzzle.key
    )
    return next((key for (key,) in rows), None)


def _hash(key: bytes, user_id: int) -> bytes:
    return hmac.digest(key, str(user_id).encode(), "sha256")
