"""Threads for the slow work, so that none of it runs on the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Pool:
    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._jobs: set[asyncio.Future[Any]] = set()

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        loop = asyncio.get_running_loop()
        job = loop.run_in_executor(self._executor, partial(work, *args, **kwargs))
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return await job

    def close(self) -> None:
        """Cancel whoever is waiting for a result."""
        for job in self._jobs:
            job.cancel()
        self._executor.shutdown(wait=False, cancel_futures=True)


class Workers:
    """A pool for each kind of work, so that a long search never delays a picture or a solve."""

    def __init__(self, search_threads: int) -> None:
        self.drawing = Pool("drawing", 2)
        self.solving = Pool("solving", 2)
        self.searching = Pool("searching", search_threads)

    def close(self) -> None:
        for pool in (self.drawing, self.solving, self.searching):
            pool.close()
