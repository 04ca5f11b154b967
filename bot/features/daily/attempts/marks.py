"""Keyed hashes that keep someone who was forgotten today from a second attempt."""

import hmac
import secrets
from collections.abc import Mapping
from datetime import date, datetime
from sqlite3 import Connection
from typing import Any

from bot.core.jobs import Timetable
from bot.core.zones import LAST_ZONE, date_in
from bot.features.daily.attempts.days import ends_everywhere
from bot.features.daily.attempts.state import Daily


def leave_for(db: Connection, user_id: int, now: datetime) -> None:
    """Mark each puzzle that they have tried, of the days that have not ended everywhere."""
    tried = db.execute(
        """SELECT day, mode FROM daily_attempts
            WHERE user_id = ? AND day >= ? AND progress IS NOT NULL""",
        (user_id, date_in(LAST_ZONE, now).isoformat()),
    )
    for puzzle in map(dict, tried.fetchall()):
        key = _key(db, puzzle) or secrets.token_bytes(32)
        db.execute(
            "REPLACE INTO daily_marks (day, mode, hash, key) VALUES (:day, :mode, :hash, :key)",
            puzzle | {"hash": _hash(key, user_id), "key": key},
        )


def exists(db: Connection, user_id: int, daily: Daily[Any]) -> bool:
    if (key := _key(db, daily.key)) is None:
        return False
    query = "SELECT 1 FROM daily_marks WHERE day = :day AND mode = :mode AND hash = :hash"
    return any(db.execute(query, daily.key | {"hash": _hash(key, user_id)}))


def expiries(db: Connection, _now: datetime) -> Timetable:
    """Each day that has marks, and when it will have ended everywhere."""
    for (day,) in db.execute("SELECT DISTINCT day FROM daily_marks ORDER BY day"):
        yield day, ends_everywhere(date.fromisoformat(day)).timestamp()


def delete(db: Connection, day: str) -> None:
    db.execute("DELETE FROM daily_marks WHERE day = ?", (day,))


def _key(db: Connection, puzzle: Mapping[str, str]) -> bytes | None:
    rows = db.execute("SELECT key FROM daily_marks WHERE day = :day AND mode = :mode", puzzle)
    return next((key for (key,) in rows), None)


def _hash(key: bytes, user_id: int) -> bytes:
    return hmac.digest(key, str(user_id).encode(), "sha256")
