"""Holds back the work that needs a compiled kernel, while a first start is compiling it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import TypeAlias

announce_delay: ContextVar[Callable[[], Awaitable[None]]] = ContextVar("announce_delay")
"""Tells whoever is being served why they must wait."""

Waiter: TypeAlias = Callable[[Awaitable[object]], Awaitable[object]]


class Kernels:
    """A group of kernels that are compiled together."""

    def __init__(self) -> None:
        self.is_ready = asyncio.Event()
        self.is_ready.set()
        self.waiter: Waiter = lambda waiting: waiting
        """The demo's simulator has to be told which waits are for something outside it."""

    async def wait(self) -> None:
        if self.is_ready.is_set():
            return
        if announce := announce_delay.get(None):
            await announce()
        await self.waiter(self.is_ready.wait())
