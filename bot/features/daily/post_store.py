"""Where each server's daily post stands, and the days that make the server's streak."""

from datetime import date, datetime, timedelta
from enum import StrEnum
from sqlite3 import Connection
from typing import Annotated, Literal

from pydantic import BaseModel, PlainSerializer

from bot.core.request import Request
from bot.core.server_settings import ServerSettings
from bot.core.times import one_moment
from bot.core.zones import ONE_DAY, date_in, moment_in

RETRY_AFTER = timedelta(minutes=1)
QUIET_AFTER = 3
"""Posts that nobody played after. Days would count an outage against the server."""
_THEIR_SERVERS = "guild_id IN (SELECT guild_id FROM members WHERE user_id = :user)"

Moment = Annotated[datetime, PlainSerializer(datetime.timestamp)]


class Trouble(StrEnum):
    DELETED = "deleted"
    FORBIDDEN = "forbidden"


class PostRow(BaseModel):
    """As the migration that made `daily_posts` describes it."""

    guild_id: int
    due_at: Moment | None = None
    sending: date | None = None
    day: date | None = None
    channel_id: int | None = None
    message_id: int | None = None
    posted_at: Moment | None = None
    opens_month: bool = False
    refresh_at: Moment | None = None
    unanswered: int = 0
    trouble: Trouble | None = None

    @property
    def is_quiet(self) -> bool:
        return self.unanswered >= QUIET_AFTER

    def plan(self, settings: ServerSettings, now: datetime) -> None:
        """For the next time that its hour comes round, on a day that has had no post."""
        day = max(date_in(settings.zone, now), (self.day or date.min) + ONE_DAY)
        hours = (
            moment_in(settings.zone, each, settings.daily_hour) for each in (day, day + ONE_DAY)
        )
        self.due_at = next(hour for hour in hours if hour > now) if settings.daily_channel else None


def load(db: Connection, guild_id: int) -> PostRow:
    rows = db.execute("SELECT * FROM daily_posts WHERE guild_id = ?", (guild_id,))
    return PostRow.model_validate(next(map(dict, rows), {"guild_id": guild_id}))


def save(db: Connection, post: PostRow) -> None:
    values = ", ".join(f":{column}" for column in PostRow.model_fields)
    db.execute(f"REPLACE INTO daily_posts VALUES ({values})", post.model_dump(mode="json"))


def reschedule(db: Connection, guild_id: int, settings: ServerSettings, now: datetime) -> None:
    post = load(db, guild_id)
    post.trouble, post.unanswered = None, 0
    post.plan(settings, now)
    save(db, post)


def due(db: Connection, column: Literal["due_at", "refresh_at"], now: datetime) -> list[int]:
    query = f"SELECT guild_id FROM daily_posts WHERE {column} <= ? ORDER BY {column}"
    return [guild_id for (guild_id,) in db.execute(query, (now.timestamp(),))]


def next_due(db: Connection) -> datetime | None:
    moments = (
        one_moment(db, f"SELECT min({column}) FROM daily_posts WHERE {column} IS NOT NULL")
        for column in ("due_at", "refresh_at")
    )
    return min(filter(None, moments), default=None)


def resume(db: Connection) -> None:
    """After a restart, what was under way need not wait for its retry."""
    db.execute("UPDATE daily_posts SET due_at = 1 WHERE sending IS NOT NULL AND due_at")
    db.execute("UPDATE daily_posts SET refresh_at = 1 WHERE refresh_at IS NOT NULL")


def note_play(db: Connection, user_id: int) -> None:
    query = f"UPDATE daily_posts SET unanswered = 0 WHERE unanswered AND {_THEIR_SERVERS}"
    db.execute(query, {"user": user_id})


def note_finish(
    db: Connection, request: Request, day: date, now: datetime, *, solved: bool
) -> None:
    """A result stands in every server where the person has played."""
    values = {"user": request.user_id, "day": day.isoformat(), "name": request.name}
    from_members = "FROM members WHERE user_id = :user"
    db.execute(
        f"INSERT OR IGNORE INTO names SELECT user_id, guild_id, :name {from_members}", values
    )
    if solved:
        db.execute(
            f"INSERT OR IGNORE INTO solved_days SELECT guild_id, :day {from_members}", values
        )
    mark_stale(db, request.user_id, day, now + RETRY_AFTER)


def mark_stale(db: Connection, user_id: int, day: date, refresh_at: datetime) -> None:
    """The posts that could show someone's result of that day, or of a later one."""
    db.execute(
        f"""UPDATE daily_posts SET refresh_at = :at
            WHERE (sending IS NOT NULL OR day >= :day) AND {_THEIR_SERVERS}""",
        {"user": user_id, "day": day.isoformat(), "at": refresh_at.timestamp()},
    )


def stale_for(db: Connection, user_id: int) -> list[int]:
    query = f"SELECT guild_id FROM daily_posts WHERE +refresh_at AND {_THEIR_SERVERS}"
    return [guild_id for (guild_id,) in db.execute(query, {"user": user_id})]


def streak(db: Connection, guild_id: int, today: date) -> int:
    """Up to today, or up to yesterday while today has no solve yet."""
    rows = db.execute(
        "SELECT day FROM solved_days WHERE guild_id = ? AND day <= ? ORDER BY day DESC",
        (guild_id, today.isoformat()),
    )
    length, later = 0, today
    for (text,) in rows:
        if later - (day := date.fromisoformat(text)) > ONE_DAY:
            break
        length, later = length + 1, day
    return length
