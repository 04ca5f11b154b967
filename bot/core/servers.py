"""The servers that the bot is in or has left, their settings, and who has played in each."""

import json
from collections.abc import Iterable
from datetime import datetime
from sqlite3 import Connection

from bot.core.times import one_moment

_GAMES_AT_A_TIME = 2000
_ITS_TABLES = ("members", "names", "wins", "solved_days", "daily_posts", "servers")


def settings(db: Connection, guild_id: int) -> str:
    rows = db.execute("SELECT rules FROM servers WHERE guild_id = ?", (guild_id,))
    return next((text for (text,) in rows), "{}")


def set_settings(db: Connection, guild_id: int, text: str) -> None:
    db.execute(
        "INSERT INTO servers (guild_id, rules) VALUES (?, ?) "
        "ON CONFLICT DO UPDATE SET rules = excluded.rules",
        (guild_id, text),
    )


def add_members(db: Connection, guild_id: int, user_ids: Iterable[int]) -> int:
    """Return how many were new."""
    return db.executemany(
        "INSERT OR IGNORE INTO members VALUES (?, ?)", [(guild_id, user) for user in user_ids]
    ).rowcount


def remove_members(db: Connection, guild_id: int, user_ids: Iterable[int]) -> None:
    db.executemany(
        "DELETE FROM members WHERE guild_id = ? AND user_id = ?",
        [(guild_id, user) for user in user_ids],
    )


def note_present(db: Connection, guild_ids: Iterable[int]) -> None:
    db.executemany(
        "INSERT INTO servers (guild_id) VALUES (?) ON CONFLICT DO UPDATE SET left_at = NULL",
        [(guild_id,) for guild_id in guild_ids],
    )


def claim_greeting(db: Connection, guild_id: int) -> bool:
    """Whether the bot has yet to say hello there. From now on it has."""
    note_present(db, [guild_id])
    query = "UPDATE servers SET greeted = TRUE WHERE guild_id = ? AND NOT greeted"
    return bool(db.execute(query, (guild_id,)).rowcount)


def note_left(db: Connection, guild_id: int, now: datetime) -> None:
    db.execute(
        "INSERT INTO servers (guild_id, left_at) VALUES (?, ?) "
        "ON CONFLICT DO UPDATE SET left_at = excluded.left_at",
        (guild_id, now.timestamp()),
    )


def has_left(db: Connection, guild_id: int) -> bool:
    return any(db.execute("SELECT 1 FROM servers WHERE guild_id = ? AND left_at", (guild_id,)))


def earliest_departure(db: Connection) -> datetime | None:
    return one_moment(db, "SELECT min(left_at) FROM servers WHERE left_at > 0")


def missing_from(db: Connection, guild_ids: Iterable[int]) -> list[int]:
    """The servers that the bot is thought to be in, other than these."""
    rows = db.execute(
        "SELECT guild_id FROM servers WHERE left_at IS NULL "
        "AND guild_id NOT IN (SELECT value FROM json_each(?))",
        (json.dumps(list(guild_ids)),),
    )
    return [guild_id for (guild_id,) in rows]


def erase_some(db: Connection, left_before: datetime) -> bool:
    """Erase part of a server that the bot left long ago, and say whether there was one.

    A large one takes several calls, so that games elsewhere are not held up.
    """
    rows = db.execute(
        "SELECT guild_id FROM servers WHERE left_at <= ? LIMIT 1", (left_before.timestamp(),)
    ).fetchall()
    for (guild_id,) in rows:
        deleted = db.execute(
            "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild_id = ? LIMIT ?)",
            (guild_id, _GAMES_AT_A_TIME),
        )
        if deleted.rowcount < _GAMES_AT_A_TIME:
            for table in _ITS_TABLES:
                db.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
    return bool(rows)
