"""Outages and rate limits, over real sockets."""

import asyncio
import time
from datetime import timedelta
from math import inf

import pytest

from harness.messages import text
from harness.standin.limits import THREADS, Limit
from harness.standin.server import eventually
from harness.standin.tournaments import Entrants

pytestmark = pytest.mark.usefixtures("quick_starts")

ALICE, BOB, CHANNEL = 1, 2, 50


@pytest.fixture(autouse=True)
def short_waits(host):
    host.constants |= {
        "bot.ui.scheduler._PROBE_INTERVAL": 0.3,
        "bot.games.timers._NEGLIGIBLE": timedelta(seconds=0.5),
        "bot.ui.sending.http.TIMEOUT_SECONDS": 1,
        "bot.features.tournament.service.COUNTDOWN": timedelta(seconds=1),
    }


def endings(host):
    return [ending for (ending,) in host.sql("SELECT ending FROM games")]


@pytest.mark.slow
async def test_an_idle_bot_notices_that_the_api_is_down_and_stops_the_clocks(running, standin):
    await standin.slash(ALICE, CHANNEL, "bulls duel", clock=1)
    outage = standin.fail("*", "*", status=503, times=inf)
    await eventually(lambda: "clocks are paused" in running.log)
    running.sql("UPDATE games SET remind_at = NULL, deadline = ?", deadline := time.time() + 1)
    await asyncio.sleep(2)
    assert endings(running) == [None]

    outage.times = 0
    await eventually(lambda: running.sql("SELECT deadline FROM games")[0][0] >= deadline + 2)
    await eventually(lambda: endings(running) == ["called off"])


@pytest.mark.slow
async def test_time_without_the_gateway_is_not_time_served(running, standin):
    await standin.slash(ALICE, CHANNEL, "bulls duel", clock=1)
    await running.kill()
    [(deadline, alive_at)] = running.sql("SELECT deadline, alive_at FROM games, uptime")
    standin.gateway.is_open.clear()
    await running.launch("run")
    await eventually(lambda: running.log.count("Invite") == 2)
    await asyncio.sleep(1)
    running.bot.terminate()
    await running.bot.wait()
    assert running.sql("SELECT alive_at FROM uptime") == [(alive_at,)]

    standin.gateway.is_open.set()
    await running.start()
    await eventually(lambda: running.sql("SELECT deadline FROM games")[0][0] > deadline + 1)


async def test_a_message_that_empties_its_bucket_is_delivered_once(running, standin):
    standin.rest.limits.routes["POST /channels/{channel}/messages"] = Limit(1, 60, "channel")
    await standin.dm(BOB, "lamp")
    await eventually(lambda: standin.public(BOB))
    await asyncio.sleep(1.5)  # past the timeout
    assert "did not take" not in running.log
    assert len(standin.public(BOB)) == 1


async def test_an_edit_that_empties_its_bucket_holds_up_no_game(running, standin):
    route = "PATCH /webhooks/{application}/{token}/messages/{message}"
    standin.rest.limits.routes[route] = Limit(1, 60, "token")
    board = (await standin.slash(ALICE, CHANNEL, "checkers play", level="hard", first=False)).answer
    await eventually(lambda: not running.sql("SELECT 1 FROM games WHERE shown_revision < revision"))
    assert "An answer failed" not in running.log
    assert standin.public(CHANNEL) == [board]


@pytest.mark.slow
async def test_a_round_waits_out_the_limit_on_threads_and_its_clock_waits_too(running, standin):
    standin.rest.limits.routes[THREADS] = Limit(1, 6)
    entrants = Entrants(running, CHANNEL, range(100, 104))
    await entrants.start(await entrants.open(rounds=1))
    await eventually(lambda: "I can open more <t:" in text(standin.public(CHANNEL)[0]))
    assert len(standin.rest.threads) == 1

    await eventually(lambda: len(entrants.waiting_games()) == 2)
    [(time_left,)] = running.sql(
        """SELECT deadline - (SELECT max(started_at) FROM games) FROM games
            WHERE kind = 'tournament'"""
    )
    assert time_left == pytest.approx(60 * 60, abs=1)
    assert [each["rate_limit_per_user"] for each in standin.rest.threads.values()] == [0, 0]
    assert not standin.rest.limits.refused
