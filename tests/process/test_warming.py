"""Compiling the kernels, and the priority that they run at."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from harness.messages import text
from harness.standin.server import eventually

ALICE, BOB, CHANNEL = 1, 2, 50


def threads_that_give_way(process_id):
    """For each, its scheduling policy, its niceness and its cores."""
    found = []
    for task in Path(f"/proc/{process_id}/task").iterdir():
        thread = int(task.name)
        with suppress(ProcessLookupError):  # a search's timer comes and goes
            policy, niceness = (
                os.sched_getscheduler(thread),
                os.getpriority(os.PRIO_PROCESS, thread),
            )
            if policy == os.SCHED_IDLE or niceness:
                found.append((policy, niceness, os.sched_getaffinity(thread)))
    return found


async def test_a_first_start_guesses_at_once_and_the_rest_say_so_and_go_on(
    host, standin, monkeypatch
):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(host.folder / "empty cache"))
    await host.start()
    assert "012345" in text((await standin.slash(ALICE, CHANNEL, "guess", guess="012345")).answer)
    await standin.dm(BOB, "4271")
    board = (await standin.slash(ALICE, CHANNEL, "checkers play", first=False)).answer
    assert "warming up" in text(board)
    assert "are compiled" not in host.log

    await eventually(lambda: "Your move" in text(board), patience=170)
    assert "Solved in" in text(standin.public(BOB)[-1])
    assert " ERROR " not in host.log


@pytest.mark.skipif(sys.platform != "linux" or os.nice(0), reason="needs Linux at usual priority")
@pytest.mark.parametrize("count", [1, 2])
async def test_answers_share_a_core_and_searches_give_way_on_any(host, standin, count):
    ours = os.sched_getaffinity(0)
    cores = set(sorted(ours)[:count])
    os.sched_setaffinity(0, cores)  # for the bot to inherit
    try:
        await host.start()
    finally:
        os.sched_setaffinity(0, ours)
    assert not threads_that_give_way(host.bot.pid), "starting up gives way to nothing"
    await standin.slash(ALICE, CHANNEL, "checkers play", level="hard", first=False)
    await eventually(lambda: host.sql("SELECT * FROM moves"))

    searchers = threads_that_give_way(host.bot.pid)
    assert searchers
    for policy, niceness, its_cores in searchers:
        assert policy != os.SCHED_IDLE, "it would starve beside a busy program"
        assert (niceness, its_cores) == (10, cores)
    assert len(os.sched_getaffinity(host.bot.pid)) == 1


async def test_only_the_first_start_says_that_it_is_compiling(host, monkeypatch):
    assert "Compiling" not in (await host.command("engine"))[2]
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(host.folder / "empty cache"))
    await host.launch("engine")
    assert await eventually(lambda: "Compiling" in host.log)
