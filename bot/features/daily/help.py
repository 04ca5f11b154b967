"""What `/help` says of the daily puzzles."""

from datetime import date

from discord import ButtonStyle

from bot.core.i18n import _
from bot.core.server_settings import ServerSettings
from bot.features.bulls.defaults import usual_mode
from bot.features.daily.attempts.actions import OpenTodays
from bot.features.daily.attempts.views import TODAYS, todays_button
from bot.ui import cards
from bot.ui.cards import Button, Item
from bot.ui.feature import Help, HelpEntry, HelpTopic
from engine.errors import N_

_NO_POST = date.min
"""A button's day only tells one daily post from another, and these are on none."""


def _daily_button(settings: ServerSettings) -> Button:
    return OpenTodays(_NO_POST, usual_mode(settings)).button(_("Daily"), ButtonStyle.success)


def _rules(_settings: ServerSettings) -> list[Item]:
    words = cards.text(
        _(
            "Each day has a word, a number, a code of colours and a checkers puzzle, the same for "
            "everyone. Only you see your guesses. Solve any one of them to keep up your streak."
        ),
        _("Your day ends at your own midnight. `/preferences` sets your time zone and a reminder."),
    )
    buttons = [todays_button(_NO_POST, mode, ButtonStyle.primary) for mode in TODAYS]
    return [words, *cards.rows(buttons)]


HELP = Help(
    topics=[HelpTopic("daily", "📅", N_("Daily puzzles"), _rules, commands=["daily"])],
    first_screen=[
        HelpEntry("📅", N_("Solve the **daily** puzzle, and keep up a streak."), _daily_button)
    ],
)
