"""The daily post: when one is owed, and what it says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import names, server_settings, servers
from bot.core.server_settings import ServerSettings
from bot.core.service import Service, reads, writes
from bot.core.zones import ONE_DAY, date_in
from bot.features.daily import post_store, records, store
from bot.features.daily.post_store import RETRY_AFTER, PostRow, Trouble
from bot.features.daily.store import Result
from bot.games import seasons
from bot.games import store as games
from bot.games.seasons import Period

DAILY = "daily"
_MOST_TIED = 3


class Winners(NamedTuple):
    people: Sequence[tuple[int, str | None]]
    """Ids and names."""
    score: int


@dataclass(frozen=True, slots=True)
class Post:
    day: date
    channel_id: int
    settings: ServerSettings
    streak: int
    yesterdays: Sequence[Result]
    todays: Sequence[Result]
    last_months: Mapping[str, Winners]
    """By kind of game, or `DAILY`. Empty unless this is the month's first post."""


class Owed(NamedTuple):
    post: Post
    in_doubt: date | None
    """The day of an earlier try that was cut short, and may have got through."""


class Posts(Service):
    @reads
    def due(self, db: Connection) -> list[int]:
        return post_store.due(db, "due_at", self._clock())

    @reads
    def stale(self, db: Connection, user_id: int | None = None) -> list[int]:
        """The posts that someone has just outdated, or else all that are owed another try."""
        if user_id:
            return post_store.stale_for(db, user_id)
        return post_store.due(db, "refresh_at", self._clock())

    @reads
    def next_due(self, db: Connection) -> datetime | None:
        return post_store.next_due(db)

    @writes
    def resume(self, db: Connection) -> None:
        post_store.resume(db)

    @writes
    def claim(self, db: Connection, guild_id: int) -> Owed | None:
        """Note that today's is on its way. It falls due again unless its arrival is noted too."""
        row, settings, now = (
            post_store.load(db, guild_id),
            server_settings.load(db, guild_id),
            self._clock(),
        )
        if row.due_at is None or row.due_at > now:
            return None
        played_at = games.last_active_in(db, guild_id)
        if played_at and row.posted_at and played_at >= row.posted_at:
            row.unanswered = 0
        owed, day = None, date_in(settings.zone, now)
        if settings.daily_channel and not (
            row.is_quiet or row.day == day or servers.has_left(db, guild_id)
        ):
            post = _post(db, guild_id, day, settings.daily_channel, _opens_month(row, day))
            owed, row.sending, row.due_at = Owed(post, row.sending), day, now + RETRY_AFTER
        else:
            row.plan(settings, now)
        post_store.save(db, row)
        return owed

    @writes
    def note_sent(
        self, db: Connection, guild_id: int, day: date, channel_id: int, message_id: int
    ) -> None:
        row, now = post_store.load(db, guild_id), self._clock()
        row.opens_month = _opens_month(row, day)
        row.day, row.channel_id, row.message_id, row.posted_at = day, channel_id, message_id, now
        row.unanswered += 1
        if row.sending == day:
            row.plan(server_settings.load(db, guild_id), now)
        else:  # an earlier day's has turned up, and today's is still owed
            row.due_at = now
        row.sending = row.trouble = None
        post_store.save(db, row)

    @writes
    def note_trouble(self, db: Connection, guild_id: int, trouble: Trouble) -> None:
        """A permission may come back, so that is tried again each day. A channel can't."""
        row, settings = post_store.load(db, guild_id), server_settings.load(db, guild_id)
        if trouble is Trouble.DELETED:
            settings = server_settings.change(db, guild_id, {"daily_channel": None})
        row.sending, row.trouble = None, trouble
        row.plan(settings, self._clock())
        post_store.save(db, row)

    @writes
    def note_leaver(self, db: Connection, guild_id: int, user_id: int) -> None:
        servers.remove_members(db, guild_id, [user_id])

    async def note_channel_deleted(self, guild_id: int, channel_id: int) -> None:
        if (await self._database.read(server_settings.load, guild_id)).daily_channel == channel_id:
            await self.note_trouble(guild_id, Trouble.DELETED)

    @writes
    def claim_refresh(self, db: Connection, guild_id: int) -> tuple[PostRow, Post | None]:
        """The latest post as it should now read. It stays stale until `note_refreshed`."""
        row = post_store.load(db, guild_id)
        row.refresh_at = self._clock() + RETRY_AFTER
        post_store.save(db, row)
        if not (row.day and row.channel_id):
            return row, None
        return row, _post(db, guild_id, row.day, row.channel_id, row.opens_month)

    @writes
    def note_refreshed(self, db: Connection, claimed: PostRow) -> None:
        row = post_store.load(db, claimed.guild_id)
        if row == claimed and not row.sending:  # or somebody has finished meanwhile
            row.refresh_at = None
            post_store.save(db, row)


def _opens_month(row: PostRow, day: date) -> bool:
    return row.day is None or Period.MONTH.key(row.day) != Period.MONTH.key(day)


def _post(db: Connection, guild_id: int, day: date, channel_id: int, opens_month: bool) -> Post:
    return Post(
        day,
        channel_id,
        server_settings.load(db, guild_id),
        post_store.streak(db, guild_id, day),
        store.results(db, guild_id, day - ONE_DAY),
        store.results(db, guild_id, day),
        _winners(db, guild_id, day.replace(day=1) - ONE_DAY) if opens_month else {},
    )


def _winners(db: Connection, guild_id: int, in_month: date) -> dict[str, Winners]:
    month = Period.MONTH.key(in_month)
    leaders = records.month_leaders(db, guild_id, in_month, _MOST_TIED)
    boards = {DAILY: [(user_id, score.points) for user_id, score in leaders]}
    for kind in seasons.kinds_won(db, guild_id):
        wins = seasons.leaders(db, guild_id, kind, month, _MOST_TIED)
        boards[kind] = [(user_id, score.wins) for user_id, score in wins]
    return {
        kind: Winners(
            [
                (user, names.find(db, guild_id, user))
                for user, score in board
                if score == board[0][1]
            ],
            board[0][1],
        )
        for kind, board in boards.items()
        if board
    }
