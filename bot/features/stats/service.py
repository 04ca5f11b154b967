"""Reads a person's stats and a server's leaderboards, as the features have declared them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import servers
from bot.core.request import Request
from bot.core.servers import server_of
from bot.core.service import Resources, Service, reads, writes
from bot.core.zones import date_in
from bot.games.stats import Leader, Leaderboard, Period, Ranking, StatsReader, StatsSection, Subject

PAGE_SIZE = 10
MAX_PAGE_SIZE = 20
"""A page is extended to the end of a tie. With the longest names, this many fit."""


class Entry(NamedTuple):
    place: int | None
    name: str | None
    leader: Leader


@dataclass(frozen=True, slots=True)
class LeaderboardPage:
    board: Leaderboard
    period: Period
    number: int
    entries: Sequence[Entry]
    has_more: bool
    tie_continues: bool
    """Whether the next page begins with the place that this one ends with."""


class StatsService(Service):
    def __init__(self, resources: Resources, readers: Sequence[StatsReader]) -> None:
        super().__init__(resources)
        self._readers = readers

    @reads
    def profile(self, db: Connection, user_id: int, guild_id: int | None) -> list[StatsSection]:
        subject = Subject(user_id, guild_id, self._clock.now())
        return [section for read in self._readers if (section := read(db, subject))]

    @reads
    def latest_played(self, db: Connection, request: Request, boards: Sequence[Leaderboard]) -> str:
        guild_id = server_of(request)
        return max(boards, key=lambda board: board.played_at(db, guild_id) or 0).name

    @reads
    def leaderboard(
        self, db: Connection, request: Request, board: Leaderboard, period: Period, page: int
    ) -> LeaderboardPage:
        guild_id, now = server_of(request), self._clock.now()
        today = date_in(servers.load_settings(db, guild_id).zone, now)
        most = (page + 1) * MAX_PAGE_SIZE + 1
        leaders = board.leaders(db, Ranking(guild_id, period, today, now, most))
        scores = [leader.score for leader in leaders]
        places = [None if score is None else 1 + scores.index(score) for score in scores]
        first = end = 0
        for _page in range(page + 1):
            first, end = end, _end_of_page(places, end)
        entries = [
            Entry(place, servers.find_name(db, guild_id, leader.user_id), leader)
            for place, leader in zip(places[first:end], leaders[first:end], strict=True)
        ]
        has_more = len(leaders) > end
        return LeaderboardPage(board, period, page, entries, has_more, _splits_tie(places, end))

    @writes
    def update_members(
        self, db: Connection, guild_id: int, present: Mapping[int, str], gone: Collection[int]
    ) -> None:
        servers.remember_names(db, guild_id, present)
        servers.remove_members(db, guild_id, gone)


def _end_of_page(places: Sequence[int | None], first: int) -> int:
    ends = range(first + PAGE_SIZE, first + MAX_PAGE_SIZE)
    return next((end for end in ends if not _splits_tie(places, end)), ends.stop)


def _splits_tie(places: Sequence[int | None], end: int) -> bool:
    return end < len(places) and places[end] is not None and places[end] == places[end - 1]
