"""Solves of a secret that somebody keeps in their head. A row lasts only as long as its solve."""

from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.times import one_moment


class SessionRow(NamedTuple):
    id: int
    revision: int
    progress: str


def find(db: Connection, user_id: int, channel_id: int) -> SessionRow | None:
    rows = db.execute(
        "SELECT id, revision, progress FROM riddles WHERE user_id = ? AND channel_id = ?",
        (user_id, channel_id),
    )
    return next(map(SessionRow._make, rows), None)


def create(
    db: Connection, user_id: int, channel_id: int, progress: str, now: datetime
) -> SessionRow:
    """Begin a solve, in place of any that this person has here."""
    cursor = db.execute(
        "REPLACE INTO riddles (user_id, channel_id, progress, active_at) VALUES (?, ?, ?, ?)",
        (user_id, channel_id, progress, now.timestamp()),
    )
    assert cursor.lastrowid is not None
    return SessionRow(cursor.lastrowid, 0, progress)


def advance(db: Connection, row: SessionRow, progress: str, now: datetime) -> SessionRow | None:
    """Store the next step, unless another has been stored since `row` was read."""
    cursor = db.execute(
        """UPDATE riddles SET progress = ?, revision = revision + 1, active_at = ?
            WHERE id = ? AND revision = ?""",
        (progress, now.timestamp(), row.id, row.revision),
    )
    return SessionRow(row.id, row.revision + 1, progress) if cursor.rowcount else None


def delete(db: Connection, row: SessionRow) -> None:
    db.execute("DELETE FROM riddles WHERE id = ?", (row.id,))


def delete_idle(db: Connection, since: datetime) -> None:
    db.execute("DELETE FROM riddles WHERE active_at <= ?", (since.timestamp(),))


def oldest(db: Connection) -> datetime | None:
    return one_moment(db, "SELECT min(active_at) FROM riddles")
