"""The bot as a process, on real sockets."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest
from discord import InteractionResponseType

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


async def test_it_syncs_its_commands_serves_all_three_uses_and_stops_cleanly(host, standin):
    await host.start()
    assert "oauth2/authorize" in host.log
    assert {"guess", "solve", "checkers"} <= {command["name"] for command in standin.rest.commands}

    assert "LAMP" in text((await standin.slash(ALICE, CHANNEL, "guess", guess="lamp")).answer)
    board = (await standin.slash(ALICE, CHANNEL, "checkers play")).answer
    assert [file["filename"].startswith("board") for file in board["attachments"]] == [True]
    await standin.dm(BOB, "4271")
    [solved] = await eventually(lambda: standin.public(BOB))
    assert "Solved in" in text(solved)

    host.bot.terminate()
    assert await host.bot.wait() == 0
    assert "Traceback" not in host.log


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


async def test_slow_answers_are_deferred_and_each_keeps_its_privacy(host, standin):
    await host.start()
    with closing(sqlite3.connect(host.database)) as db:
        db.execute("BEGIN IMMEDIATE")
        guesses = asyncio.gather(
            standin.slash(ALICE, CHANNEL, "guess", guess="012345"),
            standin.slash(BOB, CHANNEL + 1, "guess", guess="zzzz"),
        )
        await eventually(
            lambda: sum(bool(each.callback) for each in standin.rest.exchanges.values()) == 2
        )
    counted, refused = await guesses
    assert counted.callback["type"] == InteractionResponseType.deferred_channel_message.value
    assert standin.public(CHANNEL) == [counted.answer]
    assert "012345" in text(counted.answer)
    assert "dictionary" in text(refused.answer)
    assert list(map(text, standin.public(CHANNEL + 1))) == ["-# Answered in private."]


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
