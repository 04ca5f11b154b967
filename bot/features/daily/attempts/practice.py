"""Which past puzzles may be played as practice, without giving away one that still counts."""

from datetime import date, datetime
from sqlite3 import Connection
from typing import Any

from bot.core import i18n
from bot.core.markup import countdown
from bot.core.zones import LAST_ZONE, ONE_DAY, date_in
from bot.features.daily.attempts import days, store
from bot.features.daily.attempts.state import Daily
from engine.errors import Refusal

FIRST_DAY = date(2020, 1, 1)
"""A day that nobody played stores a secret when it is practised, so there has to be a first."""


def check_day(day: date, today: date, now: datetime) -> None:
    if day < FIRST_DAY:
        raise Refusal("The daily puzzles go back to {date}.", date=i18n.day(FIRST_DAY))
    if day > today:
        raise Refusal("That day has not come yet. `/daily` has today's.")
    if now < (ends_at := days.ends_everywhere(day)):
        raise Refusal(
            "That day is still being played further west. You can practise it {in_a_while}.",
            in_a_while=countdown(ends_at),
        )


def secret(db: Connection, daily: Daily[Any], now: datetime) -> str:
    """A past day's secret. If nobody played that day, one is drawn that uses up none."""
    withheld = _withheld(db, daily, now)
    if (text := store.drawn_secret(db, daily)) is None:
        text = daily.kind.draw(db, [each for each in daily.kind.secrets() if each not in withheld])
        store.add_secret(db, daily, text, cycle=-daily.day.toordinal())
    if text in withheld:
        raise Refusal("That puzzle has come round again as a daily. Pick another day.")
    return text


def _withheld(db: Connection, daily: Daily[Any], now: datetime) -> set[str]:
    """The puzzles that still count somewhere, and that a player would recognise.

    A secret to guess is never withheld. Nobody can tell that it has come round again, unless a
    refusal tells them.
    """
    if daily.kind.is_guessed:
        return set()
    return store.other_secrets(db, daily, since=date_in(LAST_ZONE, now) - ONE_DAY)
