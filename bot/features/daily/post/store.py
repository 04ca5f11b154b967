"""Where each server's daily post stands, and the days that make the server's streak."""

from datetime import UTC, date, datetime
from enum import StrEnum
from sqlite3 import Connection
from typing import Annotated

from pydantic import BaseModel, PlainSerializer

from bot.core.jobs import Timetable
from bot.core.request import Request
from bot.core.server_settings import ServerSettings
from bot.core.zones import FIRST_ZONE, LAST_ZONE, ONE_DAY, date_in, moment_in
from bot.features.daily.attempts.streaks import days_missed
from bot.features.daily.post.state import DayResult
from bot.games.uptime import days_down

QUIET_AFTER = 3
"""Posts that nobody played after. Days would count an outage against the server."""
LONGEST_WAIT = 3 * ONE_DAY
"""A post is never rightly due later than this. One that is was planned by a wrong clock."""
_THEIR_SERVERS = "guild_id IN (SELECT guild_id FROM members WHERE user_id = :user)"

Moment = Annotated[datetime, PlainSerializer(datetime.timestamp)]


class Trouble(StrEnum):
    DELETED = "deleted"
    FORBIDDEN = "forbidden"


class PostRow(BaseModel):
    """A row of `daily_posts`. The migrations describe its columns."""

    guild_id: int
    due_at: Moment | None = None
    sending: date | None = None
    day: date | None = None
    channel_id: int | None = None
    message_id: int | None = None
    posted_at: Moment | None = None
    opens_month: bool = False
    unshown: int = 0
    unanswered: int = 0
    trouble: Trouble | None = None

    @property
    def is_quiet(self) -> bool:
        return self.unanswered >= QUIET_AFTER

    def plan(self, settings: ServerSettings, now: datetime) -> None:
        """Make it due when its hour next comes round, on a day that has had no post."""
        day = date_in(settings.zone, now)
        if self.day and day <= self.day <= day + ONE_DAY:  # it is later after a move west
            day = self.day + ONE_DAY
        hours = (
            moment_in(settings.zone, each, settings.daily_hour) for each in (day, day + ONE_DAY)
        )
        self.due_at = next(hour for hour in hours if hour > now) if settings.daily_channel else None


def load(db: Connection, guild_id: int) -> PostRow:
    rows = db.execute("SELECT * FROM daily_posts WHERE guild_id = ?", (guild_id,))
    return PostRow.model_validate(next(map(dict, rows), {"guild_id": guild_id}))


def save(db: Connection, post: PostRow) -> None:
    columns = ", ".join(PostRow.model_fields)
    values = ", ".join(f":{column}" for column in PostRow.model_fields)
    db.execute(
        f"REPLACE INTO daily_posts ({columns}) VALUES ({values})", post.model_dump(mode="json")
    )


def to_send(db: Connection, now: datetime) -> Timetable:
    """When each server's post is due. One that is too far off is due now, to be planned again."""
    too_far = (now + LONGEST_WAIT).timestamp()
    yield from db.execute("SELECT guild_id, 0 FROM daily_posts WHERE due_at > ?", (too_far,))
    yield from db.execute(
        "SELECT guild_id, due_at FROM daily_posts WHERE due_at IS NOT NULL ORDER BY due_at"
    )


def to_redraw(db: Connection, _now: datetime) -> Timetable:
    return db.execute("SELECT guild_id, 0 FROM daily_posts WHERE unshown AND sending IS NULL")


def note_change(db: Connection, user_id: int, since: date) -> None:
    """Outdate the posts that could show someone's result of that day, or of a later one."""
    db.execute(
        f"""UPDATE daily_posts SET unshown = unshown + 1
            WHERE (sending IS NOT NULL OR day >= :day) AND {_THEIR_SERVERS}""",
        {"user": user_id, "day": since.isoformat()},
    )


def outdated_by(db: Connection, user_id: int) -> list[int]:
    query = f"SELECT guild_id FROM daily_posts WHERE +unshown AND {_THEIR_SERVERS}"
    return [guild_id for (guild_id,) in db.execute(query, {"user": user_id})]


def results(db: Connection, guild_id: int, day: date) -> list[DayResult]:
    """The attempts of a day that a server's members have begun.

    One whose answer was shown only once it was past playing was not given up.
    """
    rows = db.execute(
        """SELECT mode, members.user_id, name, solved_in,
                coalesce(revealed_on <= date(day, '+1 day'), FALSE), streak
            FROM members CROSS JOIN daily_attempts USING (user_id)
                LEFT JOIN names USING (user_id, guild_id)
            WHERE members.guild_id = ? AND day = ?
                AND coalesce(progress, revealed_on) IS NOT NULL""",
        (guild_id, day.isoformat()),
    )
    return list(map(DayResult._make, rows))


def reschedule(db: Connection, guild_id: int, settings: ServerSettings, now: datetime) -> None:
    post = load(db, guild_id)
    post.trouble, post.unanswered = None, 0
    post.plan(settings, now)
    save(db, post)


def note_play(db: Connection, user_id: int) -> None:
    query = f"UPDATE daily_posts SET unanswered = 0 WHERE unanswered AND {_THEIR_SERVERS}"
    db.execute(query, {"user": user_id})


def note_finish(db: Connection, request: Request, day: date, *, solved: bool) -> None:
    """Put a result in every server where the person has played."""
    values = {"user": request.user_id, "day": day.isoformat(), "name": request.name}
    from_members = "FROM members WHERE user_id = :user"
    db.execute(
        f"INSERT OR IGNORE INTO names (user_id, guild_id, name) "
        f"SELECT user_id, guild_id, :name {from_members}",
        values,
    )
    if solved:
        db.execute(
            f"INSERT OR IGNORE INTO solved_days (guild_id, day) "
            f"SELECT guild_id, :day {from_members}",
            values,
        )
    note_change(db, request.user_id, since=day)


def streak(db: Connection, guild_id: int, today: date) -> int:
    """A server's days in a row with a solve, up to today, or to yesterday if today has none.

    A day on which the bot was down is passed over. Its members can be in any zone.
    """
    rows = db.execute(
        "SELECT day FROM solved_days WHERE guild_id = ? AND day <= ? ORDER BY day DESC",
        (guild_id, today.isoformat()),
    )
    length, later = 0, today
    for (text,) in rows:
        day = date.fromisoformat(text)
        if later - day > ONE_DAY:
            down = (days_down(db, zone, since=day) for zone in (FIRST_ZONE, UTC, LAST_ZONE))
            if days_missed(day, later, set().union(*down)):
                break
        length, later = length + 1, day
    return length
