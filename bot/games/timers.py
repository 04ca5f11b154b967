"""The stored times of games' notifications, reminders and deadlines."""

from datetime import datetime
from sqlite3 import Connection

from bot.core.jobs import Timetable

_ALARM = "coalesce(notify_at, remind_at, deadline)"
_MOVE_ALL = """
    UPDATE games SET active_at = active_at + {by}, deadline = deadline + {by},
        remind_at = remind_at + {by}, notify_at = notify_at + {by},
        needs_redraw = needs_redraw OR (
            message_id IS NOT NULL AND EXISTS (SELECT 1 FROM seats WHERE game_id = id)
            AND (abs({by}) > :worth_redrawing OR deadline < :now + :worth_redrawing))
    WHERE ended_at IS NULL AND {which}
"""
_WORTH_REDRAWING = 15 * 60
"""Seconds. A card is redrawn if its deadline moves by more than this, or is as near as this."""


def alarms(db: Connection, _now: datetime) -> Timetable:
    """Each running game, and when its next notification, reminder or deadline is."""
    return db.execute(f"SELECT id, {_ALARM} FROM games WHERE ended_at IS NULL ORDER BY {_ALARM}")


def clear_reminder(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET notify_at = NULL, remind_at = NULL WHERE id = ?", (game_id,))


def clear_notification(db: Connection, game_id: int, revision: int) -> bool:
    """Clear a turn's notification, and say whether it was still owed."""
    cursor = db.execute(
        "UPDATE games SET notify_at = NULL WHERE id = ? AND revision = ? AND notify_at",
        (game_id, revision),
    )
    return bool(cursor.rowcount)


def postpone_all(db: Connection, since: datetime, now: datetime) -> None:
    """Give every running game back whatever part of that time its turn was running."""
    db.execute(
        _MOVE_ALL.format(by="(:now - max(:since, active_at))", which="active_at < :now"),
        {"since": since.timestamp(), "now": now.timestamp(), "worth_redrawing": _WORTH_REDRAWING},
    )


def bring_back_from_future(db: Connection, now: datetime) -> None:
    """Begin again any turn that seems not to have begun yet, as after the clock is put back."""
    db.execute(
        _MOVE_ALL.format(by="(:now - active_at)", which="active_at > :now"),
        {"now": now.timestamp(), "worth_redrawing": _WORTH_REDRAWING},
    )
