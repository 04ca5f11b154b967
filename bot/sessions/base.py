"""What the sessions of every game have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import ClassVar, TypeAlias

from aiosqlite import Connection

from bot.store import games
from bot.store.database import Database
from bot.store.games import Kind, Record, Showing
from bot.workers import Workers
from engine.errors import Refusal

Clock: TypeAlias = Callable[[], datetime]


@dataclass(frozen=True, slots=True)
class Request:
    """Who is asking, and where."""

    user_id: int
    channel_id: int
    guild_id: int | None
    is_moderator: bool = False


class Stale(Refusal):
    """A button from a message that its game has left behind."""


class Sessions:
    kind: ClassVar[Kind]
    idle_after: ClassVar[timedelta]
    """How long a game must lie untouched before anyone may end it."""
    how_to_start: ClassVar[str]

    def __init__(self, database: Database, workers: Workers, clock: Clock) -> None:
        self._database = database
        self._workers = workers
        self._clock = clock

    async def is_running(self, request: Request) -> bool:
        async with self._database.reading() as db:
            return await games.running(db, request.channel_id, self.kind) is not None

    async def note_message(self, game_id: int, message_id: int, revision: int) -> Showing | None:
        """Remember where a game is shown, and return the message that is now out of date."""
        async with self._database.writing() as db:
            return await games.show(db, game_id, Showing(message_id, revision))

    async def _running(
        self, db: Connection, request: Request, game_id: int | None = None
    ) -> Record:
        """The channel's game. A button names its own, and must not reach a later one."""
        record = await games.running(db, request.channel_id, self.kind)
        if game_id is not None and (record is None or record.id != game_id):
            raise Stale("That game is over.")
        if record is None:
            raise Refusal(self.how_to_start)
        return record

    def _may_end(self, request: Request, record: Record) -> bool:
        is_idle = self._clock() >= record.active_at + self.idle_after
        return request.user_id == record.started_by or request.is_moderator or is_idle

    def _check_may_end(self, request: Request, record: Record) -> None:
        if not self._may_end(request, record):
            idle_at = round((record.active_at + self.idle_after).timestamp())
            raise Refusal(
                f"<@{record.started_by}> started the game that is running here, so only they or "
                f"a moderator can end it. If nobody plays on, anyone can <t:{idle_at}:R>."
            )
