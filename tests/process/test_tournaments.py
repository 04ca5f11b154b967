"""Tournaments under Discord's limits, with many acting at once, and through kills."""

import asyncio

import pytest

from harness.messages import text
from harness.standin.rest import EPHEMERAL
from harness.standin.server import eventually
from harness.standin.tournaments import Entrants

pytestmark = pytest.mark.usefixtures("quick_pace")

CHANNEL = 50


async def test_a_round_for_32_meets_no_rate_limit_and_a_crowd_gets_one_outcome(running, standin):
    limits = standin.rest.limits
    entrants = Entrants(running, CHANNEL, range(100, 140))
    card = await entrants.open(rounds=1)
    assert running.sql("SELECT count(*), count(DISTINCT user_id) FROM seats") == [(32, 32)]
    starts = await asyncio.gather(*(entrants.start(card) for _ in range(5)))
    assert sum(not each.answer["flags"] & EPHEMERAL for each in starts) == 1

    assert "16 players share the title" in text(await entrants.play_to_the_end())
    entrants.check()
    assert len(standin.rest.threads) == 16
    assert not limits.refused


@pytest.mark.slow
async def test_a_kill_in_the_middle_of_each_request_doubles_and_loses_nothing(running, standin):
    entrants = Entrants(running, CHANNEL, range(100, 104))
    card = await entrants.open(rounds=1)

    async def kill_at(method, path):
        fault = standin.hang(method, path)
        await eventually(lambda: not fault.times)
        await running.kill()
        entrants.check()
        await running.start()

    await asyncio.gather(kill_at("POST", f"/channels/{CHANNEL}/messages"), entrants.start(card))
    await kill_at("POST", f"/channels/{CHANNEL}/threads")
    await kill_at("POST", "/channels/???*/messages")  # in a thread, before its game is made
    await eventually(entrants.waiting_games)
    await running.kill()
    await running.start()

    assert "share the title" in text(await entrants.play_to_the_end())
    entrants.check()
    assert running.sql("SELECT count(*) FROM games WHERE kind = 'duel'") == [(2,)]
    assert running.sql("SELECT sum(played), sum(won) FROM tallies WHERE name = 'tournament'") == [
        (4, 2)
    ]
    welcomes = [
        each for each in standin.rest.messages.values() if "game is here" in each["content"]
    ]
    assert (len(standin.rest.threads), len(welcomes)) == (2, 2)
