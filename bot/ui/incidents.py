"""A fault of ours: the log gets the traceback, and the player gets an id to quote."""

import logging
import secrets

from bot.core.i18n import _
from bot.ui import cards
from bot.ui.cards import Card

log = logging.getLogger(__name__)


def incident(error: Exception, sentence: str) -> Card:
    """Log an error, and make the notice that goes with it."""
    reference = secrets.token_hex(4)
    log.error("Incident %s", reference, exc_info=error)
    footer = _("For whoever hosts me: incident `{reference}`", reference=reference)
    return cards.notice(f"{sentence}\n{cards.small(footer)}")
