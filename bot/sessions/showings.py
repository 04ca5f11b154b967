"""Which message shows each game, and at which revision."""

import asyncio

from bot.sessions.service import Resources, Service
from bot.store import games
from bot.store.records import Showing


class Showings(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._unsaved: dict[int, Showing] = {}
        self._next_save: asyncio.Task[None] | None = None

    async def behind(self) -> list[int]:
        """The games that are owed a move or a fresh message."""
        return await games.behind(self._database.reader)

    async def note(self, game_id: int, new: Showing) -> Showing | None:
        """Remember where a game is shown, and return the message that is now out of date.

        Replies can overtake each other, so that may be the new message itself.
        """
        old = await games.showing(self._database.reader, game_id)
        is_another = old is not None and old.message_id != new.message_id
        if old and is_another and old.revision > new.revision:
            return new
        self._unsaved[game_id] = new
        if self._next_save is None or self._next_save.done():
            self._next_save = asyncio.create_task(self._save())
        await asyncio.shield(self._next_save)
        return old if is_another else None

    async def give_up(self, game_id: int) -> None:
        async with self._database.writing() as db:
            await games.give_up_showing(db, game_id)

    async def _save(self) -> None:
        """One turn at the database serves all who come while it waits, so a queue drains."""
        async with self._database.writing() as db:
            showings, self._unsaved, self._next_save = self._unsaved, {}, None
            await games.show(db, showings)
