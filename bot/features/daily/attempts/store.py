"""The daily puzzles' secrets, and people's attempts at them."""

import sqlite3
from datetime import date, datetime
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.core.zones import ONE_DAY
from bot.features.daily.attempts.state import Daily, Standing

_THEIR_ATTEMPT = "user_id = :user AND day = :day AND mode = :mode"


class StoredAttempt(NamedTuple):
    progress: str | None
    solved_in: int | None
    revealed_on: str | None

    @property
    def is_unfinished(self) -> bool:
        """Whether it has had a step, and is not over."""
        return self.progress is not None and self.solved_in is None and self.revealed_on is None


def secret(db: Connection, daily: Daily[Any]) -> str:
    """A puzzle's secret. It is drawn when first needed, from those not yet used."""
    query = "SELECT secret FROM daily_secrets WHERE day = :day AND mode = :mode"
    for (text,) in db.execute(query, daily.key):
        return str(text)
    query = "SELECT coalesce(max(cycle), 0) FROM daily_secrets WHERE mode = :mode"
    [(cycle,)] = db.execute(query, daily.key)
    query = "SELECT secret FROM daily_secrets WHERE mode = ? AND cycle = ?"
    used = {text for (text,) in db.execute(query, (daily.kind.mode, cycle))}
    every = daily.kind.secrets()
    unused = [text for text in every if text not in used]
    drawn = daily.kind.draw(db, unused or every)
    db.execute(
        """INSERT INTO daily_secrets (day, mode, secret, cycle)
            VALUES (:day, :mode, :secret, :cycle)""",
        daily.key | {"secret": drawn, "cycle": cycle if unused else cycle + 1},
    )
    return drawn


def attempt(db: Connection, user_id: int, daily: Daily[Any]) -> StoredAttempt | None:
    query = f"SELECT progress, solved_in, revealed_on FROM daily_attempts WHERE {_THEIR_ATTEMPT}"
    return next(map(StoredAttempt._make, db.execute(query, daily.key | {"user": user_id})), None)


def save(
    db: Connection, user_id: int, daily: Daily[Any], progress: str | None, now: datetime
) -> None:
    """Save an attempt. A new one notes the streak that it would carry on, in whatever zone."""
    db.execute(
        """INSERT INTO daily_attempts (user_id, day, mode, progress, touched_at, follows)
            VALUES (:user, :day, :mode, :progress, :now,
                (SELECT last_day FROM daily_records WHERE user_id = :user AND lapses_at > :now))
            ON CONFLICT DO UPDATE SET progress = :progress, touched_at = :now""",
        daily.key | {"user": user_id, "progress": progress, "now": now.timestamp()},
    )


def note_solved(db: Connection, user_id: int, daily: Daily[Any], count: int, points: int) -> None:
    guesses = count if daily.kind.is_guessed else None
    db.execute(
        f"""UPDATE daily_attempts SET solved_in = :count, guesses = :guesses, points = :points
            WHERE {_THEIR_ATTEMPT}""",
        daily.key | {"user": user_id, "count": count, "guesses": guesses, "points": points},
    )


def note_revealed(db: Connection, user_id: int, daily: Daily[Any], today: date) -> None:
    db.execute(
        f"""UPDATE daily_attempts SET revealed_on = coalesce(revealed_on, :today)
            WHERE {_THEIR_ATTEMPT}""",
        daily.key | {"user": user_id, "today": today.isoformat()},
    )


def set_aside(db: Connection, user_id: int, daily: Daily[Any]) -> None:
    query = f"UPDATE daily_attempts SET touched_at = NULL WHERE {_THEIR_ATTEMPT}"
    db.execute(query, daily.key | {"user": user_id})


def unsolved(db: Connection, user_id: int, since: date) -> list[sqlite3.Row]:
    """The `day`, `mode`, `has_begun` and `is_set_aside` of open attempts, the likeliest first."""
    return db.execute(
        """SELECT day, mode, progress IS NOT NULL AS has_begun, touched_at IS NULL AS is_set_aside
            FROM daily_attempts
            WHERE user_id = ? AND day >= ? AND solved_in IS NULL AND revealed_on IS NULL
            ORDER BY has_begun DESC, touched_at DESC""",
        (user_id, since.isoformat()),
    ).fetchall()


def missed(db: Connection, user_id: int, today: date) -> list[tuple[date, str, str]]:
    """Each mode's last attempt that is past playing, with its secret, unless shown before today."""
    rows = db.execute(
        """SELECT max(day), mode, secret, revealed_on FROM daily_attempts
            JOIN daily_secrets USING (day, mode)
            WHERE user_id = ? AND day < ? AND solved_in IS NULL AND progress IS NOT NULL
            GROUP BY mode""",
        (user_id, (today - ONE_DAY).isoformat()),
    )
    return [
        (date.fromisoformat(day), mode, secret)
        for day, mode, secret, revealed_on in rows
        if revealed_on in (None, today.isoformat())
    ]


def standing(db: Connection, guild_id: int, daily: Daily[Any], solved_in: int) -> Standing:
    [(better, solvers)] = db.execute(
        """SELECT count(*) FILTER (WHERE solved_in < :count), count(solved_in)
            FROM members CROSS JOIN daily_attempts USING (user_id)
            WHERE guild_id = :guild AND day = :day AND mode = :mode""",
        daily.key | {"guild": guild_id, "count": solved_in},
    )
    return Standing(better + 1, solvers)


def last_day_begun(db: Connection, user_id: int, up_to: date) -> date:
    query = "SELECT max(day) FROM daily_attempts WHERE user_id = ? AND day <= ?"
    [(day,)] = db.execute(query, (user_id, up_to.isoformat()))
    return date.fromisoformat(day) if day else date.min


def count_unsolved(db: Connection, user_id: int) -> int:
    """How many of someone's attempts ended with their being shown the answer."""
    query = """SELECT count(*) FROM daily_attempts
        WHERE user_id = ? AND revealed_on IS NOT NULL AND solved_in IS NULL"""
    return int(db.execute(query, (user_id,)).fetchone()[0])
