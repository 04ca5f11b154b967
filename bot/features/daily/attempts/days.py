"""Which day it is for a person. It is the same wherever they play."""

from datetime import date, datetime, tzinfo
from sqlite3 import Connection

from pydantic import BaseModel, Json

from bot.core import preferences, server_settings, zones
from bot.core.request import Request

DAYS_TO_MOVE = 7
"""After playing on this many days in other servers, and not at home, someone has moved."""


class Home(BaseModel):
    """A row of `daily_homes`. The migrations describe its columns."""

    user_id: int
    guild_id: int | None = None
    days_away: Json[set[date]] = set()
    last_day: date | None = None


def zone_of(db: Connection, user_id: int, guild_id: int | None) -> tzinfo:
    """Someone's own zone, or else their home server's. `guild_id` serves until they have one."""
    if own := preferences.load(db, user_id).timezone:
        return zones.zone(own)
    home = _load(db, user_id).guild_id or guild_id or _likeliest_server(db, user_id)
    return server_settings.load(db, home).zone


def today(db: Connection, request: Request, now: datetime) -> date:
    """A person's date. Once their zone is known it never goes back, so that nothing reopens."""
    user_id = request.user_id
    local, home = zones.date_in(zone_of(db, user_id, request.server_id), now), _load(db, user_id)
    if home.last_day and local < home.last_day <= latest_anywhere(now):
        is_zone_known = home.guild_id or preferences.load(db, user_id).timezone
        return home.last_day if is_zone_known else local
    return local


def note_visit(db: Connection, request: Request, day: date) -> None:
    """Note where someone has opened a puzzle, and on which day. The first server becomes home."""
    home = _load(db, request.user_id)
    if request.server_id:
        home.days_away.add(day)
        if home.guild_id in (None, request.server_id) or len(home.days_away) >= DAYS_TO_MOVE:
            home.guild_id, home.days_away = request.server_id, set()
    home.last_day = day
    db.execute(
        """REPLACE INTO daily_homes (user_id, guild_id, days_away, last_day)
            VALUES (:user_id, :guild_id, :days_away, :last_day)""",
        home.model_dump(mode="json", round_trip=True),
    )


def latest_anywhere(now: datetime) -> date:
    """The latest date on Earth. Anything stored under a later one came from a wrong clock."""
    return zones.date_in(zones.FIRST_ZONE, now)


def ends_everywhere(day: date) -> datetime:
    return zones.moment_in(zones.LAST_ZONE, day + zones.ONE_DAY)


def _load(db: Connection, user_id: int) -> Home:
    rows = db.execute("SELECT * FROM daily_homes WHERE user_id = ?", (user_id,))
    return Home.model_validate(next(map(dict, rows), {"user_id": user_id}))


def _likeliest_server(db: Connection, user_id: int) -> int | None:
    """A server with a zone where someone has played other games, if there is one."""
    rows = db.execute(
        """SELECT guild_id FROM members JOIN servers USING (guild_id)
            WHERE user_id = ? AND json_extract(settings, '$.timezone') IS NOT NULL
            ORDER BY json_extract(settings, '$.daily_channel') IS NULL, guild_id""",
        (user_id,),
    )
    return next((guild_id for (guild_id,) in rows), None)
