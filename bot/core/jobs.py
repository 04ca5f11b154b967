"""Work that falls due with time, other than a game's own deadline."""

from datetime import datetime
from typing import Protocol


class Job(Protocol):
    async def run_if_due(self) -> None:
        """Called on every round of the scheduler, which may be sooner than was asked."""

    async def next_due(self) -> datetime | None: ...
