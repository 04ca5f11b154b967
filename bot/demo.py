"""The real bot in a browser page, on a simulated Discord."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import simcord
from rich.console import Console

from bot.client import Bullhop
from bot.config import Config, StorageSection
from bot.core.clock import Clock
from bot.errors import StartupError
from bot.hosting import cancel_on_sigterm

_WELCOME = """
[bold]The demo is running.[/] It is your DM with the bot, in a browser:

  {url}

  Send [bold]lamp[/], or any word or number, and watch it solved.
  Type [bold]/[/] and pick [bold]guess[/] or [bold]checkers play[/] from the list.
  A command must be picked: typed straight through, it is plain text.
  The arrow sends it, and its answer is at the bottom of the page.

Ctrl+C stops it. Its games are not kept."""


@asynccontextmanager
async def simulated_discord() -> AsyncIterator[simcord.Env]:
    with TemporaryDirectory(prefix="bullhop-demo-") as folder:
        config = Config(storage=StorageSection(database=Path(folder, "demo.db")))
        # The simulator's own clock stands still between actions.
        bot = Bullhop(config, Clock(now=lambda: datetime.now(UTC), steady=perf_counter))
        try:
            async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
                for kernels in (bot.workers.small_kernels, bot.workers.search_kernels):
                    kernels.waiter = partial(env.external_wait, reason="compiling")
                assert bot.user is not None
                await bot.user.edit(username="Bullhop")
                env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
                yield env
        finally:
            await bot.close()


async def serve(port: int | None, open_browser: bool) -> None:
    cancel_on_sigterm()
    with suppress(asyncio.CancelledError):
        async with simulated_discord() as env:
            you = env.create_user("you")
            await you.slash("help")
            try:
                page = env.preview(you.dm_channel, viewers=[you], layout="channel", port=port)
                async with page:
                    Console(highlight=False, soft_wrap=True).print(_WELCOME.format(url=page.url))
                    if open_browser:
                        await asyncio.to_thread(webbrowser.open, page.url)
                    await page.wait_closed()
            except (OSError, simcord.SetupError) as error:
                raise StartupError(f"Cannot serve the demo: {error}") from None
