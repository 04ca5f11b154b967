"""What solves add up to: streaks, a month's points, and the boards that they make."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta, tzinfo
from sqlite3 import Connection
from typing import Any, NamedTuple, Self

from bot.core.times import moment
from bot.core.zones import ONE_DAY, moment_in
from bot.games.seasons import Period

POINTS_FOR_A_DAY = 5
BONUS_UNDER = 10
"""A day's best solve earns a point more for each guess under this."""
FIRST_TRY_AS_GUESSES, FURTHER_TRY_AS_GUESSES = 5, 2
"""What a checkers puzzle counts as. Five guesses is what perfect play needs for a number."""
REMINDER_LEAD = timedelta(hours=3)


class DailyRecord(NamedTuple):
    solved: int
    guesses: int
    streak: int
    """Days in a row, up to the last one solved."""
    best_streak: int
    last_day: date
    lapses_at: datetime
    """In the zone of that solve, so that moving east costs nothing."""
    checkers: int
    """How many of those solved were checkers puzzles, which have no guesses."""

    @classmethod
    def of(cls, row: Sequence[Any]) -> Self:
        _, solved, guesses, streak, best, last_day, lapses_at, _, checkers = row
        day = date.fromisoformat(last_day)
        return cls(solved, guesses, streak, best, day, moment(lapses_at), checkers)

    @property
    def mean_guesses(self) -> float | None:
        return self.guesses / (self.solved - self.checkers) if self.guesses else None

    def lapses(self, zone: tzinfo) -> datetime:
        return max(self.lapses_at, moment_in(zone, self.last_day + 2 * ONE_DAY))

    def live_streak(self, zone: tzinfo, now: datetime) -> int:
        return self.streak if now < self.lapses(zone) else 0


class Points(NamedTuple):
    points: int
    days: int


class BestSolve(NamedTuple):
    guesses: int


def record(db: Connection, user_id: int) -> DailyRecord | None:
    rows = db.execute("SELECT * FROM daily_records WHERE user_id = ?", (user_id,))
    return next(map(DailyRecord.of, rows), None)


def add_solve(db: Connection, user_id: int, day: date, zone: tzinfo) -> None:
    """From the start each time, since yesterday's puzzle can be finished after today's."""
    solves = db.execute(
        """SELECT day, count(*), sum(mode = 'checkers'), sum(iif(mode = 'checkers', 0, solved_in)),
                min(iif(mode = 'checkers', ? + ? * (solved_in - 1), solved_in)),
                max(iif(follows < day, follows, ''))
            FROM daily_attempts WHERE user_id = ? AND solved_in GROUP BY day ORDER BY day""",
        (FIRST_TRY_AS_GUESSES, FURTHER_TRY_AS_GUESSES, user_id),
    ).fetchall()
    streaks: dict[str, int] = {}
    for text, *_, follows in solves:
        eve = (date.fromisoformat(text) - ONE_DAY).isoformat()
        streaks[text] = 1 + max(streaks.get(eve, 0), streaks.get(follows, 0))
    days, solved, checkers, guesses, fewest, _ = zip(*solves, strict=True)
    old, lapses = record(db, user_id), moment_in(zone, date.fromisoformat(days[-1]) + 2 * ONE_DAY)
    lapses = max(lapses, old.lapses_at) if old else lapses
    totals = (sum(solved), sum(guesses), streaks[days[-1]], max(streaks.values()), days[-1])
    db.execute(
        "REPLACE INTO daily_records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (user_id, *totals, lapses.timestamp(), (lapses - REMINDER_LEAD).timestamp(), sum(checkers)),
    )
    month = Period.MONTH.key(day)
    points = [
        POINTS_FOR_A_DAY + max(0, BONUS_UNDER - best)
        for text, best in zip(days, fewest, strict=True)
        if text.startswith(month)
    ]
    db.execute(
        "REPLACE INTO daily_points VALUES (?, ?, ?, ?)", (user_id, month, sum(points), len(points))
    )


def leaders(db: Connection, guild_id: int, most: int) -> list[tuple[int, DailyRecord]]:
    rows = db.execute(
        """SELECT daily_records.* FROM members CROSS JOIN daily_records USING (user_id)
            WHERE guild_id = ?
            ORDER BY solved DESC, 1.0 * guesses / (solved - checkers) NULLS LAST, user_id
            LIMIT ?""",
        (guild_id, most),
    )
    return [(row["user_id"], DailyRecord.of(row)) for row in rows]


def month_leaders(db: Connection, guild_id: int, day: date, most: int) -> list[tuple[int, Points]]:
    rows = db.execute(
        """SELECT user_id, points, days FROM members CROSS JOIN daily_points USING (user_id)
            WHERE guild_id = ? AND month = ? ORDER BY points DESC, user_id LIMIT ?""",
        (guild_id, Period.MONTH.key(day), most),
    )
    return [(user_id, Points(*rest)) for user_id, *rest in rows]


def day_leaders(db: Connection, guild_id: int, day: date, most: int) -> list[tuple[int, BestSolve]]:
    rows = db.execute(
        """SELECT user_id, min(solved_in) AS best
            FROM members CROSS JOIN daily_attempts USING (user_id)
            WHERE guild_id = ? AND day = ? AND solved_in AND mode != 'checkers'
            GROUP BY user_id ORDER BY best, user_id LIMIT ?""",
        (guild_id, day.isoformat(), most),
    )
    return [(user_id, BestSolve(best)) for user_id, best in rows]
