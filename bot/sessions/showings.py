"""Which message shows each game, and at which revision."""

from bot.sessions.service import Service
from bot.store import games
from bot.store.records import Showing


class Showings(Service):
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
        await self._database.write_in_batch(games.show, (game_id, new))
        return old if is_another else None

    async def give_up(self, game_id: int) -> None:
        async with self._database.writing() as db:
            await games.give_up_showing(db, game_id)
