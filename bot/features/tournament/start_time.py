"""Reading a time as people type it, in any of the bot's languages."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import dropwhile

from bot.core.time_words import (
    AROUND_A_DATE,
    DAYS,
    TODAY,
    folded,
    month_named,
    readers_language_first,
    weekday_named,
    without_phrases,
    words_in,
)
from engine.errors import N_, Refusal

FURTHEST_AHEAD = timedelta(days=30)

# Each catalogue lists its own language's words, with commas between.
_FROM_NOW = N_("in, after")
_FILLERS = N_("at, on, this, around, o'clock")
_NEXT = N_("next, coming")
_PARTS_OF_DAY = {
    N_("morning, in the morning"): range(1, 12),
    N_("afternoon, in the afternoon"): range(12, 21),
    N_("tonight, night, evening, in the evening"): range(16, 24),
}
_DAYS_AHEAD = {TODAY: 0, N_("tomorrow"): 1}
_UNITS = {
    N_("m, min, mins, minute, minutes"): timedelta(minutes=1),
    N_("h, hr, hrs, hour, hours"): timedelta(hours=1),
    DAYS: timedelta(days=1),
}
_WITHIN_A_WAIT = N_("a, an, one, and")

_CLOCK = re.compile(
    r"(?<![\d.:-])(?!\d+\.\d+\.)"  # `13.11.` is a date
    r"(?P<hour>\d\d?)(?![\d-])(?:(?::|\.| ?h ?)(?P<minute>\d\d))? ?(?:(?P<half>[ap])\.? ?m\b\.?)?"
)
_TOKEN = re.compile(r"2\d{3}-\d\d-\d\d|\d+(?:[.,]\d+)?|[^\W\d_]+")
"""A date, a number or a word."""


def read_start(typed: str, now: datetime, zone: tzinfo) -> datetime:
    """Read a wait such as `in 2h`, or a time of day with or without a day."""
    text = " ".join(folded(typed).split())
    for language in readers_language_first():
        start = _at_time(text, language, now.astimezone(zone)) or _after_wait(text, language, now)
        if start is None:
            continue
        if start <= now:
            raise Refusal("That time has passed.")
        if start > now + FURTHEST_AHEAD:
            raise Refusal(
                "A tournament can be set {days} days ahead at most.", days=FURTHEST_AHEAD.days
            )
        return start
    raise Refusal("I can't read that time. Try `20:00`, `8pm`, `in 2h` or `friday 20:00`.")


def _after_wait(text: str, language: str, now: datetime) -> datetime | None:
    lead_in, tokens = words_in(_FROM_NOW, language), _TOKEN.findall(text)
    if not (tokens and tokens[0] in lead_in) or "-" in text:
        return None
    units = {word: unit for words, unit in _UNITS.items() for word in words_in(words, language)}
    wait, amount = timedelta(), None
    for token in dropwhile(lead_in.__contains__, tokens):
        if token[0].isdecimal() and amount is None:
            amount = min(float(token.replace(",", ".")), 1e5)
        elif token in units:
            wait, amount = wait + (1 if amount is None else amount) * units[token], None
        elif token not in words_in(_WITHIN_A_WAIT, language):
            return None
    if amount and wait >= timedelta(days=1):  # `in 2 days 8` gives a time of day
        return None
    wait += timedelta(minutes=amount or 0)  # as in `in 1h30`, or `in 20`
    return now + wait if wait else None


def _at_time(text: str, language: str, now: datetime) -> datetime | None:
    """The next moment that fits, in `now`'s zone."""
    if (clock := _find_clock(text, language)) is None:
        return None
    rest = _TOKEN.findall(f"{text[: clock.start()]} {text[clock.end() :]}")
    hours, rest = _part_of_day(rest, language)
    if (of_day := _time_of_day(clock, hours)) is None:
        return None
    ignored = words_in(_FILLERS, language) | {"h"}
    naming_day = [word for word in rest if word not in ignored]
    days = [now.date()] if hours and not naming_day else _days(naming_day, language, now.date())
    moments = [datetime.combine(day, of_day, now.tzinfo).astimezone(UTC) for day in days]
    return next((moment for moment in moments if moment > now), moments[0] if moments else None)


def _find_clock(text: str, language: str) -> re.Match[str] | None:
    """The number with minutes, `am` or `pm`, or else the last one, unless a month follows it."""
    numbers = list(_CLOCK.finditer(text))
    if marked := [number for number in numbers if number["minute"] or number["half"]]:
        return marked[0]
    if not numbers:
        return None
    words_after = _TOKEN.findall(text[numbers[-1].end() :])
    return None if any(month_named(word, language) for word in words_after) else numbers[-1]


def _part_of_day(words: list[str], language: str) -> tuple[range | None, list[str]]:
    """The hours of the part of the day that is named, if one is, and the other words."""
    for listed, hours in _PARTS_OF_DAY.items():
        if (others := without_phrases(listed, language, words)) != words:
            return hours, others
    return None, words


def _time_of_day(clock: re.Match[str], part_of_day: range | None) -> time | None:
    hour, minute, half = int(clock["hour"]), int(clock["minute"] or 0), clock["half"]
    if half:
        meanings = [hour % 12 + (12 if half == "p" else 0)] if 1 <= hour <= 12 else []
    elif part_of_day:
        meanings = [hour, hour + 12]
    else:
        is_unclear = hour <= 12 and not clock["minute"]  # 8 could be either, and 2h a wait
        meanings = [] if is_unclear else [hour]
    fitting = [each for each in meanings if each in (part_of_day or range(24))]
    return time(fitting[0], minute) if fitting and minute < 60 else None


def _days(words: list[str], language: str, today: date) -> list[date]:
    """The days that some words could mean, the nearest first."""
    coming = [today + timedelta(days=ahead) for ahead in range(8)]
    if not words:
        return coming
    if len(words) == 1 and "-" in words[0]:
        with suppress(ValueError):
            return [date.fromisoformat(words[0])]
    for listed, ahead in _DAYS_AHEAD.items():
        if words_in(listed, language).issuperset(words):
            return [coming[ahead]]
    if any(word.isdecimal() for word in words):
        return _dates(words, language, today)
    names = without_phrases(_NEXT, language, words)
    named = {weekday_named(name, language) for name in names}
    possible = coming if names == words else coming[1:]
    return [day for day in possible if {day.weekday()} == named]


def _dates(words: list[str], language: str, today: date) -> list[date]:
    """The days of the coming year that fit a date such as `15 jan` or `friday, January 15th`."""
    fillers = words_in(AROUND_A_DATE, language)
    numbers = [int(word) for word in words if word.isdecimal()]
    names = [word for word in words if not word.isdecimal() and word not in fillers]
    if not names or len(numbers) != 1:
        return []
    month = month_named(names[-1], language)
    weekdays = {weekday_named(word, language) for word in names[:-1]}
    year = (today + timedelta(days=ahead) for ahead in range(366))
    fitting = (day for day in year if (day.month, day.day) == (month, numbers[0]))
    return [day for day in fitting if weekdays <= {day.weekday()}]
