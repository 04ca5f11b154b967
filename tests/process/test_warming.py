"""Compiling the kernels, and the priority that they run at."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from numba.core.caching import UserProvidedCacheLocator

from engine.bulls.solver.strings import walk_strings
from engine.checkers.search.alphabeta import score_root
from harness.messages import text
from harness.standin.server import eventually
from tests.cards import takes_a_move

ALICE, BOB, CHANNEL = 1, 2, 50


@pytest.fixture
def cache(host, monkeypatch):
    """The bot's own copy of the kernels, so that it need compile only what a test removes."""
    folder = host.folder / "kernels"
    for kernel in (walk_strings, score_root):
        place = UserProvidedCacheLocator.get_suitable_cache_subpath(kernel.__code__.co_filename)
        shutil.copytree(kernel.stats.cache_path, folder / place)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(folder))
    return folder


def remove(cache, kernel):
    for file in cache.glob(f"*/*.{kernel.__qualname__}-*"):
        file.unlink()


def niceness_of_threads(process_id):
    found = []
    for task in Path(f"/proc/{process_id}/task").iterdir():
        with suppress(ProcessLookupError):  # a search's timer comes and goes
            assert os.sched_getscheduler(int(task.name)) != os.SCHED_IDLE, "it would starve"
            found.append(os.getpriority(os.PRIO_PROCESS, int(task.name)))
    return found


@pytest.mark.slow
async def test_a_first_start_guesses_at_once_and_the_rest_say_so_and_go_on(host, standin, cache):
    remove(cache, walk_strings)
    remove(cache, score_root)
    await host.start()
    assert "012345" in text((await standin.slash(ALICE, CHANNEL, "guess", guess="012345")).answer)
    assert (await standin.slash(BOB, CHANNEL + 1, "checkers play")).answer["attachments"]
    await standin.dm(BOB, "4271")
    board = (await standin.slash(ALICE, CHANNEL, "checkers play", first=False)).answer
    assert "starting up" in text(board)
    assert "are compiled" not in host.log

    await eventually(lambda: takes_a_move(board), patience=170)
    assert "Solved in" in text(standin.public(BOB)[-1])
    assert " ERROR " not in host.log


@pytest.mark.slow
async def test_only_the_first_start_says_that_it_is_compiling(host, cache):
    assert "Compiling" not in (await host.command("engine"))[2]
    remove(cache, walk_strings)
    status, _, errors = await host.command("engine")
    assert status == 0
    assert "Compiling" in errors


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux" or os.nice(0), reason="needs Linux at usual priority")
async def test_backups_and_searches_have_low_priority_and_answers_do_not(running, standin):
    await eventually(lambda: "Backed up" in running.log)
    assert niceness_of_threads(running.bot.pid).count(10) == 1
    await standin.slash(ALICE, CHANNEL, "checkers play", level="hard", first=False)
    await eventually(lambda: running.sql("SELECT * FROM moves"))
    assert niceness_of_threads(running.bot.pid).count(10) >= 2
    assert os.getpriority(os.PRIO_PROCESS, running.bot.pid) == 0


@pytest.mark.slow
@pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) != 2, reason="needs two Linux cores"
)
async def test_on_two_cores_answers_keep_to_one(running):
    assert len(os.sched_getaffinity(running.bot.pid)) == 1
