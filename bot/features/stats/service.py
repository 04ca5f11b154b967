"""A person's stats, and a server's leaderboards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple, TypeAlias

from bot.core import names, server_settings, servers
from bot.core.request import Request
from bot.core.server_settings import server_of
from bot.core.service import Service, reads, writes
from bot.core.zones import date_in
from bot.features.bulls.duel import DuelService
from bot.features.bulls.race import RaceService
from bot.features.bulls.shared import SharedGameService
from bot.features.checkers.service import CheckersService
from bot.features.checkers.store import Solitaires, solitaires
from bot.features.daily import days, records
from bot.features.daily.records import BestSolve, DailyRecord, Points
from bot.features.puzzles import store as puzzles
from bot.features.puzzles.store import PuzzleRecord
from bot.games import results, seasons
from bot.games.results import Rating, Tally
from bot.games.seasons import Period, Wins

PAGE = 10


class Ranking(StrEnum):
    DAILY = "daily"
    DUELS = "duels"
    CHECKERS = "checkers"
    RACES = "races"
    SHARED = "shared"


_KINDS = {
    Ranking.DUELS: DuelService.kind,
    Ranking.CHECKERS: CheckersService.kind,
    Ranking.RACES: RaceService.kind,
    Ranking.SHARED: SharedGameService.kind,
}
Score: TypeAlias = Rating | Wins | DailyRecord | Points | BestSolve


@dataclass(frozen=True, slots=True)
class Profile:
    tallies: Mapping[str, Tally]
    ratings: Mapping[str, Rating]
    guess_counts: Mapping[int, int]
    daily: DailyRecord | None
    """With its streak as it stands now."""
    solitaires: Solitaires | None
    puzzles: PuzzleRecord | None


class Entry(NamedTuple):
    place: int
    user_id: int
    name: str | None
    score: Score


@dataclass(frozen=True, slots=True)
class Leaderboard:
    ranking: Ranking
    period: Period
    page: int
    entries: Sequence[Entry]
    has_more: bool


class StatsService(Service):
    @reads
    def profile(self, db: Connection, user_id: int, guild_id: int | None) -> Profile:
        daily = records.record(db, user_id)
        return Profile(
            results.tallies(db, user_id),
            results.ratings(db, user_id),
            results.guess_counts(db, user_id),
            daily and self._as_of_now(db, user_id, guild_id, daily),
            solitaires(db, user_id),
            puzzles.record(db, user_id),
        )

    @reads
    def leaderboard(
        self, db: Connection, request: Request, ranking: Ranking, period: Period, page: int
    ) -> Leaderboard:
        guild_id = server_of(request)
        first, most = page * PAGE, (page + 1) * PAGE + 1
        rows = self._leaders(db, guild_id, ranking, period, most)
        shown = [_as_shown(score) for _, score in rows]
        entries = [
            Entry(1 + shown.index(_as_shown(score)), user, names.find(db, guild_id, user), score)
            for user, score in rows[first : first + PAGE]
        ]
        return Leaderboard(ranking, period, page, entries, len(rows) == most)

    @writes
    def update_members(
        self, db: Connection, guild_id: int, present: Mapping[int, str], gone: Collection[int]
    ) -> None:
        names.remember(db, guild_id, present)
        servers.remove_members(db, guild_id, gone)

    def _leaders(
        self, db: Connection, guild_id: int, ranking: Ranking, period: Period, most: int
    ) -> Sequence[tuple[int, Score]]:
        today = date_in(server_settings.load(db, guild_id).zone, self._clock())
        match ranking, period:
            case Ranking.DAILY, Period.TODAY:
                return records.day_leaders(db, guild_id, today, most)
            case Ranking.DAILY, Period.MONTH:
                return records.month_leaders(db, guild_id, today, most)
            case Ranking.DAILY, Period.ALL:
                leaders = records.leaders(db, guild_id, most)
                return [(user, self._as_of_now(db, user, guild_id, its)) for user, its in leaders]
            case Ranking.DUELS | Ranking.CHECKERS, Period.ALL:
                return results.leaders(db, guild_id, _KINDS[ranking], most)
        return seasons.leaders(db, guild_id, _KINDS[ranking], period.key(today), most)

    def _as_of_now(
        self, db: Connection, user_id: int, guild_id: int | None, record: DailyRecord
    ) -> DailyRecord:
        zone = days.zone_of(db, user_id, guild_id)
        return record._replace(streak=record.live_streak(zone, self._clock()))


def _as_shown(score: Score) -> tuple[object, ...]:
    """Results that read the same share a place."""
    if isinstance(score, Rating):
        return score.is_settled, round(score.mu)
    return (score.solved, score.mean_guesses) if isinstance(score, DailyRecord) else score[:1]
