"""Time zones, and the days that they make."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

ONE_DAY = timedelta(days=1)
LAST_ZONE = timezone(timedelta(hours=-12))
"""When a day has ended here, it has ended everywhere."""
FIRST_ZONE = timezone(timedelta(hours=14))
"""Until a day has begun here, it has begun nowhere."""


def zone(name: str | None) -> tzinfo:
    """The zone for an IANA name or an offset such as `UTC+02:00`, or UTC for none."""
    if name and name.startswith(("UTC+", "UTC-")):
        return datetime.strptime(name, "UTC%z").tzinfo or UTC
    return ZoneInfo(name) if name else UTC


def date_in(where: tzinfo, now: datetime) -> date:
    return now.astimezone(where).date()


def moment_in(where: tzinfo, day: date, hour: int = 0) -> datetime:
    """The moment at which an hour of a day begins in a zone.

    An hour that the clocks skip comes just after the gap. One that they repeat is its first.
    """
    return datetime.combine(day, time(hour), where).astimezone(UTC)
