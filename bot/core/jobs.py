"""Work that falls due with time."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection
from typing import Any, TypeAlias

Timetable: TypeAlias = Iterable[tuple[Any, float]]
"""What is to be done, such as a game's id, and when it is due. The earliest comes first."""


@dataclass(frozen=True, slots=True)
class Job:
    timetable: Callable[[Connection, datetime], Timetable]
    """It is read only as far as is needed, so a long one should be a query over an index."""
    run: Callable[[Any], Awaitable[object]]
    """Does one entry, and so takes it off the timetable. If it raises, it is tried again later."""
