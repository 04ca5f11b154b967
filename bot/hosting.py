"""Running the bot against Discord, and checking that it could."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import discord
from discord.ext import commands

from bot import __version__, connecting, status
from bot.client import Bullhop
from bot.config import Config
from bot.core.database_file import as_startup_error
from bot.core.maintenance import exclusive_lock
from bot.core.process import limit_allocator, pin_to_one_core
from bot.errors import RetryLater, StartupError
from bot.ui.sending.permissions import invite_link

log = logging.getLogger(__name__)

_OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""Python's default is so low that it would keep examining interactions still being served."""
_FIRST_WAIT, _LONGEST_WAIT = 2, 15 * 60
"""The backoff between attempts to start, in seconds, unless Discord asks for more."""


def run(config: Config) -> None:
    """Serve until interrupted or terminated."""
    log.info("Bullhop %s is starting, on %s", __version__, config.storage.database)
    limit_allocator()
    pin_to_one_core()
    asyncio.run(_serve_with_retries(config))
    log.info("Stopped.")


async def _serve_with_retries(config: Config) -> None:
    cancel_on_sigterm()
    database, wait = config.storage.database, _FIRST_WAIT
    with (
        exclusive_lock(database),
        status.note_writer(database) as write_note,
        as_startup_error(database),
        suppress(asyncio.CancelledError),
    ):
        while True:
            try:
                return await _serve(config, write_note)
            except RetryLater as error:
                seconds = max(wait, error.seconds)
                log.warning("%s Trying again in %.0f s.", error, seconds)
            await asyncio.sleep(seconds)
            wait = min(2 * wait, _LONGEST_WAIT)


async def _serve(config: Config, write_note: Callable[[status.Note], None]) -> None:
    async with Bullhop(config) as bot:
        with connecting.diagnosed():
            await bot.login(config.discord.token.get_secret_value())
            await connecting.throttle_logins(bot)
            print(f"Invite {bot.user} to a server: {invite_link(bot)}", flush=True)  # noqa: T201
            await bot.add_cog(_StatusWriter(bot, write_note))
            gc.freeze()  # or each full collection would stall on all of Numba's objects
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            await bot.connect()


class _StatusWriter(commands.Cog):
    """Updates the status file every few seconds, and when a connection opens or closes."""

    def __init__(self, bot: Bullhop, write_note: Callable[[status.Note], None]) -> None:
        self._bot, self._write_note = bot, write_note

    async def cog_load(self) -> None:
        self._tick()

    async def cog_unload(self) -> None:
        self._timer.cancel()

    @commands.Cog.listener()
    async def on_availability_changed(self) -> None:
        self._write()

    def _tick(self) -> None:
        self._timer = self._bot.loop.call_later(status.SECONDS_BETWEEN_NOTES, self._tick)
        self._write()

    def _write(self) -> None:
        note = status.Note(
            noted_at=datetime.now(UTC),
            version=__version__,
            is_connected=self._bot.scheduler.availability.is_available,
            servers=len(self._bot.guilds),
            last_round_at=self._bot.scheduler.last_round_at,
            write_error=self._bot.database.write_error,
        )
        self._write_note(note)


async def check_token(config: Config) -> str:
    """Log in and read what a start would, changing nothing. Return the invite link."""
    client = discord.Client(intents=discord.Intents(guilds=True), connector=connecting.connector())
    with connecting.diagnosed():
        async with client, asyncio.timeout(connecting.START_TIMEOUT_SECONDS):
            await client.login(config.discord.token.get_secret_value())
            await client.http.get_bot_gateway()
    if client.application and client.application.interactions_endpoint_url:
        raise StartupError(
            "Discord sends this application's commands to an Interactions Endpoint URL, and "
            "not to the bot. Clear it under General Information in the Developer Portal."
        )
    return invite_link(client)


def cancel_on_sigterm() -> None:
    """Cancel the current task on SIGTERM, as Ctrl+C does."""
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no such signal
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
