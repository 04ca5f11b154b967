"""Reads a past day as people type it, in any of the bot's languages."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from babel import dates

from bot.core.i18n import ENGLISH, current_language, languages
from engine.errors import Refusal

_DAYS_AGO = {
    "today hoy hoje aujourd heute сегодня": 0,
    "yesterday ayer ontem hier gestern вчера": 1,
    "anteayer antier anteontem vorgestern позавчера": 2,
}
_BEFORE = "before antes avant"
"""As in "the day before yesterday"."""
_DAYS_IN = {
    "day days dia dias jour jours tag tagen день дня дней": 1,
    "week weeks semana semanas semaine semaines woche wochen неделю недели недель": 7,
}
_SHORTEST_STEM = 3
_LEAP_YEARS_APART = 8
"""At most. It is how far back to look for a 29 February."""


def read_day(typed: str, today: date) -> date:
    """Read a date, a weekday, "yesterday" or "3 days ago". With no year, it is the latest such."""
    words = re.findall(r"[^\W\d_]+", _folded(typed))
    numbers = [int(digits) for digits in re.findall(r"\d+", typed)]
    with suppress(ValueError, OverflowError):  # no such date
        if day := _read_date(words, numbers, today) or _read_relative(words, numbers, today):
            return day
    raise Refusal(
        "I can't read that day. Try `3 days ago`, a weekday, or a date such as `{example}`.",
        example=(today - timedelta(weeks=1)).isoformat(),
    )


def _read_date(words: list[str], numbers: list[int], today: date) -> date | None:
    # The month is the last name, since a weekday can come before it, and `mar` is both.
    month = _find(reversed(words), _months(current_language()))
    if not month and _find(words, _unpacked(_DAYS_IN)):
        return None
    match numbers:
        case [year, day] if month and year > 31:
            return date(year, month, day)
        case [day, *year] if month and len(year) <= 1:
            return _latest([(month, day)], year, today)
        case [day] if all(len(word) < _SHORTEST_STEM or word == "the" for word in words):
            return _latest([(each, day) for each in range(1, 13)], [], today)
        case [year, month_number, day] if year > 31:
            return date(year, month_number, day)
        case [first, second, *year] if not month and len(year) <= 1:
            # English has both orders, and nothing says which is the reader's.
            has_both_orders = current_language() == ENGLISH or second > 12
            orders = [(second, first), (first, second)] if has_both_orders else [(second, first)]
            return _latest(orders, year, today)
    return None


def _read_relative(words: list[str], numbers: list[int], today: date) -> date | None:
    unit = _find(words, _unpacked(_DAYS_IN))
    if numbers:
        return today - timedelta(unit * numbers[0]) if unit and len(numbers) == 1 else None
    if (ago := _find(words, _unpacked(_DAYS_AGO))) is not None:
        return today - timedelta(ago + any(word in _BEFORE.split() for word in words))
    if (weekday := _find(words, _weekdays(current_language()))) is not None:
        return today - timedelta((today.weekday() - weekday) % 7 or 7)
    return today - timedelta(unit) if unit else None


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


def _find(words: Iterable[str], meanings: Mapping[str, int]) -> int | None:
    return next((meanings[word] for word in words if word in meanings), None)


def _unpacked(table: Mapping[str, int]) -> dict[str, int]:
    return {word: value for words, value in table.items() for word in _folded(words).split()}


@cache
def _months(own_language: str) -> dict[str, int]:
    return _by_stem(
        dates.get_month_names("wide", context, language)
        for language in (*languages(), own_language)
        for context in ("format", "stand-alone")
    )


@cache
def _weekdays(own_language: str) -> dict[str, int]:
    """Monday is 0. Russian and German abbreviate to two letters, and Russian declines."""
    every = (*languages(), own_language)
    short = dates.get_day_names("abbreviated", "format", own_language)
    declined = {"среду": 2, "пятницу": 4, "субботу": 5}
    stems = _by_stem(dates.get_day_names("wide", "format", language) for language in every)
    return stems | _unpacked(declined) | {_first_word(name): day for day, name in short.items()}


def _by_stem(tables: Iterable[Mapping[int, str]]) -> dict[str, int]:
    """Each name, and each way of cutting it short. Where two clash, the later table wins."""
    return {
        word[:length]: number
        for names in tables
        for number, name in names.items()
        for word in [_first_word(name)]
        for length in range(_SHORTEST_STEM, len(word) + 1)
    }


def _first_word(name: str) -> str:
    return re.split(r"\W", _folded(name))[0]


def _folded(text: str) -> str:
    """In lower case, without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
