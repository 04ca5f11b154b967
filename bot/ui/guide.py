"""The guide that `/help` and a DM's "help" both show."""

from collections.abc import Sequence

from bot.core.i18n import _
from bot.ui import cards
from bot.ui.cards import NOTHING, Card, small
from bot.ui.feature import Help


def guide(sections: Sequence[Help], *, is_manager: bool = False) -> Card:
    names = ["games", "stats", "leaderboard", "preferences"]
    if is_manager:
        names.append("settings")
    others = [_("`/stop` frees a channel"), *(f"`/{name}`" for name in names), "`/privacy export`"]
    panels = sum((section.panels() for section in sections), start=NOTHING)
    return panels + cards.notice(small(" · ".join(others)))
