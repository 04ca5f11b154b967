"""Deadlines and reminders, and the record of when the bot was up to keep them."""

from datetime import datetime

from aiosqlite import Connection

from bot.store.records import one_moment

_ALARM = "coalesce(remind_at, deadline)"


async def due(db: Connection, now: datetime, most: int) -> list[int]:
    """The games whose reminder or deadline has come, the longest waiting first."""
    rows = await db.execute_fetchall(
        f"SELECT id FROM games WHERE ended_at IS NULL AND {_ALARM} <= ? ORDER BY {_ALARM} LIMIT ?",
        (now.timestamp(), most),
    )
    return [game_id for (game_id,) in rows]


async def with_seats(db: Connection) -> list[int]:
    """The running games that anyone is seated at, the most urgent first."""
    rows = await db.execute_fetchall(
        f"""SELECT id FROM games WHERE ended_at IS NULL
            AND EXISTS (SELECT * FROM seats WHERE game_id = id) ORDER BY {_ALARM}"""
    )
    return [game_id for (game_id,) in rows]


async def next_alarm(db: Connection) -> datetime | None:
    return await one_moment(db, f"SELECT min({_ALARM}) FROM games WHERE ended_at IS NULL")


async def clear_reminder(db: Connection, game_id: int) -> None:
    await db.execute("UPDATE games SET remind_at = NULL WHERE id = ?", (game_id,))


async def postpone_all(db: Connection, since: datetime, now: datetime) -> None:
    """Give every running game back whatever part of that time its turn was running."""
    lost = "(:now - max(:since, active_at))"
    await db.execute(
        f"UPDATE games SET deadline = deadline + {lost}, remind_at = remind_at + {lost} "
        "WHERE ended_at IS NULL AND active_at < :now",
        {"since": since.timestamp(), "now": now.timestamp()},
    )


async def last_alive(db: Connection) -> datetime | None:
    return await one_moment(db, "SELECT alive_at FROM uptime")


async def note_alive(db: Connection, now: datetime) -> None:
    await db.execute("UPDATE uptime SET alive_at = ?", (now.timestamp(),))
