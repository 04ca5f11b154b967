"""A person's stats, and a server's leaderboards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import names, servers
from bot.core.request import Request
from bot.core.server_settings import server_of
from bot.core.service import Service, reads, writes
from bot.features.bulls.duel import DuelService
from bot.features.checkers.service import CheckersService
from bot.features.checkers.store import Solitaires, solitaires
from bot.features.daily import store as dailies
from bot.features.daily.store import DailyRecord
from bot.games import results
from bot.games.results import Rating, Tally

PAGE = 10


class Ranking(StrEnum):
    DAILY = "daily"
    DUELS = "duels"
    CHECKERS = "checkers"


@dataclass(frozen=True, slots=True)
class Profile:
    today: date
    tallies: Mapping[str, Tally]
    ratings: Mapping[str, Rating]
    guess_counts: Mapping[int, int]
    daily: DailyRecord | None
    solitaires: Solitaires | None


class Entry(NamedTuple):
    place: int
    user_id: int
    name: str | None
    score: Rating | DailyRecord


@dataclass(frozen=True, slots=True)
class Leaderboard:
    ranking: Ranking
    page: int
    today: date
    entries: Sequence[Entry]
    has_more: bool


class StatsService(Service):
    @reads
    def profile(self, db: Connection, user_id: int) -> Profile:
        return Profile(
            self._clock().date(),
            results.tallies(db, user_id),
            results.ratings(db, user_id),
            results.guess_counts(db, user_id),
            dailies.record(db, user_id),
            solitaires(db, user_id),
        )

    @reads
    def leaderboard(
        self, db: Connection, request: Request, ranking: Ranking, page: int
    ) -> Leaderboard:
        guild_id = server_of(request)
        first, most = page * PAGE, (page + 1) * PAGE + 1
        rows: Sequence[tuple[int, Rating | DailyRecord]]
        if ranking is Ranking.DAILY:
            rows = dailies.leaders(db, guild_id, most)
        else:
            kind = DuelService.kind if ranking is Ranking.DUELS else CheckersService.kind
            rows = results.leaders(db, guild_id, kind, most)
        shown = [_as_shown(score) for _, score in rows]
        entries = [
            Entry(1 + shown.index(_as_shown(score)), user, names.find(db, guild_id, user), score)
            for user, score in rows[first : first + PAGE]
        ]
        return Leaderboard(ranking, page, self._clock().date(), entries, len(rows) == most)

    @writes
    def update_members(
        self, db: Connection, guild_id: int, present: Mapping[int, str], gone: Collection[int]
    ) -> None:
        names.remember(db, guild_id, present)
        servers.remove_members(db, guild_id, gone)


def _as_shown(score: Rating | DailyRecord) -> tuple[int, int]:
    """Results that read the same share a place."""
    if isinstance(score, Rating):
        return score.is_settled, round(score.mu)
    return score.solved, score.guesses
