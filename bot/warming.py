"""Loads the compiled kernels before anyone is waiting, or on a first start has them compiled.

Compiling holds the GIL for seconds on end, so it is left to another process, which fills Numba's
cache: `python -m bot.warming`. Meanwhile the bot serves whatever needs no kernel.
"""

import asyncio
import gc
import logging
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from threading import Thread

from numba.core import event

from bot.core.cpu import give_way
from bot.core.kernels import Kernels
from bot.core.workers import Workers
from engine.bulls import solver
from engine.checkers import search
from engine.checkers.rules import Position
from render.checkers.board import board_png
from render.checkers.scene import Scene

log = logging.getLogger("bot.warming")

_COMPILING = "Compiling the game engines. This takes up to a minute, and only once."


@cache
def _small_kernels() -> None:
    board_png(Scene(Position.start()))
    solver.warm_up()


@cache
def _search_kernels() -> None:
    search.warm_up()


_STAGES = (_small_kernels, _search_kernels)


def warm_up() -> None:
    """Load every kernel, compiling here and now any that is not in the cache."""
    announce = cache(lambda: log.info(_COMPILING))
    with event.install_listener("numba:compile", _OnCompile(announce)):
        for stage in _STAGES:
            stage()


class Warmer:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._compiler: subprocess.Popen[bytes] | None = None

    async def start(self) -> None:
        """Return once the kernels are loaded, or at once if they must first be compiled."""
        if await self._workers.solving.run(_load_from_cache):
            return
        log.info("%s Guessing works meanwhile.", _COMPILING)
        groups = (self._workers.small_kernels, self._workers.search_kernels)
        for kernels in groups:
            kernels.is_ready.clear()
        with ThreadPoolExecutor(1, initializer=give_way) as polite:  # a child inherits that
            self._compiler = polite.submit(_start_compiler).result()
        arguments = (self._compiler, groups, asyncio.get_running_loop())
        Thread(target=_load_as_compiled, args=arguments, name="warming", daemon=True).start()

    def stop(self) -> None:
        if self._compiler:
            self._compiler.kill()
            self._compiler.wait()


class _NotCached(BaseException):
    """Not an `Exception`, which Numba would take for a failure to compile, and remember."""


class _OnCompile(event.Listener):
    """Numba reports real compilations only, not loads from its cache."""

    def __init__(self, react: Callable[[], None]) -> None:
        self._react = react

    def on_start(self, _: event.Event) -> None:
        self._react()

    def on_end(self, _: event.Event) -> None:
        pass


def _load_from_cache() -> bool:
    def refuse() -> None:
        raise _NotCached

    with suppress(_NotCached), event.install_listener("numba:compile", _OnCompile(refuse)):
        for stage in _STAGES:
            stage()
        return True
    return False


def _start_compiler() -> "subprocess.Popen[bytes]":
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen(
        [sys.executable, "-m", "bot.warming"],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    )


def _load_as_compiled(
    compiler: "subprocess.Popen[bytes]",
    groups: tuple[Kernels, ...],
    loop: asyncio.AbstractEventLoop,
) -> None:
    assert compiler.stdout is not None
    for stage, kernels in zip(_STAGES, groups, strict=True):
        compiler.stdout.readline()
        if loop.is_closed():
            return
        try:
            stage()  # if the compiler died, this does its work, only with stalls
        finally:
            loop.call_soon_threadsafe(kernels.is_ready.set)
    gc.freeze()  # or each full collection would stall on all of Numba's objects
    log.info("The game engines are compiled.")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        for each_stage in _STAGES:
            each_stage()
            print(flush=True)  # noqa: T201
