"""Giving people their data, and forgetting them. docs/privacy.md must stay true to this."""

from typing import Any

from bot.sessions.hall import Hall
from bot.sessions.service import Resources, Service
from bot.store import dailies, people
from bot.store.dailies import Day
from bot.store.records import Record
from engine.bulls.codes import Mode


class Privacy(Service):
    def __init__(self, resources: Resources, hall: Hall) -> None:
        super().__init__(resources)
        self._hall = hall

    async def export(self, user_id: int) -> dict[str, Any]:
        return await people.export(self._database.reader, user_id)

    async def forget(self, user_id: int) -> list[Record]:
        """Erase someone, and return the games that they have just left."""
        async with self._database.writing() as db:
            left = await self._hall.withdraw(db, user_id)
            for mode in Mode:
                today = Day(self._clock().date(), mode)
                if await dailies.guesses(db, user_id, today):
                    await dailies.leave_mark(db, user_id, today)
            await people.erase(db, user_id)
        await self._database.scrub()
        return left
