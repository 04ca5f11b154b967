"""What becomes of games and servers that the bot can no longer reach."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from sqlite3 import Connection
from typing import Literal

from bot.core import servers
from bot.core.service import Resources, Service, reads, writes
from bot.games import store
from bot.games.registry import GameRegistry
from bot.games.rows import Ending

SERVER_DATA_LIFE = timedelta(days=30)


class Retention(Service):
    def __init__(self, resources: Resources, registry: GameRegistry) -> None:
        super().__init__(resources)
        self._registry = registry

    async def run_if_due(self) -> None:
        while await self._database.write(servers.erase_some, self._clock() - SERVER_DATA_LIFE):
            pass

    @reads
    def next_due(self, db: Connection) -> datetime | None:
        departure = servers.earliest_departure(db)
        return departure + SERVER_DATA_LIFE if departure else None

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
        for row in store.running_in(db, place, its_id):
            self._registry.service_of(row).end(db, row, Ending.STOPPED, counts=False)
            store.give_up_on_message(db, row.id)
