"""The daily post: when one is owed, and what it says."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.core import names, server_settings, servers
from bot.core.request import Request
from bot.core.server_settings import ServerSettings, server_of
from bot.core.service import Resources, Service, reads, writes
from bot.core.zones import ONE_DAY, date_in
from bot.features.daily.attempts import leaders
from bot.features.daily.attempts.state import PuzzleKind
from bot.features.daily.post import store
from bot.features.daily.post.state import PuzzleTable, tabulate
from bot.features.daily.post.store import PostRow, Trouble
from bot.games import seasons
from bot.games import store as games
from bot.games.seasons import Period
from bot.games.stats import EVERYONE

DAILY = "daily"


class Winners(NamedTuple):
    people: Sequence[tuple[int, str | None]]
    """The id and the name of each."""
    score: int


@dataclass(frozen=True, slots=True)
class Post:
    day: date
    channel_id: int
    settings: ServerSettings
    streak: int
    yesterdays: Sequence[PuzzleTable]
    todays: Sequence[PuzzleTable]
    """Of the attempts that are over."""
    last_months: Mapping[str, Winners]
    """By kind of game, or `DAILY`. Empty unless this is the month's first post."""


class Owed(NamedTuple):
    post: Post
    in_doubt: date | None
    """The day of an earlier try that was cut short, and may have got through."""


class Posts(Service):
    def __init__(self, resources: Resources, kinds: Mapping[str, PuzzleKind[Any]]) -> None:
        super().__init__(resources)
        self._kinds = kinds

    @reads
    def tables(self, db: Connection, request: Request, day: date) -> list[PuzzleTable]:
        return tabulate(store.results(db, server_of(request), day), self._kinds)

    @writes
    def claim(self, db: Connection, guild_id: int) -> Owed | None:
        """Note that today's post is on its way. It stays due until its arrival is noted too."""
        row, settings = store.load(db, guild_id), server_settings.load(db, guild_id)
        now = self._clock.now()
        if row.due_at is None or now < row.due_at <= now + store.LONGEST_WAIT:
            return None
        played_at = games.last_active_in(db, guild_id)
        if played_at and row.posted_at and played_at >= row.posted_at:
            row.unanswered = 0
        owed, day = None, date_in(settings.zone, now)
        is_due = row.due_at <= now and row.day != day
        is_wanted = not row.is_quiet and not servers.has_left(db, guild_id)
        if settings.daily_channel and is_due and is_wanted:
            post = self._post(db, guild_id, day, settings.daily_channel, _opens_month(row, day))
            owed = Owed(post, in_doubt=row.sending)
            row.sending, row.unshown = day, row.unshown if row.sending else 0
        else:
            row.sending = None
            row.plan(settings, now)
        store.save(db, row)
        return owed

    @reads
    def outdated_by(self, db: Connection, user_id: int) -> list[int]:
        return store.outdated_by(db, user_id)

    @reads
    def latest(self, db: Connection, guild_id: int) -> tuple[PostRow, Post | None]:
        """A server's row, and its last post as it should now read, if that needs an edit."""
        row = store.load(db, guild_id)
        if not (row.unshown and row.day and row.channel_id):
            return row, None
        return row, self._post(db, guild_id, row.day, row.channel_id, row.opens_month)

    @writes
    def note_shown(self, db: Connection, shown: PostRow) -> None:
        """Note that a post was drawn from that row. It stays outdated if it has changed since."""
        row = store.load(db, shown.guild_id)
        if row == shown and not row.sending:
            row.unshown = 0
            store.save(db, row)

    @writes
    def note_sent(
        self, db: Connection, guild_id: int, day: date, channel_id: int, message_id: int
    ) -> None:
        row, now = store.load(db, guild_id), self._clock.now()
        row.opens_month = _opens_month(row, day)
        row.day, row.channel_id, row.message_id, row.posted_at = day, channel_id, message_id, now
        row.unanswered += 1
        if row.sending == day:
            row.plan(server_settings.load(db, guild_id), now)
        else:  # an earlier day's has turned up, and today's is still owed
            row.due_at = now
        row.sending = row.trouble = None
        store.save(db, row)

    @writes
    def note_trouble(self, db: Connection, guild_id: int, trouble: Trouble) -> None:
        """Note why a post could not be sent. A lost permission is tried again each day."""
        row, settings = store.load(db, guild_id), server_settings.load(db, guild_id)
        if trouble is Trouble.DELETED:
            settings = server_settings.change(db, guild_id, {"daily_channel": None})
        row.sending, row.trouble = None, trouble
        row.plan(settings, self._clock.now())
        store.save(db, row)

    @writes
    def note_leaver(self, db: Connection, guild_id: int, user_id: int) -> None:
        servers.remove_members(db, guild_id, [user_id])

    @writes
    def without(self, db: Connection, guild_id: int, post: Post, leavers: Collection[int]) -> Post:
        """Take people who have left off a server's boards, and make its post again."""
        servers.remove_members(db, guild_id, leavers)
        return self._post(db, guild_id, post.day, post.channel_id, bool(post.last_months))

    async def note_channel_closed(self, guild_id: int, channel_id: int) -> None:
        if (await self._database.read(server_settings.load, guild_id)).daily_channel == channel_id:
            await self.note_trouble(guild_id, Trouble.DELETED)

    def _post(
        self, db: Connection, guild_id: int, day: date, channel_id: int, opens_month: bool
    ) -> Post:
        settings, todays = server_settings.load(db, guild_id), store.results(db, guild_id, day)
        return Post(
            day,
            channel_id,
            settings,
            store.streak(db, guild_id, day),
            tabulate(store.results(db, guild_id, day - ONE_DAY), self._kinds),
            tabulate((each for each in todays if each.solved_in or each.has_given_up), self._kinds),
            _winners(db, guild_id, day.replace(day=1) - ONE_DAY) if opens_month else {},
        )


def _opens_month(row: PostRow, day: date) -> bool:
    return row.day is None or Period.MONTH.key(row.day) != Period.MONTH.key(day)


def _winners(db: Connection, guild_id: int, in_month: date) -> dict[str, Winners]:
    points = leaders.of_month(db, guild_id, in_month)
    scores = {DAILY: [(row["user_id"], row["points"]) for row in points]}
    for kind in seasons.kinds_won(db, guild_id):
        scores[kind] = seasons.leaders(db, guild_id, kind, Period.MONTH.key(in_month), EVERYONE)
    winners = {}
    for kind, board in scores.items():
        if board:
            best = max(score for _user_id, score in board)
            tied = [user_id for user_id, score in board if score == best]
            winners[kind] = Winners([(each, names.find(db, guild_id, each)) for each in tied], best)
    return winners
