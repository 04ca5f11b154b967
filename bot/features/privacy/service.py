"""Giving people their data, and forgetting them. docs/privacy.md must stay true to this."""

from datetime import date
from sqlite3 import Connection
from typing import Any

from bot.core.service import Resources, Service, reads, writes
from bot.core.zones import LAST_ZONE, date_in
from bot.features.daily import post_store
from bot.features.daily import store as dailies
from bot.features.privacy import store
from bot.games.registry import GameRegistry
from bot.games.rows import GameRow


class PrivacyService(Service):
    def __init__(self, resources: Resources, registry: GameRegistry) -> None:
        super().__init__(resources)
        self._registry = registry

    @reads
    def export(self, db: Connection, user_id: int) -> dict[str, Any]:
        return store.export(db, user_id, self._registry)

    async def forget(self, user_id: int) -> list[GameRow]:
        """Erase someone, and return the games that they have just left."""
        left = await self._erase(user_id)
        self._languages.note(user_id, None)
        await self._database.scrub()
        return left

    @writes
    def _erase(self, db: Connection, user_id: int) -> list[GameRow]:
        left = self._registry.withdraw(db, user_id)
        now = self._clock()
        for puzzle in dailies.tried_since(db, user_id, date_in(LAST_ZONE, now)):
            dailies.leave_mark(db, user_id, puzzle)
        post_store.mark_stale(db, user_id, date.min, now)
        store.erase(db, user_id)
        return left
