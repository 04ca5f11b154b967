"""What time it is. Moments are stored as seconds since 1970, UTC."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime


@dataclass(frozen=True, slots=True)
class Clock:
    now: Callable[[], datetime]
    """The date and the time, for whatever is stored or shown. It can jump either way."""
    steady: Callable[[], float]
    """Seconds that never jump, for waits and for whatever expires in memory."""


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
