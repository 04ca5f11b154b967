"""The promise that everyone gets an answer, in time, whatever goes wrong."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.delivery.replies import InteractionReply, Reply
from bot.views import cards
from bot.views.refusals import explain
from engine.errors import Refusal

log = logging.getLogger(__name__)

_DEFER_AFTER = 1.5
"""Seconds. Discord allows three, and the network takes its share."""


@asynccontextmanager
async def answering(
    interaction: discord.Interaction, *, private: bool = False
) -> AsyncIterator[InteractionReply]:
    """Answer at once where the work is quick, and defer where it turns out not to be."""
    reply = InteractionReply(interaction)
    watchdog = asyncio.create_task(_defer_if_slow(reply, private))
    try:
        async with explaining(reply):
            yield reply
    finally:
        watchdog.cancel()


@asynccontextmanager
async def explaining(reply: Reply) -> AsyncIterator[None]:
    """Turn a refusal, or a fault of ours, into a private message."""
    try:
        yield
    except Refusal as refusal:
        await _tell(reply, explain(refusal))
    except Exception:
        incident = secrets.token_hex(4)
        log.exception("Incident %s", incident)
        apology = (
            "Something went wrong on my side. Your game is saved, and `/bulls show` or "
            f"`/checkers show` brings it back.\n-# For whoever hosts me: incident `{incident}`"
        )
        await _tell(reply, cards.notice(apology))


async def _tell(reply: Reply, card: cards.Card) -> None:
    try:
        await reply.send(card, private=True)
    except discord.HTTPException as error:
        log.warning("Could not deliver an explanation: %s", error)


async def _defer_if_slow(reply: InteractionReply, private: bool) -> None:
    await asyncio.sleep(_DEFER_AFTER)
    with suppress(discord.HTTPException):  # the answer itself will meet the same error
        await reply.defer(private=private)
