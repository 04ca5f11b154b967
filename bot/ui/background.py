"""Work that nobody is waiting on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.errors import StartupError
from bot.ui.sending.errors import UNDELIVERED

log = logging.getLogger(__name__)


@contextmanager
def unattended() -> Iterator[None]:
    """Log a failure in work that nobody is waiting on, so that it stops nothing else."""
    try:
        yield
    except UNDELIVERED as error:
        log.warning("Discord did not take a message: %r", error)
    except StartupError as error:  # the host's to mend, and its one line says how
        log.error("%s", error)
    except Exception:
        log.exception("A background job failed")


class BackgroundTasks:
    """Runs work that nobody waits for, each piece as a task of its own."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Callable[..., Awaitable[object]], *arguments: object) -> None:
        async def run() -> None:
            with unattended():
                await work(*arguments)

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def cancel_all(self) -> None:
        for task in self._tasks:
            task.cancel()
