"""Edits to a message that many people change at once."""

import asyncio
from collections.abc import Awaitable, Callable

from cachetools import TTLCache
from discord.app_commands import Cooldown

from bot.core.clock import Clock

SPACING = 2
"""Seconds. Discord allows three edits in six to a message that is over an hour old."""


class MergedEdits:
    """Makes one edit at a time to each message, and one for all the changes that come meanwhile."""

    def __init__(self, clock: Clock, edit: Callable[[int], Awaitable[None]]) -> None:
        """`edit` is given a key, such as a game's id, and shows whatever is then the latest."""
        self._clock = clock
        self._edit = edit
        self._has_changed: dict[int, bool] = {}
        """For each key whose edits are under way."""
        self._cooldowns = TTLCache[int, Cooldown](maxsize=10_000, ttl=60, timer=clock.steady)

    async def request(self, key: int) -> None:
        is_under_way = key in self._has_changed
        self._has_changed[key] = True
        if is_under_way:
            return
        try:
            while self._has_changed[key]:
                cooldown = self._cooldowns[key] = self._cooldowns.get(key) or Cooldown(1, SPACING)
                while wait := cooldown.update_rate_limit(self._clock.steady()):  # noqa: ASYNC110
                    await asyncio.sleep(wait)
                self._has_changed[key] = False
                await self._edit(key)
        finally:
            del self._has_changed[key]
