"""Who has asked to hear that their streak is about to end, and is now owed that."""

from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import preferences
from bot.core.jobs import Timetable
from bot.core.service import Service, writes
from bot.features.daily.attempts import days, records


class Reminder(NamedTuple):
    language: str
    streak: int
    ends_at: datetime


def reminders_due(db: Connection, _now: datetime) -> Timetable:
    return db.execute(
        """SELECT user_id, remind_at FROM preferences CROSS JOIN daily_records USING (user_id)
            WHERE json_extract(settings, '$.reminder') AND remind_at IS NOT NULL
            ORDER BY remind_at"""
    )


class Reminders(Service):
    @writes
    def owed(self, db: Connection, user_id: int) -> Reminder | None:
        """The reminder to send now, which stays due until it is noted. Or else put it off."""
        theirs, now = preferences.load(db, user_id), self._clock.now()
        zone = days.zone_of(db, user_id, None)
        if (record := records.record(db, user_id, zone, now)) and theirs.reminder:
            ends_at = records.streak_ends_at(db, record, zone)
            # A free miss, an outage or a move west puts the end off.
            if now < ends_at - records.REMINDER_LEAD:
                _set_time(db, user_id, (ends_at - records.REMINDER_LEAD).timestamp())
                return None
            if now < ends_at:
                return Reminder(theirs.dm_language, record.streak.length, ends_at)
        _set_time(db, user_id, None)
        return None

    @writes
    def note_sent(self, db: Connection, user_id: int) -> None:
        """Clear a reminder's time, unless a solve has set the next one meanwhile."""
        db.execute(
            "UPDATE daily_records SET remind_at = NULL WHERE user_id = ? AND remind_at <= ?",
            (user_id, self._clock.now().timestamp()),
        )


def _set_time(db: Connection, user_id: int, seconds: float | None) -> None:
    db.execute("UPDATE daily_records SET remind_at = ? WHERE user_id = ?", (seconds, user_id))
