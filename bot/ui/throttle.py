"""Spaces out the edits to a message that many people change at once."""

import asyncio
from datetime import timedelta
from time import monotonic

from bot.core.expiring import Expiring
from bot.core.service import Clock

SPACING = 1.7
"""Seconds. With one to spare after a lull, that makes four in the five that a channel allows."""


class Throttle:
    def __init__(self, clock: Clock) -> None:
        self._free_at: Expiring[int, float] = Expiring(timedelta(minutes=1), clock)
        self._waiting: set[int] = set()

    async def take_turn(self, key: int) -> bool:
        """Wait until an edit may go. False means that one already waiting will show this too."""
        if key in self._waiting:
            return False
        now = monotonic()
        free_at = max(now, self._free_at.get(key) or now)
        self._free_at.set(key, free_at + SPACING)
        if (wait := free_at - SPACING - now) > 0:
            self._waiting.add(key)
            try:
                await asyncio.sleep(wait)
            finally:
                self._waiting.remove(key)
        return True
