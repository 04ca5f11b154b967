"""Deadlines and reminders, and the record of when the bot was up to keep them."""

from datetime import datetime
from math import inf
from sqlite3 import Connection

from bot.core.times import one_moment

_ALARM = "coalesce(notify_at, remind_at, deadline)"


def due(db: Connection, now: datetime, most: int) -> list[int]:
    """The games whose reminder or deadline has come, the longest waiting first."""
    rows = db.execute(
        f"SELECT id FROM games WHERE ended_at IS NULL AND {_ALARM} <= ? ORDER BY {_ALARM} LIMIT ?",
        (now.timestamp(), most),
    )
    return [game_id for (game_id,) in rows]


def with_seats(db: Connection, due_before: datetime | None) -> list[int]:
    """The running games that anyone is seated at, the most urgent first."""
    rows = db.execute(
        f"""SELECT id FROM games WHERE ended_at IS NULL AND deadline < ?
            AND EXISTS (SELECT * FROM seats WHERE game_id = id) ORDER BY {_ALARM}""",
        (due_before.timestamp() if due_before else inf,),
    )
    return [game_id for (game_id,) in rows]


def next_alarm(db: Connection) -> datetime | None:
    return one_moment(db, f"SELECT min({_ALARM}) FROM games WHERE ended_at IS NULL")


def clear_reminder(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET notify_at = NULL, remind_at = NULL WHERE id = ?", (game_id,))


def clear_notification(db: Connection, game_id: int, revision: int) -> bool:
    """Say whether this turn's notification was still owed."""
    cursor = db.execute(
        "UPDATE games SET notify_at = NULL WHERE id = ? AND revision = ? AND notify_at",
        (game_id, revision),
    )
    return bool(cursor.rowcount)


def postpone_all(db: Connection, since: datetime, now: datetime) -> None:
    """Give every running game back whatever part of that time its turn was running."""
    lost = "(:now - max(:since, active_at))"
    db.execute(
        f"""UPDATE games SET deadline = deadline + {lost}, remind_at = remind_at + {lost},
            notify_at = notify_at + {lost} WHERE ended_at IS NULL AND active_at < :now""",
        {"since": since.timestamp(), "now": now.timestamp()},
    )


def last_alive(db: Connection) -> datetime | None:
    return one_moment(db, "SELECT alive_at FROM uptime")


def note_alive(db: Connection, now: datetime) -> None:
    db.execute("UPDATE uptime SET alive_at = ?", (now.timestamp(),))
