"""Reads a past day as people type it, in any of the bot's languages."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise

from bot.core.i18n import ENGLISH, current_language
from bot.core.time_words import (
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
_LONGEST_PARTICLE = 3
"""In letters, as in "the 24th"."""
_LEAP_YEARS_APART = 8
"""At most. It is how far back to look for a 29 February."""


def read_day(typed: str, today: date) -> date:
    """Read a date, a weekday, "yesterday" or "3 days ago". With no year, it is the latest such."""
    tokens = tokens_of(typed)
    with suppress(ValueError, OverflowError):  # no such date
        # The order matters: "5 days ago" has a Spanish August in it, and "Tue 3 Nov" a weekday.
        for read in (_counted_back, _with_month_name, _weekday, _in_numbers):
            for language in readers_language_first():
                if day := read(tokens, language, today):
                    return day
    raise Refusal(
        "I can't read that day. Try `3 days ago`, a weekday, or a date such as `{example}`.",
        example=(today - timedelta(weeks=1)).isoformat(),
    )


def _counted_back(tokens: list[str], language: str, today: date) -> date | None:
    for listed, ago in _DAYS_AGO.items():
        if tokens in phrases_in(listed, language):
            return today - timedelta(ago)
    numbers = _numbers(tokens)
    for before, token in pairwise(["", *tokens]):
        for listed, days in _DAYS_IN.items():
            is_counted = before.isdecimal() and len(numbers) == 1
            is_one = days > 1 and not numbers  # as in "a week ago", and not in "the other day"
            if token in words_in(listed, language) and (is_counted or is_one):
                return today - timedelta(days * (numbers[0] if numbers else 1))
    return None


def _with_month_name(tokens: list[str], language: str, today: date) -> date | None:
    # The month is the last name, since a weekday can come before it, and `mar` is both.
    named = (month_named(token, language) for token in reversed(tokens))
    match next(filter(None, named), None), _numbers(tokens):
        case int(month), [year, day] if year > 31:
            return date(year, month, day)
        case int(month), [day, *year] if len(year) <= 1:
            return _latest([(month, day)], year, today)
    return None


def _weekday(tokens: list[str], language: str, today: date) -> date | None:
    named = {weekday_named(token, language) for token in tokens} - {None}
    past_week = (today - timedelta(ago) for ago in range(1, 8))
    fitting = next((day for day in past_week if {day.weekday()} == named), None)
    return None if _numbers(tokens) else fitting


def _in_numbers(tokens: list[str], _language: str, today: date) -> date | None:
    has_a_word = any(
        len(token) > _LONGEST_PARTICLE or month_named(token, current_language())
        for token in tokens
        if token.isalpha()
    )
    match _numbers(tokens):
        case [day] if not has_a_word:
            return _latest([(month, day) for month in range(1, 13)], [], today)
        case [year, month, day] if year > 31:
            return date(year, month, day)
        case [first, second, *year] if len(year) <= 1:
            # English has both orders, and nothing says which is the reader's.
            has_both_orders = current_language() == ENGLISH or second > 12
            orders = [(second, first), (first, second)] if has_both_orders else [(second, first)]
            return _latest(orders, year, today)
    return None


def _numbers(tokens: list[str]) -> list[int]:
    return [int(token) for token in tokens if token.isdecimal()]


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
