"""Reads a person's stats and a server's leaderboards, as the features have declared them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import names, server_settings, servers
from bot.core.request import Request
from bot.core.server_settings import server_of
from bot.core.service import Resources, Service, reads, writes
from bot.core.zones import date_in
from bot.games.seasons import Period
from bot.games.stats import Leader, Leaderboard, Ranking, StatsReader, StatsSection, Subject

ON_A_PAGE = 10


class Placed(NamedTuple):
    place: int
    name: str | None
    leader: Leader


@dataclass(frozen=True, slots=True)
class LeaderboardPage:
    board: Leaderboard
    period: Period
    number: int
    entries: Sequence[Placed]
    has_more: bool


class StatsService(Service):
    def __init__(self, resources: Resources, readers: Sequence[StatsReader]) -> None:
        super().__init__(resources)
        self._readers = readers

    @reads
    def profile(self, db: Connection, user_id: int, guild_id: int | None) -> list[StatsSection]:
        subject = Subject(user_id, guild_id, self._clock.now())
        return [section for read in self._readers if (section := read(db, subject))]

    @reads
    def leaderboard(
        self, db: Connection, request: Request, board: Leaderboard, period: Period, page: int
    ) -> LeaderboardPage:
        guild_id, now = server_of(request), self._clock.now()
        today = date_in(server_settings.load(db, guild_id).zone, now)
        first, end = page * ON_A_PAGE, (page + 1) * ON_A_PAGE
        leaders = board.leaders(db, Ranking(guild_id, period, today, now, most=end + 1))
        scores = [leader.score for leader in leaders]
        entries = [
            Placed(1 + scores.index(leader.score), names.find(db, guild_id, leader.user_id), leader)
            for leader in leaders[first:end]
        ]
        return LeaderboardPage(board, period, page, entries, has_more=len(leaders) > end)

    @writes
    def update_members(
        self, db: Connection, guild_id: int, present: Mapping[int, str], gone: Collection[int]
    ) -> None:
        names.remember(db, guild_id, present)
        servers.remove_members(db, guild_id, gone)
