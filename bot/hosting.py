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

from bot.client import Bullhop, Rehearsal
from bot.config import Config
from bot.core.maintenance import sole_use
from bot.core.memory import limit_allocator
from bot.errors import StartupError, Unreachable
from bot.ui.sending.permissions import invite_link

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)

_OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""Python's default is so low that it would keep examining interactions still being served."""
_AUTHENTICATION_FAILED = 4004
_REFUSED_BY_GATEWAY = range(4010, 4015)
_BAD_TOKEN = (
    "Discord rejected the token. In the Developer Portal, open Bot, press Reset Token, "
    "and copy the new one."
)


def run(config: Config) -> None:
    """Serve until interrupted or terminated."""
    limit_allocator()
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
    """Make the requests that a start would, and return the invite link."""
    async with Rehearsal(config) as client:
        with _reaching_discord():
            await client.login(config.discord.token.get_secret_value())
        if client.application and client.application.interactions_endpoint_url:
            raise StartupError(
                "Discord sends this application's commands to an Interactions Endpoint URL, and "
                "not to the bot. Clear it under General Information in the Developer Portal."
            )
        return invite_link(client)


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
        raise _diagnosis(error) from None


def _diagnosis(error: BaseException) -> StartupError | Unreachable:
    """Only what might go better next time is `Unreachable`, since that is what gets a restart."""
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        error = error.__cause__
    if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
        return StartupError(_BAD_TOKEN)
    if isinstance(error, discord.ConnectionClosed) and error.code in _REFUSED_BY_GATEWAY:
        return StartupError(f"Discord's gateway refused the connection, with code {error.code}.")
    if isinstance(error, discord.HTTPException) and error.status < 500:
        advice = " Wait an hour before starting again." if error.status == 429 else ""
        return StartupError(f"Discord refused a request: {str(error)[:500]}.{advice}")
    return Unreachable(f"Could not reach Discord: {error}")
