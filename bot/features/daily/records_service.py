"""A player's date, streak, totals and points, and a server's rankings by them."""

import json
from datetime import UTC, date, datetime, timedelta
from sqlite3 import Connection, Row
from typing import NamedTuple

from bot.core import preferences, servers, zones
from bot.core.request import Request
from bot.core.zones import FIRST_ZONE, LAST_ZONE, ONE_DAY, latest_date
from bot.features.daily.rules import Streak, streak_on
from bot.features.daily.state import PlayerDay
from bot.games.stats import EVERYONE, Period
from bot.games.timers import days_down

REMINDER_LEAD = timedelta(hours=3)


class Totals(NamedTuple):
    solved: int
    unsolved: int
    mean_guesses: float | None


def player_day(db: Connection, user_id: int, guild_id: int | None, now: datetime) -> PlayerDay:
    """Find a player's date in their own zone, or else their first server's, or else UTC."""
    query = "SELECT guild_id, last_day FROM daily_homes WHERE user_id = ?"
    first_server, last_day = db.execute(query, (user_id,)).fetchone() or (None, None)
    own = preferences.load(db, user_id).timezone
    zone = zones.zone(own or servers.load_settings(db, first_server or guild_id).timezone)
    today = zones.date_in(zone, now)
    # Once the zone is known, the date never goes back, or moving west would reopen a puzzle.
    if (own or first_server) and last_day and date.fromisoformat(last_day) <= latest_date(now):
        today = max(today, date.fromisoformat(last_day))
    return PlayerDay(today, zone, is_own_zone=bool(own))


def record_visit(db: Connection, request: Request, today: date) -> None:
    """Store the player's date, and this server if it is their first."""
    db.execute(
        """INSERT INTO daily_homes (user_id, guild_id, last_day) VALUES (?1, ?2, ?3)
            ON CONFLICT DO UPDATE SET guild_id = coalesce(guild_id, ?2), last_day = ?3""",
        (request.user_id, request.server_id, today.isoformat()),
    )


def solves_by_date(db: Connection, user_id: int, now: datetime) -> dict[date, int]:
    rows = db.execute(
        """SELECT day, count(*) FROM daily_attempts
            WHERE user_id = ? AND solved_in AND day <= ? GROUP BY day""",
        (user_id, latest_date(now).isoformat()),
    )
    return {date.fromisoformat(day): count for day, count in rows}


def outage_dates(db: Connection, since: date) -> set[date]:
    """Return the dates of outages anywhere on Earth, so that no change of zone alters them."""
    return {day for zone in (FIRST_ZONE, UTC, LAST_ZONE) for day in days_down(db, zone, since)}


def streak_dates(db: Connection, user_id: int, now: datetime) -> tuple[set[date], set[date]]:
    """Return the dates that a player solved, and the dates that do not count as missed."""
    if not (solved := set(solves_by_date(db, user_id, now))):
        return set(), set()
    rows = db.execute("SELECT day FROM daily_forgiven_days WHERE user_id = ?", (user_id,))
    return solved, outage_dates(db, min(solved)) | {date.fromisoformat(day) for (day,) in rows}


def streak(db: Connection, user_id: int, day: date, now: datetime) -> Streak:
    return streak_on(day, *streak_dates(db, user_id, now))


def totals(db: Connection, user_id: int, now: datetime) -> Totals:
    rows = db.execute(
        """SELECT count(solved_in), count(iif(solved_in, NULL, revealed_on)), avg(guesses)
            FROM daily_attempts WHERE user_id = ? AND day <= ?""",
        (user_id, latest_date(now).isoformat()),
    )
    return Totals(*rows.fetchone())


def add_solve(db: Connection, user_id: int, day: date, player: PlayerDay, now: datetime) -> None:
    """Update what the rankings, the post and the reminder read, after a solve has been saved."""
    values = {"user": user_id, "month": Period.MONTH.key(day), "latest": str(latest_date(now))}
    db.execute(
        """INSERT INTO daily_records (user_id, solved, guessed, guesses)
            SELECT :user, count(*), count(guesses), total(guesses) FROM daily_attempts
                WHERE user_id = :user AND solved_in AND day <= :latest
            ON CONFLICT DO UPDATE
            SET solved = excluded.solved, guessed = excluded.guessed, guesses = excluded.guesses""",
        values,
    )
    db.execute(
        """REPLACE INTO daily_points (user_id, month, points, days)
            SELECT :user, :month, sum(best), count(*) FROM (
                SELECT max(points) AS best FROM daily_attempts
                WHERE user_id = :user AND day GLOB :month || '*' AND solved_in GROUP BY day)""",
        values,
    )
    solved, excused = streak_dates(db, user_id, now)
    # Yesterday's puzzle can be finished after today's, which changes today's streak too.
    db.executemany(
        "UPDATE daily_attempts SET streak = ? WHERE user_id = ? AND day = ? AND solved_in",
        [(streak_on(d, solved, excused).length, user_id, str(d)) for d in solved if d >= day],
    )
    # Only the first solve of a new date schedules a reminder, or a sent one would be repeated.
    if day == max(solved, default=None) and solves_by_date(db, user_id, now)[day] == 1:
        set_reminder(db, user_id, zones.moment_in(player.zone, day + 2 * ONE_DAY) - REMINDER_LEAD)


def set_reminder(db: Connection, user_id: int, at: datetime | None) -> None:
    query = "UPDATE daily_records SET remind_at = ? WHERE user_id = ?"
    db.execute(query, (at.timestamp() if at else None, user_id))


def all_time_leaders(db: Connection, guild_id: int, limit: int) -> list[Row]:
    """List `user_id`, `solved` and mean guesses: by most solves, and then by fewest guesses."""
    return db.execute(
        """SELECT user_id, solved, 1.0 * guesses / guessed AS mean
            FROM members CROSS JOIN daily_records USING (user_id) WHERE guild_id = ?
            ORDER BY solved DESC, mean NULLS LAST, user_id LIMIT ?""",
        (guild_id, limit),
    ).fetchall()


def month_leaders(db: Connection, guild_id: int, day: date, limit: int = EVERYONE) -> list[Row]:
    """List `user_id`, `points` and `days` for the month that contains `day`, by most points."""
    return db.execute(
        """SELECT user_id, points, days FROM members CROSS JOIN daily_points USING (user_id)
            WHERE guild_id = ? AND month = ? ORDER BY points DESC, user_id LIMIT ?""",
        (guild_id, Period.MONTH.key(day), limit),
    ).fetchall()


def solvers_on(db: Connection, guild_id: int, day: date) -> dict[tuple[str, int], list[int]]:
    """Group the members who solved a date's puzzles by mode and by guesses or tries."""
    rows = db.execute(
        """SELECT mode, solved_in, json_group_array(user_id)
            FROM members CROSS JOIN daily_attempts USING (user_id)
            WHERE guild_id = ? AND day = ? AND solved_in GROUP BY mode, solved_in""",
        (guild_id, day.isoformat()),
    )
    return {(mode, solved_in): json.loads(user_ids) for mode, solved_in, user_ids in rows}
