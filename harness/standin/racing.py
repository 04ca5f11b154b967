"""People in a race, who guess as fast as they are answered."""

import asyncio
from itertools import islice, permutations

from harness.messages import text

SECRET = "9876"
_WRONG = ["".join(code) for code in islice(permutations("0123456789", 4), 100)]


async def start_race(host, channel_id, racers):
    """Return its card."""
    standin, (starter, *others) = host.standin, racers
    card = (await standin.slash(starter, channel_id, "bulls race", mode="digits")).answer
    await asyncio.gather(*(standin.press(racer, card, "Join") for racer in others))
    await standin.press(starter, card, "Start")
    host.sql(
        "UPDATE games SET settings = json_set(settings, '$.secret', ?) WHERE channel_id = ?",
        SECRET,
        channel_id,
    )
    return card


async def run(standin, channel_id, racer, guesses):
    """Solve it in so many guesses, and return the seconds that each took to be answered."""
    latencies = []
    for guess in [*_WRONG[: guesses - 1], SECRET]:
        exchange = await standin.slash(racer, channel_id, "guess", guess=guess)
        assert guess in text(exchange.answer), text(exchange.answer)
        latencies.append(exchange.latency)
    return latencies
