"""What falls due with time: deadlines, reminders, and data that has had its day."""

from collections.abc import AsyncIterator, Iterable
from datetime import datetime, timedelta
from typing import Literal

from aiosqlite import Connection

from bot.sessions.base import State
from bot.sessions.daily import next_midnight
from bot.sessions.hall import Hall
from bot.sessions.riddles import RIDDLE_LIFE
from bot.sessions.service import Resources, Service
from bot.store import dailies, games, riddles, servers, timers
from bot.store.records import Ending, Record

SERVER_DATA_LIFE = timedelta(days=30)

_HEARTBEAT = timedelta(hours=1)
"""While any game runs. A crash is taken to date from the last beat, which favours the players."""
_ALARMS_IN_A_ROUND = 50


class Upkeep(Service):
    def __init__(self, resources: Resources, hall: Hall) -> None:
        super().__init__(resources)
        self._hall = hall

    async def make_up_for_downtime(self, since: datetime | None = None) -> timedelta:
        """Add the time since then to every deadline: by default, since the bot was last up."""
        async with self._database.writing() as db:
            now = self._clock()
            since = since or await timers.last_alive(db) or now
            await timers.postpone_all(db, since, now)
            await timers.note_alive(db, now)
        return now - since

    async def showing_deadlines(self) -> AsyncIterator[Record]:
        """The running games whose message tells their deadline."""
        for game_id in await timers.with_seats(self._database.reader):
            if record := await games.find(self._database.reader, game_id):
                yield record

    async def note_alive(self) -> None:
        async with self._database.writing() as db:
            await timers.note_alive(db, self._clock())

    async def due(self) -> list[int]:
        return await timers.due(self._database.reader, self._clock(), _ALARMS_IN_A_ROUND)

    async def ring(self, game_id: int) -> State | None:
        """Time a game out, or use up its reminder and return it for someone to be reminded."""
        async with self._database.writing() as db:
            record, now = await games.find(db, game_id), self._clock()
            if record is None or record.ending or now < min(filter(None, record.timer)):
                return None  # it has moved on since it fell due
            if now < record.timer.deadline:
                await timers.clear_reminder(db, game_id)
                state = self._hall.read(record)
                return None if state.bot_to_move else state
            await self._hall.sessions_of(record).time_out(db, self._hall.read(record))
            return None

    async def sweep(self) -> None:
        now = self._clock()
        async with self._database.writing() as db:
            await riddles.delete_idle(db, now - RIDDLE_LIFE)
            await dailies.delete_marks_before(db, now.date())
        while await self._erase_some_of_a_server():
            pass

    async def next_round(self) -> datetime:
        db, now = self._database.reader, self._clock()
        moments = [next_midnight(now)]
        if alarm := await timers.next_alarm(db):
            moments += [alarm, now + _HEARTBEAT]
        if departure := await servers.earliest_departure(db):
            moments.append(departure + SERVER_DATA_LIFE)
        if riddle := await riddles.oldest(db):
            moments.append(riddle + RIDDLE_LIFE)
        return min(moments)

    async def note_servers(self, present: Iterable[int], *, is_all: bool = False) -> None:
        """Note servers that the bot is in. If that is all of them, it has left any other."""
        present = list(present)
        async with self._database.writing() as db:
            await servers.note_present(db, present)
            for guild_id in await servers.missing_from(db, present) if is_all else ():
                await self._leave(db, guild_id)

    async def note_server_left(self, guild_id: int) -> None:
        async with self._database.writing() as db:
            await self._leave(db, guild_id)

    async def note_channel_deleted(self, channel_id: int) -> None:
        async with self._database.writing() as db:
            await self._void(db, "channel", channel_id)

    async def _leave(self, db: Connection, guild_id: int) -> None:
        await servers.note_left(db, guild_id, self._clock())
        await self._void(db, "guild", guild_id)

    async def _void(self, db: Connection, place: Literal["channel", "guild"], its_id: int) -> None:
        """End games that nobody can reach any more, before a deadline makes a loser."""
        for record in await games.running_in(db, place, its_id):
            await games.end(db, record.id, Ending.STOPPED, self._clock())
            await games.give_up_showing(db, record.id)

    async def _erase_some_of_a_server(self) -> bool:
        async with self._database.writing() as db:
            return await servers.erase_some(db, self._clock() - SERVER_DATA_LIFE)
