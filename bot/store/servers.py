"""The servers that the bot is in or has left, their rules, and who has played in each."""

import json
from collections.abc import Iterable
from datetime import datetime

from aiosqlite import Connection

from bot.store.records import one_moment

_GAMES_AT_A_TIME = 2000


async def rules(db: Connection, guild_id: int) -> str:
    rows = await db.execute_fetchall("SELECT rules FROM servers WHERE guild_id = ?", (guild_id,))
    return next((text for (text,) in rows), "{}")


async def set_rules(db: Connection, guild_id: int, text: str) -> None:
    await db.execute(
        "INSERT INTO servers (guild_id, rules) VALUES (?, ?) "
        "ON CONFLICT DO UPDATE SET rules = excluded.rules",
        (guild_id, text),
    )


async def add_members(db: Connection, guild_id: int, user_ids: Iterable[int]) -> None:
    await db.executemany(
        "INSERT OR IGNORE INTO members VALUES (?, ?)", [(guild_id, user) for user in user_ids]
    )


async def note_present(db: Connection, guild_ids: Iterable[int]) -> None:
    await db.executemany(
        "INSERT INTO servers (guild_id) VALUES (?) ON CONFLICT DO UPDATE SET left_at = NULL",
        [(guild_id,) for guild_id in guild_ids],
    )


async def note_left(db: Connection, guild_id: int, now: datetime) -> None:
    await db.execute(
        "INSERT INTO servers (guild_id, left_at) VALUES (?, ?) "
        "ON CONFLICT DO UPDATE SET left_at = excluded.left_at",
        (guild_id, now.timestamp()),
    )


async def earliest_departure(db: Connection) -> datetime | None:
    return await one_moment(db, "SELECT min(left_at) FROM servers WHERE left_at > 0")


async def missing_from(db: Connection, guild_ids: Iterable[int]) -> list[int]:
    """The servers that the bot is thought to be in, other than these."""
    rows = await db.execute_fetchall(
        "SELECT guild_id FROM servers WHERE left_at IS NULL "
        "AND guild_id NOT IN (SELECT value FROM json_each(?))",
        (json.dumps(list(guild_ids)),),
    )
    return [guild_id for (guild_id,) in rows]


async def erase_some(db: Connection, left_before: datetime) -> bool:
    """Erase part of a server that the bot left long ago, and say whether there was one.

    A large one takes several calls, so that games elsewhere are not held up.
    """
    rows = await db.execute_fetchall(
        "SELECT guild_id FROM servers WHERE left_at <= ? LIMIT 1", (left_before.timestamp(),)
    )
    for (guild_id,) in rows:
        deleted = await db.execute(
            "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild_id = ? LIMIT ?)",
            (guild_id, _GAMES_AT_A_TIME),
        )
        if deleted.rowcount < _GAMES_AT_A_TIME:
            await db.execute("DELETE FROM members WHERE guild_id = ?", (guild_id,))
            await db.execute("DELETE FROM servers WHERE guild_id = ?", (guild_id,))
    return bool(rows)
