"""Running the bot against Discord, and checking that it could."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.client import Bullhop
from bot.config import Config
from bot.errors import StartupError, Unreachable
from bot.scheduling import share_one_core
from bot.store.maintenance import sole_use

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)

_OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""Python's default is so low that it would keep examining interactions still being served."""
_AUTHENTICATION_FAILED = 4004
_BAD_TOKEN = (
    "Discord rejected the token. In the Developer Portal, open Bot, press Reset Token, "
    "and copy the new one."
)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,
)


def run(config: Config) -> None:
    """Serve until interrupted or terminated."""
    share_one_core()
    run_loop(_serve(config))


async def _serve(config: Config) -> None:
    cancel_on_sigterm()
    with sole_use(config.storage.database), suppress(asyncio.CancelledError):
        async with Bullhop(config) as bot:
            with _reaching_discord():
                await bot.login(config.discord.token.get_secret_value())
                print(f"Invite {bot.user} to a server: {invite_link(bot)}", flush=True)  # noqa: T201
                gc.freeze()  # or each full collection would stall on all of Numba's objects
                gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
                await bot.connect()
    log.info("Stopped.")


async def check_token(config: Config) -> str:
    """Ask Discord whose token it is, and return the invite link."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _reaching_discord():
            await client.login(config.discord.token.get_secret_value())
        return invite_link(client)


def invite_link(client: discord.Client) -> str:
    assert client.application_id is not None
    return discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)


def cancel_on_sigterm() -> None:
    """Make a service manager's request to stop work just as Ctrl+C does."""
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no such signal
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


@contextmanager
def _reaching_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise StartupError(_BAD_TOKEN) from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
            raise StartupError(_BAD_TOKEN) from None
        raise Unreachable(f"Could not reach Discord: {error}") from None
