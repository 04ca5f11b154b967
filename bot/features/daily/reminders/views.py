"""The DM before a streak lapses."""

from discord import ButtonStyle

from bot.core.i18n import _, ngettext
from bot.core.markup import countdown
from bot.features.daily.attempts.views import todays_button
from bot.features.daily.reminders.actions import StopReminders
from bot.features.daily.reminders.service import Reminder
from bot.ui.cards import PlainText
from engine.bulls.codes import Mode


def reminder(owed: Reminder) -> PlainText:
    text = ngettext(
        "Your {count}-day streak ends {in_a_while}. Solve one of today's puzzles to keep it.",
        "Your {count}-day streak ends {in_a_while}. Solve one of today's puzzles to keep it.",
        owed.streak,
        in_a_while=countdown(owed.ends_at),
    )
    play = [
        todays_button(owed.ends_at.date(), mode, ButtonStyle.primary)
        for mode in (Mode.WORDS, Mode.DIGITS)
    ]
    return PlainText(f"🔥 {text}", buttons=[*play, StopReminders().button(_("Turn off reminders"))])
