"""Typed guesses against Discord's rate limits, and the intent that they need."""

from itertools import islice, permutations

import pytest

from harness.messages import text
from harness.standin.server import eventually

pytestmark = pytest.mark.usefixtures("quick_starts")

CHANNEL = 50


async def test_twenty_people_typing_at_once_are_scored_in_order_and_all_shown(running, standin):
    await standin.slash(1, CHANNEL, "bulls new", length=6)
    running.sql("UPDATE games SET settings = json_set(settings, '$.secret', '987654')")
    codes = ["".join(code) for code in islice(permutations("0123456789", 6), 20)]
    for user_id, code in enumerate(codes, start=100):
        await standin.mention(user_id, CHANNEL, code)

    def shown_in_full():
        cards = [card for card in standin.public(CHANNEL) if "My secret" in text(card)]
        return len(cards) == 1 and all(code in text(cards[0]) for code in codes)

    await eventually(shown_in_full)
    assert running.sql("SELECT text FROM moves ORDER BY number") == [(code,) for code in codes]
    assert "My secret" in text(standin.public(CHANNEL)[-1])
    assert not standin.rest.limits.refused


async def test_a_refused_intent_ends_the_run_with_how_to_turn_it_on(host, standin):
    with (host.folder / "config.toml").open("a") as config:
        config.write("typed_guesses = true\n")
    await host.start()
    await standin.gateway.drop(code=4014)
    assert await host.bot.wait() == 2
    assert "Message Content Intent" in host.log.splitlines()[-1]
    assert "Traceback" not in host.log
