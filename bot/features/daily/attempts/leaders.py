"""Who leads a server at the daily: on a day, in a month, and for all time."""

import json
import sqlite3
from datetime import date, datetime
from sqlite3 import Connection

from bot.core.zones import ONE_DAY
from bot.games.seasons import Period
from bot.games.stats import EVERYONE


def of_all_time(db: Connection, guild_id: int, most: int) -> list[int]:
    """Those who have solved the most, and then in the fewest guesses."""
    rows = db.execute(
        """SELECT user_id FROM members CROSS JOIN daily_records USING (user_id) WHERE guild_id = ?
            ORDER BY solved DESC, 1.0 * guesses / guessed NULLS LAST, user_id LIMIT ?""",
        (guild_id, most),
    )
    return [user_id for (user_id,) in rows]


def of_month(db: Connection, guild_id: int, day: date, most: int = EVERYONE) -> list[sqlite3.Row]:
    """The `user_id`, `points` and `days` of those with the most points in that day's month."""
    return db.execute(
        """SELECT user_id, points, days FROM members CROSS JOIN daily_points USING (user_id)
            WHERE guild_id = ? AND month = ? ORDER BY points DESC, user_id LIMIT ?""",
        (guild_id, Period.MONTH.key(day), most),
    ).fetchall()


def todays_solvers(
    db: Connection, guild_id: int, today: date, now: datetime
) -> dict[tuple[str, int], list[int]]:
    """Who has solved a puzzle of the server's day, or of their own, by its mode and their count.

    A record lapses a day after its last day ends, so that tells whether it is still their today.
    """
    rows = db.execute(
        """SELECT mode, solved_in, json_group_array(user_id) FROM members
                CROSS JOIN daily_records USING (user_id) CROSS JOIN daily_attempts USING (user_id)
            WHERE guild_id = :guild AND solved_in
                AND day BETWEEN date(:today, '-2 days') AND date(:today, '+2 days')
                AND (+day = :today OR (+day = last_day AND lapses_at > :in_a_day))
            GROUP BY mode, solved_in""",
        {"guild": guild_id, "today": today.isoformat(), "in_a_day": (now + ONE_DAY).timestamp()},
    )
    return {(mode, solved_in): json.loads(people) for mode, solved_in, people in rows}
