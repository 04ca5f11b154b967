"""The servers that the bot is in or has left, their settings, and who has played in each."""

import json
from collections.abc import Iterable
from datetime import datetime
from sqlite3 import Connection

_GAMES_AT_A_TIME = 2000


def settings(db: Connection, guild_id: int) -> str:
    rows = db.execute("SELECT settings FROM servers WHERE guild_id = ?", (guild_id,))
    return next((text for (text,) in rows), "{}")


def set_settings(db: Connection, guild_id: int, text: str) -> None:
    db.execute(
        "INSERT INTO servers (guild_id, settings) VALUES (?, ?) "
        "ON CONFLICT DO UPDATE SET settings = excluded.settings",
        (guild_id, text),
    )


def add_members(db: Connection, guild_id: int, user_ids: Iterable[int]) -> int:
    """Put people on a server's leaderboards, unless struck, and return how many were new there."""
    return db.executemany(
        """INSERT OR IGNORE INTO members (guild_id, user_id) SELECT ?1, ?2
            WHERE NOT EXISTS (SELECT 1 FROM struck WHERE guild_id = ?1 AND user_id = ?2)""",
        [(guild_id, user) for user in user_ids],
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


def note_left(db: Connection, guild_id: int, now: datetime) -> None:
    db.execute(
        "INSERT INTO servers (guild_id, left_at) VALUES (?, ?) "
        "ON CONFLICT DO UPDATE SET left_at = excluded.left_at",
        (guild_id, now.timestamp()),
    )


def has_left(db: Connection, guild_id: int) -> bool:
    return any(db.execute("SELECT 1 FROM servers WHERE guild_id = ? AND left_at", (guild_id,)))


def departures(db: Connection) -> Iterable[tuple[int, float]]:
    """The servers that the bot has left, and when, the earliest first."""
    return db.execute("SELECT guild_id, left_at FROM servers WHERE left_at > 0 ORDER BY left_at")


def missing_from(db: Connection, guild_ids: Iterable[int]) -> list[int]:
    """The servers that the bot is thought to be in, other than these."""
    rows = db.execute(
        "SELECT guild_id FROM servers WHERE left_at IS NULL "
        "AND guild_id NOT IN (SELECT value FROM json_each(?))",
        (json.dumps(list(guild_ids)),),
    )
    return [guild_id for (guild_id,) in rows]


def erase_some(db: Connection, guild_id: int, tables: Iterable[str]) -> bool:
    """Erase part of a server that the bot has left, and say whether there is more to erase.

    A large one takes several calls, so that games elsewhere are not held up.
    """
    if not has_left(db, guild_id):
        return False
    deleted = db.execute(
        "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild_id = ? LIMIT ?)",
        (guild_id, _GAMES_AT_A_TIME),
    )
    if deleted.rowcount == _GAMES_AT_A_TIME:
        return True
    for table in tables:
        db.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
    return False
