"""Thread pools for slow work, so that none of it runs on the event loop."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, ParamSpec, TypeVar

from bot.core.locks import KeyedLocks
from bot.core.process import lower_priority

announce_delay: ContextVar[Callable[[], Awaitable[None]]] = ContextVar("announce_delay")
"""Tells the current user that their request is waiting for compilation."""


class Kernels:
    """A group of Numba functions that are compiled together, and can be awaited until they are."""

    def __init__(self) -> None:
        self.is_ready = asyncio.Event()
        self.is_ready.set()

    async def wait(self) -> None:
        if self.is_ready.is_set():
            return
        if announce := announce_delay.get(None):
            await announce()
        await self.is_ready.wait()


P = ParamSpec("P")
T = TypeVar("T")

_QUEUE_AT_FULL_EFFORT = 3
"""How many live jobs each thread can have, running or queued, before effort is reduced."""


class Pool:
    """Threads for one kind of work, which waits until the kernels that it `needs` are ready."""

    def __init__(
        self, name: str, threads: int, needs: Kernels | None = None, *, can_wait: bool = False
    ) -> None:
        self._needs = needs or Kernels()
        self._executor = ThreadPoolExecutor(threads, name, lower_priority if can_wait else None)
        self._jobs: set[asyncio.Future[Any]] = set()
        self._is_closed = False

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        await self._needs.wait()
        if self._is_closed:
            raise asyncio.CancelledError
        in_context = partial(copy_context().run, work, *args, **kwargs)  # for the language
        job = asyncio.get_running_loop().run_in_executor(self._executor, in_context)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return await job

    def close(self) -> None:
        """Cancel pending jobs, and any that are submitted later."""
        self._is_closed = True
        for job in self._jobs:
            job.cancel()
        self._executor.shutdown(wait=False, cancel_futures=True)


class SharedPool(Pool):
    """Serves users round-robin, and reduces each job's effort while the queue is long."""

    def __init__(self, name: str, threads: int, needs: Kernels) -> None:
        super().__init__(name, threads, needs, can_wait=True)
        self._room = _QUEUE_AT_FULL_EFFORT * threads
        self._threads = asyncio.Semaphore(threads)
        self._people = KeyedLocks()
        self._live = 0

    @asynccontextmanager
    async def turn(self, user_id: int, *, is_live: bool = True) -> AsyncIterator[float]:
        """Wait for a thread, and yield the fraction of its usual effort that the job may spend.

        A user has one job in the queue at a time, however many games they are playing.
        """
        await self._needs.wait()  # before queueing, or this wait would reduce the effort
        async with self._people[user_id]:
            self._live += is_live
            try:
                async with self._threads:
                    yield self._room / max(self._live, self._room)
            finally:
                self._live -= is_live


class Workers:
    """A pool for each kind of work, so that a long job never delays a picture or a guess."""

    def __init__(self, search_threads: int) -> None:
        self.solver_kernels = Kernels()
        self.search_kernels = Kernels()
        self.drawing = Pool("drawing", 2)
        self.solving = Pool("solving", 2, self.solver_kernels)
        self.moving = Pool("moving", 2, self.search_kernels)
        """For the levels whose searches take milliseconds."""
        self.searching = SharedPool("searching", search_threads, self.search_kernels)
        self.long_running = Pool("chores", 1, self.solver_kernels, can_wait=True)
        """For whatever else takes seconds: replays, reviews, exports, comparisons."""
        self.backing_up = Pool("backup", 1, can_wait=True)

    def cancel_long_jobs(self) -> None:
        self.searching.close()
        self.long_running.close()
        self.backing_up.close()

    def close(self) -> None:
        self.cancel_long_jobs()
        self.drawing.close()
        self.solving.close()
        self.moving.close()
