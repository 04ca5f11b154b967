"""Kill the bot at random moments during play: `python -m benchmarks.serving.crashes`."""

import asyncio
from random import Random

import typer

from benchmarks.serving.rig import fresh_host
from harness.standin.crashes import survive_kills


async def measure(kills: int, seed: int) -> None:
    async with fresh_host() as host:
        played, in_flight = await survive_kills(host, kills, Random(seed))
    print(
        f"{kills} kills, {played:,} moves by people, {in_flight} of them in flight at a kill. "
        "None that was seen was lost, none counted twice, and every game went on."
    )


def main(kills: int = 200, seed: int = 0) -> None:
    """Fails with an assertion at the first thing that is lost."""
    asyncio.run(measure(kills, seed))


if __name__ == "__main__":
    typer.run(main)
