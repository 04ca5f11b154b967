"""Stepping through a judged game of checkers: `python -m benchmarks.serving.review`."""

import asyncio
from statistics import median
from time import monotonic

from benchmarks.serving.rig import fresh_host, percentile
from engine.checkers.notation import write_path
from harness.checkers.scenes import played
from harness.messages import buttons
from harness.standin.host import Host
from harness.standin.server import eventually

_USER = 1001


async def measure(host: Host, players: int) -> None:
    """The game is between greedy players, who make plenty of mistakes to explain."""
    standin, channel, turns = host.standin, players, played(players, 1000).turns
    card = (await standin.slash(_USER, channel, "checkers play", players=players)).answer
    if players > 2:
        await standin.press(_USER, card, "Start")
    for number, turn in enumerate(turns, start=1):
        row = number, write_path(turn.path)
        host.sql("INSERT INTO moves SELECT max(id), ?, NULL, ? FROM games", *row)
    host.sql("UPDATE games SET ending = 'won', ended_at = started_at")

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
