"""The daily puzzles' secrets, and people's attempts at them."""

import hmac
import secrets
from datetime import date, datetime
from sqlite3 import Connection
from typing import NamedTuple, Self, TypeAlias

from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language

CHECKERS = "checkers"


class DailyPuzzle(NamedTuple):
    """One of a day's secrets to guess."""

    day: date
    mode: Mode
    language: Language = Language.ENGLISH

    @classmethod
    def of(cls, day: str, mode: str) -> Self:
        """From its `key`."""
        mode, _, language = mode.partition(":")
        return cls(date.fromisoformat(day), Mode(mode), Language(language or Language.ENGLISH))

    @classmethod
    def on(cls, day: date, variant: Variant) -> Self:
        return cls(day, variant.mode, variant.language)

    @property
    def variant(self) -> Variant:
        return Variant(self.mode, language=self.language)

    @property
    def key(self) -> tuple[str, str]:
        is_english = self.language is Language.ENGLISH
        return self.day.isoformat(), self.mode if is_english else f"{self.mode}:{self.language}"


class DailyCheckers(NamedTuple):
    """An attempt at it keeps its progress in place of guesses, and is `solved_in` so many tries."""

    day: date

    @property
    def key(self) -> tuple[str, str]:
        return self.day.isoformat(), CHECKERS


AnyDaily: TypeAlias = DailyPuzzle | DailyCheckers


class Unsolved(NamedTuple):
    puzzle: DailyPuzzle
    is_set_aside: bool
    """Whether they have said, since they last touched it, that `/guess` is for the channel."""


class Result(NamedTuple):
    puzzle: AnyDaily
    user_id: int
    name: str | None
    solved_in: int | None


class Standing(NamedTuple):
    place: int
    solvers: int


def secret(db: Connection, puzzle: AnyDaily) -> str | None:
    rows = db.execute("SELECT secret FROM daily_secrets WHERE day = ? AND mode = ?", puzzle.key)
    return next((text for (text,) in rows), None)


def used_secrets(db: Connection, puzzle: AnyDaily) -> tuple[int, set[str]]:
    """The current cycle, and the secrets that it has used."""
    _day, mode = puzzle.key
    [(cycle,)] = db.execute(
        "SELECT coalesce(max(cycle), 0) FROM daily_secrets WHERE mode = ?", (mode,)
    )
    rows = db.execute(
        "SELECT secret FROM daily_secrets WHERE mode = ? AND cycle = ?", (mode, cycle)
    )
    return cycle, {text for (text,) in rows}


def set_secret(db: Connection, puzzle: AnyDaily, text: str, cycle: int) -> None:
    db.execute(
        "INSERT INTO daily_secrets (day, mode, secret, cycle) VALUES (?, ?, ?, ?)",
        (*puzzle.key, text, cycle),
    )


def attempt(db: Connection, user_id: int, puzzle: AnyDaily) -> str | None:
    rows = db.execute(
        "SELECT guesses FROM daily_attempts WHERE user_id = ? AND day = ? AND mode = ?",
        (user_id, *puzzle.key),
    )
    return next((text for (text,) in rows), None)


def guesses(db: Connection, user_id: int, puzzle: DailyPuzzle) -> list[str]:
    return (attempt(db, user_id, puzzle) or "").split()


def has_begun(db: Connection, user_id: int, puzzle: AnyDaily) -> bool:
    return attempt(db, user_id, puzzle) is not None


def save_attempt(
    db: Connection,
    user_id: int,
    puzzle: AnyDaily,
    tried: str,
    solved_in: int | None,
    now: datetime,
) -> None:
    """A new one notes the streak that it would carry on, whatever zone it is finished in."""
    db.execute(
        """INSERT INTO daily_attempts (user_id, day, mode, guesses, solved_in, touched_at, follows)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6,
                (SELECT last_day FROM daily_records WHERE user_id = ?1 AND lapses_at > ?6))
            ON CONFLICT DO UPDATE SET guesses = ?4, solved_in = ?5, touched_at = ?6""",
        (user_id, *puzzle.key, tried, solved_in, now.timestamp()),
    )


def unsolved(db: Connection, user_id: int, since: date) -> list[Unsolved]:
    """Those with guesses first, and then the last touched."""
    rows = db.execute(
        """SELECT day, mode, touched_at IS NULL FROM daily_attempts
            WHERE user_id = ? AND day >= ? AND solved_in IS NULL AND revealed_on IS NULL
                AND mode != 'checkers'
            ORDER BY guesses = '', touched_at DESC""",
        (user_id, since.isoformat()),
    )
    return [
        Unsolved(DailyPuzzle.of(day, mode), bool(is_set_aside)) for day, mode, is_set_aside in rows
    ]


def is_revealed(db: Connection, user_id: int, puzzle: DailyPuzzle) -> bool:
    query = """SELECT * FROM daily_attempts
        WHERE user_id = ? AND day = ? AND mode = ? AND revealed_on IS NOT NULL"""
    return any(db.execute(query, (user_id, *puzzle.key)))


def reveal(db: Connection, user_id: int, puzzle: AnyDaily, today: date) -> None:
    db.execute(
        """UPDATE daily_attempts SET revealed_on = coalesce(revealed_on, ?)
            WHERE user_id = ? AND day = ? AND mode = ? AND solved_in IS NULL""",
        (today.isoformat(), user_id, *puzzle.key),
    )


def missed(
    db: Connection, user_id: int, before: date, today: date
) -> list[tuple[DailyPuzzle, str]]:
    """Each mode's last unsolved attempt, with its secret, unless that was shown before today."""
    rows = db.execute(
        """SELECT max(day), mode, secret, revealed_on FROM daily_attempts
            JOIN daily_secrets USING (day, mode)
            WHERE user_id = ? AND day < ? AND solved_in IS NULL AND guesses != ''
                AND mode != 'checkers' GROUP BY mode""",
        (user_id, before.isoformat()),
    )
    return [
        (DailyPuzzle.of(day, mode), secret)
        for day, mode, secret, revealed_on in rows
        if revealed_on in (None, today.isoformat())
    ]


def set_aside(db: Connection, user_id: int, puzzle: DailyPuzzle) -> None:
    db.execute(
        "UPDATE daily_attempts SET touched_at = NULL WHERE user_id = ? AND day = ? AND mode = ?",
        (user_id, *puzzle.key),
    )


def standing(db: Connection, guild_id: int, puzzle: AnyDaily, solved_in: int) -> Standing:
    [row] = db.execute(
        """SELECT 1 + count(*) FILTER (WHERE solved_in < ?), count(solved_in)
            FROM members CROSS JOIN daily_attempts USING (user_id)
            WHERE guild_id = ? AND day = ? AND mode = ?""",
        (solved_in, guild_id, *puzzle.key),
    )
    return Standing(*row)


def last_day_begun(db: Connection, user_id: int) -> date:
    [(day,)] = db.execute("SELECT max(day) FROM daily_attempts WHERE user_id = ?", (user_id,))
    return date.fromisoformat(day) if day else date.min


def tried_since(db: Connection, user_id: int, day: date) -> list[AnyDaily]:
    rows = db.execute(
        "SELECT day, mode FROM daily_attempts WHERE user_id = ? AND day >= ? AND guesses != ''",
        (user_id, day.isoformat()),
    )
    return [_daily(*row) for row in rows]


def results(db: Connection, guild_id: int, day: date) -> list[Result]:
    """The finished attempts of a server's members, the best and then the earliest first."""
    rows = db.execute(
        """SELECT mode, members.user_id, name, solved_in
            FROM members CROSS JOIN daily_attempts USING (user_id)
                LEFT JOIN names USING (user_id, guild_id)
            WHERE members.guild_id = ? AND day = ? AND (solved_in OR revealed_on IS NOT NULL)
            ORDER BY solved_in NULLS LAST, touched_at""",
        (guild_id, day.isoformat()),
    )
    return [Result(_daily(day.isoformat(), mode), *rest) for mode, *rest in rows]


def leave_mark(db: Connection, user_id: int, puzzle: AnyDaily) -> None:
    key = _key(db, puzzle) or secrets.token_bytes(32)
    db.execute(
        "REPLACE INTO daily_marks VALUES (?, ?, ?, ?)", (*puzzle.key, _hash(key, user_id), key)
    )


def has_mark(db: Connection, user_id: int, puzzle: AnyDaily) -> bool:
    key = _key(db, puzzle)
    query = "SELECT * FROM daily_marks WHERE day = ? AND mode = ? AND hash = ?"
    return bool(key and any(db.execute(query, (*puzzle.key, _hash(key, user_id)))))


def delete_marks_before(db: Connection, day: date) -> None:
    db.execute("DELETE FROM daily_marks WHERE day < ?", (day.isoformat(),))


def _daily(day: str, mode: str) -> AnyDaily:
    return DailyCheckers(date.fromisoformat(day)) if mode == CHECKERS else DailyPuzzle.of(day, mode)


def _key(db: Connection, puzzle: AnyDaily) -> bytes | None:
    rows = db.execute("SELECT key FROM daily_marks WHERE day = ? AND mode = ? LIMIT 1", puzzle.key)
    return next((key for (key,) in rows), None)


def _hash(key: bytes, user_id: int) -> bytes:
    return hmac.digest(key, str(user_id).encode(), "sha256")
