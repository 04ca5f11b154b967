"""The daily's entries in `/help`."""

from datetime import date

from discord import ButtonStyle

from bot.core.i18n import _
from bot.core.servers import ServerSettings
from bot.features.bulls.options import default_mode
from bot.features.daily.views import TODAYS, OpenTodays, todays_button
from bot.ui import cards
from bot.ui.cards import Item
from bot.ui.feature import Help, HelpEntry, HelpTopic
from engine.errors import N_


def _rules(_settings: ServerSettings) -> list[Item]:
    text = cards.text(
        _(
            "Every day there's a word, a number, a colour code and a checkers puzzle, the same for "
            "everyone. Only you see your guesses. Solve any one of them to keep your streak."
        ),
        _("Your day ends at your own midnight. `/preferences` sets your time zone and a reminder."),
    )
    buttons = [todays_button(mode, ButtonStyle.primary) for mode in TODAYS]
    return [text, *cards.rows(buttons)]


HELP = Help(
    topics=[HelpTopic("daily", "📅", N_("Daily puzzles"), _rules, commands=["daily"])],
    first_screen=[
        HelpEntry(
            "📅",
            N_("Solve the **daily** puzzle, and keep up a streak."),
            N_("Daily"),
            lambda settings: OpenTodays(date.min, default_mode(settings)),
            ButtonStyle.success,
        )
    ],
)
