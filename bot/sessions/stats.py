"""A person's stats, and a server's leaderboards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from sqlite3 import Connection

from bot.sessions.house import server_of
from bot.sessions.request import Request
from bot.sessions.service import Service, reads
from bot.store import dailies, results
from bot.store.dailies import DailyRecord
from bot.store.records import Kind
from bot.store.results import Rating, Tally

PAGE = 10


class Contest(StrEnum):
    DAILY = "daily"
    DUELS = "duels"
    CHECKERS = "checkers"


@dataclass(frozen=True, slots=True)
class Profile:
    user_id: int
    today: date
    tallies: Mapping[str, Tally]
    ratings: Mapping[Kind, Rating]
    guess_counts: Mapping[int, int]
    daily: DailyRecord | None


@dataclass(frozen=True, slots=True)
class Leaderboard:
    contest: Contest
    page: int
    today: date
    rows: Sequence[tuple[int, Rating | DailyRecord]]
    has_more: bool


class Stats(Service):
    @reads
    def profile(self, db: Connection, user_id: int) -> Profile:
        return Profile(
            user_id,
            self._clock().date(),
            results.tallies(db, user_id),
            results.ratings(db, user_id),
            results.guess_counts(db, user_id),
            dailies.record(db, user_id),
        )

    @reads
    def leaderboard(
        self, db: Connection, request: Request, contest: Contest, page: int
    ) -> Leaderboard:
        guild_id = server_of(request, "A leaderboard")
        rows: Sequence[tuple[int, Rating | DailyRecord]]
        if contest is Contest.DAILY:
            rows = dailies.leaders(db, guild_id, page * PAGE, PAGE + 1)
        else:
            kind = Kind.DUEL if contest is Contest.DUELS else Kind.CHECKERS
            rows = results.leaders(db, guild_id, kind, page * PAGE, PAGE + 1)
        return Leaderboard(contest, page, self._clock().date(), rows[:PAGE], len(rows) > PAGE)
