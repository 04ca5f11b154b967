"""The form in which features declare their sections of `/stats`, and their leaderboards."""

from collections.abc import Callable, Hashable, Sequence
from datetime import date, datetime
from sqlite3 import Connection
from typing import NamedTuple, TypeAlias

from bot.games.seasons import Period

EVERYONE = -1
"""As the most leaders to read, it sets no limit."""


class Chart(NamedTuple):
    name: str
    png: bytes
    alt: str


class Subject(NamedTuple):
    """Whose stats are wanted, where and when."""

    user_id: int
    guild_id: int | None
    now: datetime


class RatingHistory(NamedTuple):
    game: str
    """Its name, as the reader has it."""
    ratings: Sequence[tuple[datetime, float]]
    """The rating before the first of the latest games, and then after each."""


class StatsSection(NamedTuple):
    lines: Sequence[str]
    chart: Callable[[], Chart] | None = None
    """Called on a drawing thread, and only where pictures are allowed."""
    history: RatingHistory | None = None


StatsReader: TypeAlias = Callable[[Connection, Subject], StatsSection | None]


class Ranking(NamedTuple):
    """Which server's leaders are wanted, over what time, and how many."""

    guild_id: int
    period: Period
    today: date
    now: datetime
    most: int


class Leader(NamedTuple):
    user_id: int
    score: Hashable
    """Leaders with equal scores share a place. One with None comes last, and has no place."""
    headline: str
    detail: str = ""


class Leaderboard(NamedTuple):
    name: str
    """Its value in `/leaderboard game`."""
    title: str
    command: str
    """The way on to it."""
    leaders: Callable[[Connection, Ranking], list[Leader]]
    rule: Callable[[Period], str]
