"""Games' deadlines, reminders and notifications, and the time that outages add to them."""

from collections.abc import AsyncIterator
from datetime import datetime, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.service import Resources, Service, reads, writes
from bot.games import store, timers
from bot.games.registry import GameRegistry
from bot.games.rows import GameRow
from bot.games.state import GameState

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

    async def with_deadlines_shown(self, within: timedelta | None) -> AsyncIterator[GameRow]:
        """The running games whose message tells their deadline."""
        before = self._clock() + within if within else None
        for game_id in await self._database.read(timers.with_seats, before):
            if row := await self._database.read(store.find, game_id):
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
        row, now = store.find(db, game_id), self._clock()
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

    @reads
    def next_due(self, db: Connection) -> datetime | None:
        alarm = timers.next_alarm(db)
        return min(alarm, self._clock() + _HEARTBEAT) if alarm else None
