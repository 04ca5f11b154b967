"""Stepping through a judged game of checkers: `python -m benchmarks.serving.review`."""

import asyncio
from statistics import median
from time import monotonic

from benchmarks.serving.population import add_played_table
from benchmarks.serving.rig import fresh_host, percentile
from harness.messages import buttons
from harness.standin.host import Host
from harness.standin.server import eventually

_USER = 1001


async def measure(host: Host, players: int) -> None:
    standin, channel = host.standin, players
    turns = (await add_played_table(host, _USER, channel, players)).turns

    started = monotonic()
    card = (await standin.slash(_USER, channel, "checkers review")).answer
    await eventually(lambda: "Next" in buttons(card), patience=600)
    judging, times = monotonic() - started, []
    for _ in turns:
        exchange = await standin.press(_USER, card, "Next")
        card = exchange.answer
        assert card["attachments"]
        times.append(exchange.latency * 1000)
    print(
        f"{players} players, {len(turns)} moves: judged in {judging:.0f} s; "
        f"a step takes {median(times):.0f} ms (median), {percentile(times, 0.95):.0f} ms (p95)"
    )


async def main() -> None:
    """Times run from the gateway's event to the whole answer, picture included."""
    async with fresh_host() as host:
        await host.start()
        for players in (2, 6):
            await measure(host, players)


if __name__ == "__main__":
    asyncio.run(main())
