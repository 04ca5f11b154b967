"""Notices that the bot is falling behind, in time to do something about it."""

import asyncio
from collections.abc import Callable
from itertools import takewhile

from bot.core.clock import Clock

PATIENCE = 0.6
"""Seconds. Well short of Discord's three, since later arrivals wait longer."""
MOST_KEPT_WAITING = 30
"""More than a few people's slow requests could account for."""


class Overload:
    """Counts those kept waiting, since how long a queue is too long depends on the machine."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._arrivals: dict[asyncio.Task[object], tuple[float, Callable[[], bool]]] = {}

    def add(self, is_acknowledged: Callable[[], bool]) -> None:
        """Watch an interaction, until the task that is handling it ends."""
        task = asyncio.current_task()
        assert task is not None
        self._arrivals[task] = (self._clock.steady(), is_acknowledged)
        task.add_done_callback(self._arrivals.pop)

    def is_overdue(self) -> bool:
        cutoff = self._clock.steady() - PATIENCE
        oldest = takewhile(lambda arrival: arrival[0] <= cutoff, self._arrivals.values())
        return sum(not is_acknowledged() for _, is_acknowledged in oldest) > MOST_KEPT_WAITING
