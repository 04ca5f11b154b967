"""The bot beside programs that keep every core busy: `python -m benchmarks.serving.neighbours`."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import typer
import uvloop

from benchmarks.serving.load import busy_bot, report


@asynccontextmanager
async def busy_cores() -> AsyncIterator[None]:
    spinners = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", "while True: pass")
        for _ in os.sched_getaffinity(0)
    ]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            await spinner.wait()


async def measure(rate: int, seconds: int) -> None:
    async with busy_cores(), busy_bot(10_000) as (_, crowd):
        report(
            f"{rate} a second for {seconds} s", await crowd.run(rate, seconds, with_masters=True)
        )


def main(rate: int = 50, seconds: int = 60) -> None:
    uvloop.run(measure(rate, seconds))


if __name__ == "__main__":
    typer.run(main)
