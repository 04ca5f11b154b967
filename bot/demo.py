"""The real bot in a browser page, on a simulated Discord."""

import asyncio
import re
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import permutations
from pathlib import Path
from random import choice
from string import digits
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

import discord
import simcord
from rich.console import Console
from simcord.preview import Preview

from bot.client import Bullhop
from bot.config import Config, StorageSection
from bot.core.zones import ONE_DAY
from bot.errors import StartupError
from bot.hosting import cancel_on_sigterm
from engine.bulls.codes import Feedback, score

T = TypeVar("T")

NAMES = ("Alex", "Bea", "Chen", "Dara")
"""The first is the demo's player, and in a server can moderate and manage it."""
_TICK_SECONDS = 1

_WELCOME = """
[bold]The demo is running.[/] Open it in a browser:

  {url}
{hints}
  A command must be picked: typed straight through, it is plain text.
  The arrow sends it, and its answer is at the bottom of the page.

Ctrl+C stops it. Its games are not kept."""
_IN_A_DM = f"""
  You are {NAMES[0]}, in a DM with the bot. `bullhop demo --server` adds friends.
  Tap a button, or send [bold]lamp[/] or any word or number, and watch it solved.
  Type [bold]/[/] and pick [bold]guess[/] or [bold]checkers play[/] from the list."""
_IN_A_SERVER = f"""
  This is a server's channel. [bold]Viewing as[/], at the top, switches between its people.
  {NAMES[0]} can moderate and manage it. Today's daily post is above the help.
  Tap a button, or type [bold]/[/] and pick [bold]bulls race[/] from the list."""


class DemoChannel(NamedTuple):
    channel: simcord.ChannelHandle
    people: Sequence[simcord.MemberActor | simcord.UserHandle]


class Simulation:
    """Keeps a simulated Discord's clock up with the real one, since it does not run by itself."""

    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        self._has_waited = False

    async def catch_up(self) -> bool:
        """Run whatever has fallen due, and say whether the bot may have sent something unasked."""
        requests = len(self.env.http_requests)
        await self.env.advance_time(max(0, (datetime.now(UTC) - self.env.now()).total_seconds()))
        has_waited, self._has_waited = self._has_waited, False
        return has_waited or len(self.env.http_requests) > requests

    async def keep_fresh(self, page: Preview) -> None:
        """Show timers and late answers on a page. A refresh voids a tap, so none is needless."""
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            with suppress(simcord.SetupError):  # someone's action is in progress
                if await self.catch_up():
                    await page.refresh()

    async def wait_for_compiling(self, compiling: Awaitable[T]) -> T:
        try:
            result: T = await self.env.external_wait(compiling, reason="compiling")
            return result
        finally:
            self._has_waited = True


@asynccontextmanager
async def simulated_discord(behind: timedelta = timedelta()) -> AsyncIterator[Simulation]:
    """Run the bot on a simulated Discord, whose clock starts so far behind the real one."""
    with TemporaryDirectory(prefix="bullhop-demo-") as folder:
        bot = Bullhop(Config(storage=StorageSection(database=Path(folder, "demo.db"))))
        env = simcord.Env(bot, shard_count=1, settle_timeout=60)
        env.backend.advance_clock(max(0, (datetime.now(UTC) - behind - env.now()).total_seconds()))
        simulation = Simulation(env)
        for kernels in (bot.workers.small_kernels, bot.workers.search_kernels):
            kernels.waiter = simulation.wait_for_compiling
        try:
            await env.start()
            assert bot.user is not None
            await bot.user.edit(username="Bullhop")
            yield simulation
        finally:
            await env.shutdown()
            await bot.close()


async def open_dm(simulation: Simulation) -> DemoChannel:
    player = simulation.env.create_user(NAMES[0])
    await simulation.catch_up()
    await player.slash("help")
    return DemoChannel(player.dm_channel, [player])


async def open_server(simulation: Simulation) -> DemoChannel:
    """Make a server whose people played yesterday, so that today's post has results to show."""
    env = simulation.env
    guild = env.create_guild("Games")
    channel, elsewhere = guild.create_text_channel("games"), guild.create_text_channel("yesterday")
    powers = discord.Permissions(manage_guild=True, manage_messages=True)
    staff = guild.create_role("Staff", permissions=powers)
    manager = guild.add_member(env.create_user(NAMES[0]), roles=[staff])
    people = [manager, *(guild.add_member(env.create_user(name)) for name in NAMES[1:])]
    await manager.slash(elsewhere, "settings", daily_channel=channel)
    for person in people:
        await find_number(person, elsewhere, "daily")
    await simulation.catch_up()
    await manager.slash(channel, "help")
    return DemoChannel(channel, people)


async def find_number(
    person: simcord.MemberActor, channel: simcord.ChannelHandle, command: str
) -> None:
    """Guess with a command as a careful person would, by reading the clues on its card."""
    possible = list(map("".join, permutations(digits, 4)))
    while possible:
        guess = choice(possible)
        card = (await person.slash(channel, command, guess=guess)).response
        assert card is not None
        clue = re.search(rf"{guess}\W+\+(\d) -(\d)", str(card.components))
        feedback = Feedback(*map(int, clue.groups())) if clue else None
        possible = [code for code in possible if code != guess and score(code, guess) == feedback]


async def serve(port: int | None, *, open_browser: bool, in_server: bool) -> None:
    cancel_on_sigterm()
    with suppress(asyncio.CancelledError):
        async with simulated_discord(ONE_DAY if in_server else timedelta()) as simulation:
            channel, people = await (open_server if in_server else open_dm)(simulation)
            hints = _IN_A_SERVER if in_server else _IN_A_DM
            try:
                page = simulation.env.preview(channel, viewers=people, layout="channel", port=port)
                async with page:
                    welcome = _WELCOME.format(url=page.url, hints=hints)
                    Console(highlight=False, soft_wrap=True).print(welcome)
                    if open_browser:
                        await asyncio.to_thread(webbrowser.open, page.url)
                    refreshing = asyncio.create_task(simulation.keep_fresh(page))
                    try:
                        await page.wait_closed()
                    finally:
                        refreshing.cancel()
            except (OSError, simcord.SetupError) as error:
                raise StartupError(f"Cannot serve the demo: {error}") from None
