"""Who has asked to hear that their streak is about to lapse, and is now owed that."""

from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import preferences, zones
from bot.core.service import Service, reads, writes
from bot.core.times import one_moment
from bot.features.daily.records import REMINDER_LEAD, DailyRecord

_AT_A_TIME = 200
_MOST_SENT_AT_A_TIME = 10


class Reminder(NamedTuple):
    user_id: int
    language: str
    streak: int
    lapses_at: datetime


class Reminders(Service):
    @reads
    def next_due(self, db: Connection) -> datetime | None:
        return one_moment(
            db, "SELECT min(remind_at) FROM daily_records WHERE remind_at IS NOT NULL"
        )

    @writes
    def claim(self, db: Connection) -> list[Reminder]:
        """Use up some that are due. Everyone has a time, so that asking late in the day works."""
        now, owed = self._clock(), list[Reminder]()
        query = "SELECT * FROM daily_records WHERE remind_at <= ? LIMIT ?"
        for row in db.execute(query, (now.timestamp(), _AT_A_TIME)).fetchall():
            user_id, record = row["user_id"], DailyRecord.of(row)
            theirs = preferences.load(db, user_id)
            lapses_at = (
                record.lapses(zones.zone(theirs.timezone)) if theirs.timezone else record.lapses_at
            )
            is_early = now < lapses_at - REMINDER_LEAD  # they have moved west since
            db.execute(
                "UPDATE daily_records SET remind_at = ? WHERE user_id = ?",
                ((lapses_at - REMINDER_LEAD).timestamp() if is_early else None, user_id),
            )
            if theirs.reminder and not is_early and now < lapses_at:
                owed.append(Reminder(user_id, theirs.dm_language, record.streak, lapses_at))
            if len(owed) == _MOST_SENT_AT_A_TIME:
                break
        return owed
