"""Reads a past day as people type it, in any of the bot's languages."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise

from bot.core.i18n import ENGLISH, current_language
from bot.core.time_words import (
    AROUND_A_DATE,
    DAYS,
    TODAY,
    month_named,
    phrases_in,
    readers_language_first,
    tokens_of,
    weekday_named,
    words_in,
)
from engine.errors import N_, Refusal

_DAYS_AGO = {
    TODAY: 0,
    N_("yesterday, last night"): 1,
    N_("the day before yesterday, day before yesterday"): 2,
}
_DAYS_IN = {DAYS: 1, N_("week, weeks"): 7}
_LEAP_YEARS_APART = 8
"""At most. It is how far back to look for a 29 February."""


def read_day(typed: str, today: date) -> date:
    """Read a date, a weekday, "yesterday" or "3 days ago". With no year, it is the latest such."""
    tokens = tokens_of(typed)
    with suppress(ValueError, OverflowError):  # no such date
        for language in readers_language_first():
            if day := _read_in(language, tokens, today):
                return day
    raise Refusal(
        "I can't read that day. Try `3 days ago`, a weekday, or a date such as `{example}`.",
        example=(today - timedelta(weeks=1)).isoformat(),
    )


def _read_in(language: str, tokens: list[str], today: date) -> date | None:
    """Read a day, if every word has a meaning in this language."""
    for listed, ago in _DAYS_AGO.items():
        if tokens in phrases_in(listed, language):
            return today - timedelta(ago)
    numbers = [int(token) for token in tokens if token.isdecimal()]
    fillers = words_in(AROUND_A_DATE, language)
    words = [token for token in tokens if token.isalpha() and token not in fillers]
    for listed, days in _DAYS_IN.items():
        units = words_in(listed, language)
        is_before_number = any(
            word in units and after.isdecimal() for word, after in pairwise(tokens)
        )
        if is_before_number:  # as in "el día 24"
            words = [word for word in words if word not in units]
        elif words and units.issuperset(words) and len(numbers) <= 1:
            return today - timedelta(days * (numbers[0] if numbers else 1))
    if not numbers:
        named = {weekday_named(word, language) for word in words}
        past_week = (today - timedelta(ago) for ago in range(1, 8))
        return next((day for day in past_week if {day.weekday()} == named), None)
    # The month is the last name, since a weekday can come before it, and `mar` is both.
    month = month_named(words[-1], language) if words else None
    if any(weekday_named(word, language) is None for word in (words[:-1] if month else words)):
        return None
    return _date(numbers, month, today)


def _date(numbers: list[int], named_month: int | None, today: date) -> date | None:
    match named_month, numbers:
        case int(month), [year, day] if year > 31:
            return date(year, month, day)
        case int(month), [day, *years] if len(years) <= 1:
            return _latest([(month, day)], years, today)
        case None, [day]:
            return _latest([(month, day) for month in range(1, 13)], [], today)
        case None, [year, month, day] if year > 31:
            return date(year, month, day)
        case None, [first, second, *years] if len(years) <= 1:
            # English has both orders, and nothing says which is the reader's.
            has_both_orders = current_language() == ENGLISH or second > 12
            orders = [(second, first), (first, second)] if has_both_orders else [(second, first)]
            return _latest(orders, years, today)
    return None


def _latest(readings: list[tuple[int, int]], year: list[int], today: date) -> date | None:
    """The latest date up to today with one of these months and days, or else the first after."""
    recent = range(today.year - _LEAP_YEARS_APART, today.year + 1)
    years = [each + 2000 if each < 100 else each for each in year] or recent
    found = list(_real_dates(years, readings))
    return max((day for day in found if day <= today), default=min(found, default=None))


def _real_dates(years: Iterable[int], readings: list[tuple[int, int]]) -> Iterator[date]:
    for year in years:
        for month, day in readings:
            with suppress(ValueError):
                yield date(year, month, day)
