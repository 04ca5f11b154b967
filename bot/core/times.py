"""Times are stored as seconds since 1970, UTC."""

from datetime import UTC, datetime
from sqlite3 import Connection


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def one_moment(db: Connection, query: str) -> datetime | None:
    """Run a query whose one value is a time, or null."""
    [(seconds,)] = db.execute(query)
    return None if seconds is None else moment(seconds)
