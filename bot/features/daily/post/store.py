"""Storage for each server's daily post: its schedule, its results and the server's streak."""

from datetime import date, datetime
from enum import StrEnum
from sqlite3 import Connection
from typing import Annotated, NamedTuple

from pydantic import BaseModel, PlainSerializer

from bot.core.request import Request
from bot.core.servers import ServerSettings
from bot.core.service import Schedule
from bot.core.zones import ONE_DAY, date_in, moment_in
from bot.features.daily.records_service import outage_dates
from bot.features.daily.rules import days_missed

QUIET_AFTER = 3
"""Pause after this many posts without a player. Counting days would penalise an outage."""
MAX_WAIT = 3 * ONE_DAY
"""A post that is due later than this was scheduled while the clock was wrong."""
_USERS_SERVERS = "guild_id IN (SELECT guild_id FROM members WHERE user_id = :user)"
_STARTED = "members.guild_id = :guild AND day = :day AND coalesce(progress, revealed_on) NOTNULL"

Timestamp = Annotated[datetime, PlainSerializer(datetime.timestamp)]


class Trouble(StrEnum):
    """Why the last post could not be sent."""

    DELETED = "deleted"
    FORBIDDEN = "forbidden"
    AUTOMOD = "automod"
    REJECTED = "rejected"


class ResultGroup(NamedTuple):
    """One result in one puzzle, and the members who have it."""

    mode: str
    solved_in: int | None
    gave_up: bool
    size: int
    has_reader: bool
    players: str
    """A JSON list of each one's id, name, username and streak."""


class PostRow(BaseModel):
    """A row of `daily_posts`."""

    guild_id: int
    due_at: Timestamp | None = None
    sending: date | None = None
    """The date of a post that is being sent, and may or may not have arrived."""
    day: date | None = None
    channel_id: int | None = None
    message_id: int | None = None
    posted_at: Timestamp | None = None
    opens_month: bool = False
    unshown: int = 0
    """Changes since the post was last drawn."""
    unanswered: int = 0
    """Posts since anyone last played."""
    trouble: Trouble | None = None

    @property
    def is_quiet(self) -> bool:
        return self.unanswered >= QUIET_AFTER

    def schedule(self, settings: ServerSettings, now: datetime) -> None:
        """Set `due_at` to the next posting hour on a date that has no post yet."""
        day = date_in(settings.zone, now)
        if self.day and day <= self.day <= day + ONE_DAY:  # `self.day` is later after a move west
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


def to_send(db: Connection, now: datetime) -> Schedule:
    """List when each post is due. One that is too far ahead is due now, to be rescheduled."""
    too_far = (now + MAX_WAIT).timestamp()
    yield from db.execute("SELECT guild_id, 0 FROM daily_posts WHERE due_at > ?", (too_far,))
    yield from db.execute(
        "SELECT guild_id, due_at FROM daily_posts WHERE due_at IS NOT NULL ORDER BY due_at"
    )


def to_redraw(db: Connection, _now: datetime) -> Schedule:
    return db.execute("SELECT guild_id, 0 FROM daily_posts WHERE unshown AND sending IS NULL")


def outdated_for(db: Connection, user_id: int) -> list[int]:
    query = f"SELECT guild_id FROM daily_posts WHERE +unshown AND {_USERS_SERVERS}"
    return [guild_id for (guild_id,) in db.execute(query, {"user": user_id})]


def result_groups(db: Connection, guild_id: int, day: date, reader: int = 0) -> list[ResultGroup]:
    """Group the attempts that a server's members started on a date by their results.

    An answer that was revealed only after the puzzle expired does not count as giving up.
    """
    rows = db.execute(
        f"""SELECT mode, solved_in,
                solved_in IS NULL AND coalesce(revealed_on <= date(day, '+1 day'), FALSE),
                count(*), max(user_id = :user),
                json_group_array(json_array(user_id, name, username, streak))
            FROM members CROSS JOIN daily_attempts USING (user_id)
                LEFT JOIN names USING (user_id, guild_id) LEFT JOIN usernames USING (user_id)
            WHERE {_STARTED} GROUP BY 1, 2, 3""",
        {"guild": guild_id, "day": day.isoformat(), "user": reader},
    )
    return list(map(ResultGroup._make, rows))


def has_result(db: Connection, guild_id: int, day: date, user_id: int) -> bool:
    query = f"""SELECT 1 FROM members JOIN daily_attempts USING (user_id)
        WHERE {_STARTED} AND user_id = :user"""
    return any(db.execute(query, {"guild": guild_id, "day": day.isoformat(), "user": user_id}))


def reschedule(db: Connection, guild_id: int, settings: ServerSettings, now: datetime) -> None:
    post = load(db, guild_id)
    post.trouble, post.unanswered = None, 0
    post.schedule(settings, now)
    save(db, post)


def record_activity(db: Connection, user_id: int) -> None:
    query = f"UPDATE daily_posts SET unanswered = 0 WHERE unanswered AND {_USERS_SERVERS}"
    db.execute(query, {"user": user_id})


def record_result(db: Connection, request: Request, day: date, *, solved: bool) -> None:
    """Add a result to every server where the player has played, and mark its post outdated."""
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
    db.execute(
        f"""UPDATE daily_posts SET unshown = unshown + 1
            WHERE (sending IS NOT NULL OR day >= :day) AND {_USERS_SERVERS}""",
        values,
    )


def streak(db: Connection, guild_id: int, today: date) -> int:
    """Count a server's consecutive days with a solve, up to today or yesterday. Skip outages."""
    rows = db.execute(
        "SELECT day FROM solved_days WHERE guild_id = ? AND day <= ? ORDER BY day DESC",
        (guild_id, today.isoformat()),
    )
    length, later = 0, today
    for (text,) in rows:
        day = date.fromisoformat(text)
        if later - day > ONE_DAY and days_missed(day, later, outage_dates(db, since=day)):
            break
        length, later = length + 1, day
    return length
