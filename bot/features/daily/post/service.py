"""Deciding when a server's daily post is due, and gathering its contents."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import servers
from bot.core.request import Request
from bot.core.servers import ServerSettings, server_of
from bot.core.service import Service, reads, writes
from bot.core.zones import ONE_DAY, date_in
from bot.features.daily.post import store
from bot.features.daily.post.store import PostRow, ResultGroup, Trouble
from bot.features.daily.records_service import month_leaders
from bot.features.daily.state import KINDS, PuzzleKind
from bot.games import stats
from bot.games import store as games
from bot.games.stats import EVERYONE, Period

DAILY = "daily"


class AttemptStatus(IntEnum):
    """How an attempt ended, in display order."""

    RANKED = 0
    LUCKY = 1
    GAVE_UP = 2
    UNFINISHED = 3


class Player(NamedTuple):
    user_id: int
    name: str | None
    username: str | None
    streak: int | None
    """Their streak on the puzzle's date, if they solved it."""


@dataclass(frozen=True)
class Tie:
    """The players who have the same result in a puzzle."""

    status: AttemptStatus
    solved_in: int
    """Zero if unsolved."""
    place: int | None
    group: ResultGroup

    @cached_property
    def players(self) -> list[Player]:
        """Sorted by name. They are read on demand, since a page shows few of a large server's."""
        players = map(Player._make, json.loads(self.group.players))
        return sorted(players, key=lambda each: ((each.name or "").casefold(), each.user_id))


class PuzzleTable(NamedTuple):
    kind: PuzzleKind
    ties: Sequence[Tie]

    @property
    def players(self) -> list[Player]:
        return [player for tie in self.ties for player in tie.players]


class Winners(NamedTuple):
    people: Sequence[tuple[int, str | None]]
    """User ids and names."""
    score: int


@dataclass(frozen=True, slots=True)
class Post:
    day: date
    channel_id: int
    settings: ServerSettings
    streak: int
    yesterdays: Sequence[PuzzleTable]
    todays: Sequence[PuzzleTable]
    """Finished attempts only."""
    winners: Mapping[str, Winners]
    """Last month's, by kind of game or `DAILY`. Empty unless this is the month's first post."""


class DuePost(NamedTuple):
    post: Post
    interrupted: date | None
    """The date of an earlier post whose sending was interrupted, and which may have arrived."""


class PostService(Service):
    @reads
    def tables(self, db: Connection, request: Request, day: date) -> list[PuzzleTable]:
        return _tabulate(store.result_groups(db, server_of(request), day, request.user_id))

    @reads
    def first_day_of(self, db: Connection, request: Request, days: Sequence[date]) -> date | None:
        """Return the first of some days on which a server's results list the reader."""
        guild_id, user_id = server_of(request), request.user_id
        return next((day for day in days if store.has_result(db, guild_id, day, user_id)), None)

    @writes
    def claim(self, db: Connection, guild_id: int) -> DuePost | None:
        """Mark today's post as being sent. It stays due until `mark_sent` or `mark_failed`."""
        row, settings = store.load(db, guild_id), servers.load_settings(db, guild_id)
        now = self._clock.now()
        if row.due_at is None or now < row.due_at <= now + store.MAX_WAIT:
            return None
        played_at = games.last_active_in(db, guild_id)
        if played_at and row.posted_at and played_at >= row.posted_at:
            row.unanswered = 0
        due, day = None, date_in(settings.zone, now)
        is_due = row.due_at <= now and row.day != day
        is_wanted = not row.is_quiet and not servers.has_left(db, guild_id)
        if settings.daily_channel and is_due and is_wanted:
            post = self._post(db, guild_id, day, settings.daily_channel, _opens_month(row, day))
            due = DuePost(post, interrupted=row.sending)
            row.sending, row.unshown = day, row.unshown if row.sending else 0
        else:
            row.sending = None
            row.schedule(settings, now)
        store.save(db, row)
        return due

    @reads
    def outdated_for(self, db: Connection, user_id: int) -> list[int]:
        return store.outdated_for(db, user_id)

    @reads
    def latest(self, db: Connection, guild_id: int) -> tuple[PostRow, Post | None]:
        """Return a server's row, and the new contents of its last post if that is outdated."""
        row = store.load(db, guild_id)
        if not (row.unshown and row.day and row.channel_id):
            return row, None
        return row, self._post(db, guild_id, row.day, row.channel_id, row.opens_month)

    @writes
    def mark_shown(self, db: Connection, shown: PostRow) -> None:
        """Mark a post as up to date, unless its row has changed since it was drawn."""
        row = store.load(db, shown.guild_id)
        if row == shown and not row.sending:
            row.unshown = 0
            store.save(db, row)

    @writes
    def mark_sent(
        self, db: Connection, guild_id: int, day: date, channel_id: int, message_id: int
    ) -> None:
        row, now = store.load(db, guild_id), self._clock.now()
        row.opens_month = _opens_month(row, day)
        row.day, row.channel_id, row.message_id, row.posted_at = day, channel_id, message_id, now
        row.unanswered += 1
        if row.sending == day:
            row.schedule(servers.load_settings(db, guild_id), now)
        else:  # an earlier day's post was found, and today's is still due
            row.due_at = now
        row.sending = row.trouble = None
        store.save(db, row)

    @writes
    def mark_failed(self, db: Connection, guild_id: int, trouble: Trouble) -> None:
        """Record why a post could not be sent. Retry the next day, unless its channel is gone."""
        row, settings = store.load(db, guild_id), servers.load_settings(db, guild_id)
        if trouble is Trouble.DELETED:
            settings = servers.change_settings(db, guild_id, {"daily_channel": None})
        row.sending, row.trouble = None, trouble
        row.schedule(settings, self._clock.now())
        store.save(db, row)

    @writes
    def remove_member(self, db: Connection, guild_id: int, user_id: int) -> None:
        servers.remove_members(db, guild_id, [user_id])

    @writes
    def without_members(
        self, db: Connection, guild_id: int, post: Post, leavers: Collection[int]
    ) -> Post:
        """Remove members who have left from the leaderboards, and rebuild the post."""
        servers.remove_members(db, guild_id, leavers)
        return self._post(db, guild_id, post.day, post.channel_id, bool(post.winners))

    async def on_channel_deleted(self, guild_id: int, channel_id: int) -> None:
        if (await self._database.read(servers.load_settings, guild_id)).daily_channel == channel_id:
            await self.mark_failed(guild_id, Trouble.DELETED)

    def _post(
        self, db: Connection, guild_id: int, day: date, channel_id: int, opens_month: bool
    ) -> Post:
        settings = servers.load_settings(db, guild_id)
        todays = store.result_groups(db, guild_id, day)
        return Post(
            day,
            channel_id,
            settings,
            store.streak(db, guild_id, day),
            _tabulate(store.result_groups(db, guild_id, day - ONE_DAY)),
            _tabulate(each for each in todays if each.solved_in or each.gave_up),
            _winners(db, guild_id, day.replace(day=1) - ONE_DAY) if opens_month else {},
        )


def _tabulate(groups: Iterable[ResultGroup]) -> list[PuzzleTable]:
    """Build a ranked table for each puzzle, the most played first."""
    ties, sizes = defaultdict(list), Counter[str]()
    for group in sorted(groups, key=_sort_key):
        status, solved_in = _sort_key(group)
        place = 1 + sizes[group.mode] if status is AttemptStatus.RANKED else None
        ties[group.mode].append(Tie(status, solved_in, place, group))
        sizes[group.mode] += group.size
    modes = sorted(ties, key=lambda mode: (-sizes[mode], mode))
    return [PuzzleTable(KINDS[mode], ties[mode]) for mode in modes]


def _sort_key(group: ResultGroup) -> tuple[AttemptStatus, int]:
    if group.solved_in is None:
        return AttemptStatus.GAVE_UP if group.gave_up else AttemptStatus.UNFINISHED, 0
    is_lucky = KINDS[group.mode].is_lucky(group.solved_in)
    return AttemptStatus.LUCKY if is_lucky else AttemptStatus.RANKED, group.solved_in


def _opens_month(row: PostRow, day: date) -> bool:
    return row.day is None or Period.MONTH.key(row.day) != Period.MONTH.key(day)


def _winners(db: Connection, guild_id: int, in_month: date) -> dict[str, Winners]:
    points = month_leaders(db, guild_id, in_month)
    scores = {DAILY: [(row["user_id"], row["points"]) for row in points]}
    for kind in stats.kinds_won(db, guild_id):
        scores[kind] = stats.leaders_by_wins(
            db, guild_id, kind, Period.MONTH.key(in_month), EVERYONE
        )
    winners = {}
    for kind, board in scores.items():
        if board:
            best = max(score for _user_id, score in board)
            tied = [user_id for user_id, score in board if score == best]
            winners[kind] = Winners(
                [(each, servers.find_name(db, guild_id, each)) for each in tied], best
            )
    return winners
