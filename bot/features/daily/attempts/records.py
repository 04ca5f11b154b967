"""What solves add up to: streaks, a month's points, and the leaderboards that they make."""

import sqlite3
from datetime import date, datetime, timedelta, tzinfo
from sqlite3 import Connection

from pydantic import BaseModel

from bot.core.zones import ONE_DAY, moment_in
from bot.features.daily.attempts import days
from bot.games.seasons import Period

POINTS_FOR_A_DAY = 5
BONUS_UNDER = 10
"""A day's best solve earns a point more for each guess under this."""
REMINDER_LEAD = timedelta(hours=3)
_COLUMNS = "solved, guessed, guesses, streak, best_streak, last_day, lapses_at"


class DailyRecord(BaseModel, frozen=True):
    solved: int
    guessed: int
    """How many of those solved were counted in guesses."""
    guesses: int
    streak: int
    """Days in a row, up to the last one solved."""
    best_streak: int
    last_day: date
    lapses_at: datetime
    """When the streak ends in the zone of that solve, so that moving east costs nothing."""

    @property
    def mean_guesses(self) -> float | None:
        return self.guesses / self.guessed if self.guesses else None

    def lapses(self, zone: tzinfo) -> datetime:
        return max(self.lapses_at, _lapse_after(self.last_day, zone))

    def live_streak(self, zone: tzinfo, now: datetime) -> int:
        return self.streak if now < self.lapses(zone) else 0


def points_for(guesses: int) -> int:
    return POINTS_FOR_A_DAY + max(0, BONUS_UNDER - guesses)


def record(db: Connection, user_id: int, zone: tzinfo, now: datetime) -> DailyRecord | None:
    """A person's record. One that a wrong clock has dated in the future is counted again."""
    rows = db.execute(f"SELECT {_COLUMNS} FROM daily_records WHERE user_id = ?", (user_id,))
    stored = next((DailyRecord.model_validate(dict(row)) for row in rows), None)
    if stored and stored.last_day > days.latest_anywhere(now):
        return _count(db, user_id, zone, now)
    return stored


def add_solve(db: Connection, user_id: int, day: date, zone: tzinfo, now: datetime) -> None:
    """Count someone's solves from the start, since yesterday's can be finished after today's."""
    old, new = record(db, user_id, zone, now), _count(db, user_id, zone, now)
    assert new is not None
    lapses_at = max(new.lapses_at, old.lapses_at) if old else new.lapses_at
    times = {
        "lapses_at": lapses_at.timestamp(),
        "remind_at": (lapses_at - REMINDER_LEAD).timestamp(),
    }
    db.execute(
        f"""REPLACE INTO daily_records (user_id, {_COLUMNS}, remind_at)
            VALUES (:user, :solved, :guessed, :guesses, :streak, :best_streak, :last_day,
                :lapses_at, :remind_at)""",
        new.model_dump(mode="json") | times | {"user": user_id},
    )
    db.execute(
        """REPLACE INTO daily_points (user_id, month, points, days)
            SELECT :user, :month, sum(best), count(*) FROM (
                SELECT max(points) AS best FROM daily_attempts
                WHERE user_id = :user AND day GLOB :month || '*' AND solved_in GROUP BY day)""",
        {"user": user_id, "month": Period.MONTH.key(day)},
    )


def leaders(db: Connection, guild_id: int, most: int) -> list[int]:
    """Those who have solved the most, and then in the fewest guesses."""
    rows = db.execute(
        """SELECT user_id FROM members CROSS JOIN daily_records USING (user_id) WHERE guild_id = ?
            ORDER BY solved DESC, 1.0 * guesses / guessed NULLS LAST, user_id LIMIT ?""",
        (guild_id, most),
    )
    return [user_id for (user_id,) in rows]


def month_leaders(db: Connection, guild_id: int, day: date, most: int) -> list[sqlite3.Row]:
    """The `user_id`, `points` and `days` of those with the most points in that day's month."""
    return db.execute(
        """SELECT user_id, points, days FROM members CROSS JOIN daily_points USING (user_id)
            WHERE guild_id = ? AND month = ? ORDER BY points DESC, user_id LIMIT ?""",
        (guild_id, Period.MONTH.key(day), most),
    ).fetchall()


def day_leaders(db: Connection, guild_id: int, day: date, most: int) -> list[sqlite3.Row]:
    """The `user_id` and `fewest` guesses of those with the best solves of a day."""
    return db.execute(
        """SELECT user_id, min(guesses) AS fewest
            FROM members CROSS JOIN daily_attempts USING (user_id)
            WHERE guild_id = ? AND day = ? AND guesses
            GROUP BY user_id ORDER BY fewest, user_id LIMIT ?""",
        (guild_id, day.isoformat(), most),
    ).fetchall()


def _count(db: Connection, user_id: int, zone: tzinfo, now: datetime) -> DailyRecord | None:
    solved_days = db.execute(
        """SELECT day, count(*) AS solved, count(guesses) AS guessed, total(guesses) AS guesses,
                max(iif(follows < day, follows, '')) AS follows
            FROM daily_attempts WHERE user_id = ? AND solved_in AND day <= ?
            GROUP BY day ORDER BY day""",
        (user_id, days.latest_anywhere(now).isoformat()),
    ).fetchall()
    if not solved_days:
        return None
    streaks: dict[str, int] = {}
    for row in solved_days:
        eve = (date.fromisoformat(row["day"]) - ONE_DAY).isoformat()
        streaks[row["day"]] = 1 + max(streaks.get(eve, 0), streaks.get(row["follows"], 0))
    last_day = date.fromisoformat(solved_days[-1]["day"])
    return DailyRecord(
        solved=sum(row["solved"] for row in solved_days),
        guessed=sum(row["guessed"] for row in solved_days),
        guesses=sum(row["guesses"] for row in solved_days),
        streak=streaks[last_day.isoformat()],
        best_streak=max(streaks.values()),
        last_day=last_day,
        lapses_at=_lapse_after(last_day, zone),
    )


def _lapse_after(last_day: date, zone: tzinfo) -> datetime:
    return moment_in(zone, last_day + 2 * ONE_DAY)
