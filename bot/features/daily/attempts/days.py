"""Which day it is for a person."""

from datetime import date, datetime, tzinfo
from sqlite3 import Connection

from bot.core import preferences, server_settings, zones
from bot.core.request import Request
from bot.features.daily.attempts import store


def zone_of(db: Connection, user_id: int, guild_id: int | None) -> tzinfo:
    own = preferences.load(db, user_id).timezone
    return zones.zone(own or server_settings.load(db, guild_id).timezone)


def today(db: Connection, request: Request, now: datetime) -> date:
    """A person's date. It never goes back, so moving west reopens nothing."""
    local = zones.date_in(zone_of(db, request.user_id, request.server_id), now)
    return max(local, store.last_day_begun(db, request.user_id, up_to=latest_anywhere(now)))


def latest_anywhere(now: datetime) -> date:
    """The latest date on Earth. Anything stored under a later one came from a wrong clock."""
    return zones.date_in(zones.FIRST_ZONE, now)
