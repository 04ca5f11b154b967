"""What falls due with time: deadlines, reminders, and data that has had its day."""

from collections.abc import AsyncIterator, Iterable
from datetime import datetime, timedelta
from sqlite3 import Connection
from typing import Literal, NamedTuple

from bot.core import servers
from bot.core.service import Resources, Service, reads, writes
from bot.features.daily import store as dailies
from bot.features.daily.service import next_midnight
from bot.features.solver import store as riddles
from bot.features.solver.service import SESSION_LIFE
from bot.games import store as games
from bot.games import timers
from bot.games.registry import GameRegistry
from bot.games.rows import Ending, GameRow
from bot.games.service import GameState

SERVER_DATA_LIFE = timedelta(days=30)

_HEARTBEAT = timedelta(hours=1)
"""While any game runs. A crash is taken to date from the last beat, which favours the players."""
_NEGLIGIBLE = timedelta(seconds=10)
"""Downtime that is not worth rewriting every running game for."""
_ALARMS_IN_A_ROUND = 50


class Call(NamedTuple):
    state: GameState
    is_reminder: bool


class Deadlines(Service):
    def __init__(self, resources: Resources, registry: GameRegistry) -> None:
        super().__init__(resources)
        self._registry = registry

    @writes
    def make_up_for_downtime(self, db: Connection, since: datetime | None = None) -> timedelta:
        """Add the time since then to every deadline: by default, since the bot was last up."""
        now = self._clock()
        since = since or timers.last_alive(db) or now
        if now - since <= _NEGLIGIBLE:
            return timedelta()
        timers.postpone_all(db, since, now)
        timers.note_alive(db, now)
        return now - since

    async def with_deadlines_shown(self) -> AsyncIterator[GameRow]:
        """The running games whose message tells their deadline."""
        for game_id in await self._database.read(timers.with_seats):
            if row := await self._database.read(games.find, game_id):
                yield row

    @writes
    def note_alive(self, db: Connection) -> None:
        timers.note_alive(db, self._clock())

    @reads
    def due(self, db: Connection) -> list[int]:
        return timers.due(db, self._clock(), _ALARMS_IN_A_ROUND)

    @writes
    def ring(self, db: Connection, game_id: int) -> Call | None:
        """Time a game out, or use up its notification or reminder and return that to be sent."""
        row, now = games.find(db, game_id), self._clock()
        if row is None or row.ending or now < min(filter(None, row.timer)):
            return None  # it has moved on since it fell due
        if now < row.timer.deadline:
            is_reminder = bool(row.timer.remind_at and now >= row.timer.remind_at)
            if is_reminder:
                timers.clear_reminder(db, game_id)
            else:
                timers.clear_notification(db, game_id, row.revision)
            state = self._registry.read(row)
            return None if state.bot_to_move else Call(state, is_reminder)
        self._registry.service_of(row).time_out(db, self._registry.read(row))
        return None

    async def sweep(self) -> None:
        now, write = self._clock(), self._database.write
        await write(riddles.delete_idle, now - SESSION_LIFE)
        await write(dailies.delete_marks_before, now.date())
        while await write(servers.erase_some, now - SERVER_DATA_LIFE):
            pass

    @reads
    def next_round(self, db: Connection) -> datetime:
        now = self._clock()
        moments = [next_midnight(now)]
        if alarm := timers.next_alarm(db):
            moments += [alarm, now + _HEARTBEAT]
        if departure := servers.earliest_departure(db):
            moments.append(departure + SERVER_DATA_LIFE)
        if riddle := riddles.oldest(db):
            moments.append(riddle + SESSION_LIFE)
        return min(moments)

    @writes
    def note_servers(self, db: Connection, present: Iterable[int], *, is_all: bool = False) -> None:
        """Note servers that the bot is in. If that is all of them, it has left any other."""
        present = list(present)
        servers.note_present(db, present)
        for guild_id in servers.missing_from(db, present) if is_all else ():
            self._leave(db, guild_id)

    @writes
    def note_server_left(self, db: Connection, guild_id: int) -> None:
        self._leave(db, guild_id)

    @writes
    def note_channel_deleted(self, db: Connection, channel_id: int) -> None:
        self._void(db, "channel", channel_id)

    def _leave(self, db: Connection, guild_id: int) -> None:
        servers.note_left(db, guild_id, self._clock())
        self._void(db, "guild", guild_id)

    def _void(self, db: Connection, place: Literal["channel", "guild"], its_id: int) -> None:
        """End games that nobody can reach any more, before a deadline makes a loser."""
        for row in games.running_in(db, place, its_id):
            games.end(db, row.id, Ending.STOPPED, self._clock())
            games.give_up_on_message(db, row.id)
