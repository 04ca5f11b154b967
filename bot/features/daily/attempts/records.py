"""What solves add up to: a person's totals and streak, and a month's points."""

import json
import sqlite3
from dataclasses import asdict
from datetime import date, datetime, timedelta, tzinfo
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.clock import moment
from bot.core.zones import ONE_DAY, date_in, moment_in
from bot.features.daily.attempts import days
from bot.features.daily.attempts.streaks import Streak
from bot.games.seasons import Period
from bot.games.uptime import days_down

REMINDER_LEAD = timedelta(hours=3)


class DailyRecord(NamedTuple):
    solved: int
    guessed: int
    """How many of those solved were counted in guesses."""
    guesses: int
    streak: Streak
    """As it stood at the last solve."""
    lapses_at: datetime
    """When the next day ends in the zone of that solve, so that moving east costs nothing."""
    days_excused: frozenset[date]
    """The days between solves on which the bot was down, in the zone that they had at the time."""

    @property
    def mean_guesses(self) -> float | None:
        return self.guesses / self.guessed if self.guessed else None


def record(db: Connection, user_id: int, zone: tzinfo, now: datetime) -> DailyRecord | None:
    """A person's record. One that a wrong clock has dated in the future is counted again."""
    rows = db.execute("SELECT * FROM daily_records WHERE user_id = ?", (user_id,))
    stored = next(map(_read, rows), None)
    if stored and stored.streak.last_day > days.latest_anywhere(now):
        solves = _solves_by_day(db, user_id, now)
        if not solves:
            return None
        excused = _excused(db, solves, zone, stored)
        return _total(solves, _streaks(solves, excused)[-1], zone, excused)
    return stored


def live_streak(db: Connection, theirs: DailyRecord, zone: tzinfo, now: datetime) -> Streak:
    """How a record's streak stands now."""
    streak, today = theirs.streak, date_in(zone, now)
    if now < theirs.lapses_at:
        today = min(today, streak.last_day + ONE_DAY)
    return streak.on(today, days_down(db, zone, since=streak.last_day))


def streak_ends_at(db: Connection, theirs: DailyRecord, zone: tzinfo) -> datetime:
    """When a record's streak ends if nothing more is solved, once its free misses are used."""
    last_chance = theirs.streak.last_chance(days_down(db, zone, since=theirs.streak.last_day))
    return max(theirs.lapses_at, moment_in(zone, last_chance + ONE_DAY))


def add_solve(db: Connection, user_id: int, day: date, zone: tzinfo, now: datetime) -> None:
    """Count someone's solves from the start, since yesterday's can be finished after today's."""
    old, solves = record(db, user_id, zone, now), _solves_by_day(db, user_id, now)
    excused = _excused(db, solves, zone, old)
    streaks = _streaks(solves, excused)
    new = _total(solves, streaks[-1], zone, excused)
    lapses_at = max(new.lapses_at, old.lapses_at) if old else new.lapses_at
    _save(db, user_id, new._replace(lapses_at=lapses_at))
    db.executemany(
        "UPDATE daily_attempts SET streak = ? WHERE user_id = ? AND day = ? AND solved_in",
        [(s.length, user_id, s.last_day.isoformat()) for s in streaks if s.last_day >= day],
    )
    db.execute(
        """REPLACE INTO daily_points (user_id, month, points, days)
            SELECT :user, :month, sum(best), count(*) FROM (
                SELECT max(points) AS best FROM daily_attempts
                WHERE user_id = :user AND day GLOB :month || '*' AND solved_in GROUP BY day)""",
        {"user": user_id, "month": Period.MONTH.key(day)},
    )


def solved_by_day(db: Connection, user_id: int, now: datetime) -> dict[date, int]:
    """How many puzzles someone solved, on each day with any."""
    solves = _solves_by_day(db, user_id, now)
    return {date.fromisoformat(row["day"]): row["solved"] for row in solves}


def _read(row: sqlite3.Row) -> DailyRecord:
    streak = Streak(
        last_day=date.fromisoformat(row["last_day"]),
        length=row["streak"],
        best=row["best_streak"],
        free_misses=row["free_misses"],
        misses_used=row["misses_used"],
        ended=row["ended_streak"],
    )
    lapses_at = moment(row["lapses_at"])
    excused = frozenset(map(date.fromisoformat, json.loads(row["days_excused"])))
    return DailyRecord(row["solved"], row["guessed"], row["guesses"], streak, lapses_at, excused)


def _save(db: Connection, user_id: int, new: DailyRecord) -> None:
    """Store a record. Only a new last day sets a reminder, or one that was sent would go again."""
    as_stored = {
        "user": user_id,
        "last_day": new.streak.last_day.isoformat(),
        "lapses_at": new.lapses_at.timestamp(),
        "days_excused": json.dumps(sorted(map(date.isoformat, new.days_excused))),
        "remind_at": (new.lapses_at - REMINDER_LEAD).timestamp(),
    }
    db.execute(
        """REPLACE INTO daily_records (user_id, solved, guessed, guesses, streak, best_streak,
                free_misses, misses_used, ended_streak, days_excused, last_day, lapses_at,
                remind_at)
            SELECT :user, :solved, :guessed, :guesses, :length, :best, :free_misses, :misses_used,
                :ended, :days_excused, :last_day, :lapses_at,
                iif(last_day = :last_day, remind_at, :remind_at)
            FROM (SELECT :user AS user_id) LEFT JOIN daily_records USING (user_id)""",
        new._asdict() | asdict(new.streak) | as_stored,
    )


def _solves_by_day(db: Connection, user_id: int, now: datetime) -> list[sqlite3.Row]:
    return db.execute(
        """SELECT day, count(*) AS solved, count(guesses) AS guessed, total(guesses) AS guesses,
                max(follows < day) AS was_in_time
            FROM daily_attempts WHERE user_id = ? AND solved_in AND day <= ?
            GROUP BY day ORDER BY day""",
        (user_id, days.latest_anywhere(now).isoformat()),
    ).fetchall()


def _excused(
    db: Connection, solves: list[sqlite3.Row], zone: tzinfo, old: DailyRecord | None
) -> frozenset[date]:
    """The days that were excused before, and those on which the bot was down since then."""
    solved = {date.fromisoformat(row["day"]) for row in solves}
    since = old.streak.last_day if old else min(solved)
    down = {day for day in days_down(db, zone, since) if day < max(solved)}
    return frozenset(down - solved).union(old.days_excused if old else ())


def _streaks(solves: list[sqlite3.Row], excused: frozenset[date]) -> list[Streak]:
    """The streak after each day's solves. A day that a change of zone skipped was not missed."""
    streak = Streak(date.fromisoformat(solves[0]["day"]))
    streaks = []
    for row in solves:
        day = date.fromisoformat(row["day"])
        counts_as = streak.last_day + ONE_DAY if row["was_in_time"] else day
        streak = streak.on(counts_as, excused).with_solve(day)
        streaks.append(streak)
    return streaks


def _total(
    solves: list[sqlite3.Row], streak: Streak, zone: tzinfo, excused: frozenset[date]
) -> DailyRecord:
    return DailyRecord(
        solved=sum(row["solved"] for row in solves),
        guessed=sum(row["guessed"] for row in solves),
        guesses=round(sum(row["guesses"] for row in solves)),
        streak=streak,
        lapses_at=moment_in(zone, streak.last_day + 2 * ONE_DAY),
        days_excused=excused,
    )
