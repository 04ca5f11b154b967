"""A fault of ours: the log gets the traceback, and the player gets an id to quote."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.core.i18n import _
from bot.ui import cards
from bot.ui.cards import Card

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)
"""What sending raises, once discord.py has made its few retries."""


UNKNOWN_CHANNEL = 10003
"""Discord's code for a channel that has been deleted."""


def incident(error: Exception, sentence: str) -> Card:
    """Log an error, and make the notice that goes with it."""
    reference = secrets.token_hex(4)
    log.error("Incident %s", reference, exc_info=error)
    footer = _("For whoever hosts me: incident `{reference}`", reference=reference)
    return cards.notice(f"{sentence}\n{cards.small(footer)}")


@contextmanager
def unattended() -> Iterator[None]:
    """For work that nobody is waiting on: a failure is logged, and stops nothing else."""
    try:
        yield
    except UNDELIVERED as error:
        log.warning("Discord did not take a message: %s", error)
    except Exception:
        log.exception("A background job failed")
