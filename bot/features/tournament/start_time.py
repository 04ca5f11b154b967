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
    words_in,
)
from engine.errors import N_, Refusal

FURTHEST_AHEAD = timedelta(days=30)

# Each catalogue lists its own language's words, with commas between.
_FROM_NOW = N_("in, after")
_FILLERS = N_("at, on, this, next, o'clock")
_AFTER_NOON = N_("tonight, evening, night, afternoon")
_DAYS_AHEAD = {TODAY: 0, N_("tomorrow"): 1}
_UNITS = {
    N_("m, min, mins, minute, minutes"): timedelta(minutes=1),
    N_("h, hr, hrs, hour, hours"): timedelta(hours=1),
    DAYS: timedelta(days=1),
}
_WITHIN_A_WAIT = N_("a, an, one, and")

_CLOCK = re.compile(
    r"(?<![\d.:-])(\d\d?)(?![\d-])(?:(?::|\.| ?h ?)(\d\d))? ?(?:([ap])\.? ?m\b\.?)?"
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
        elif token not in words_in(_FILLERS, language) | words_in(_WITHIN_A_WAIT, language):
            return None
    wait += timedelta(minutes=amount or 0)  # as in `in 1h30`, or `in 20`
    return now + wait if wait else None


def _at_time(text: str, language: str, now: datetime) -> datetime | None:
    """The next moment that fits, in `now`'s zone."""
    for clock in reversed(list(_CLOCK.finditer(text))):  # a date usually comes before its time
        if moment := _at_clock(clock, language, now):
            return moment
    return None


def _at_clock(clock: re.Match[str], language: str, now: datetime) -> datetime | None:
    """Read one number as the time of day, and the rest of the text as the day."""
    text = clock.string
    rest, ignored = f"{text[: clock.start()]} {text[clock.end() :]}", words_in(_FILLERS, language)
    words = [word for word in _TOKEN.findall(rest) if word not in ignored and word != "h"]
    naming_day = [word for word in words if word not in words_in(_AFTER_NOON, language)]
    is_after_noon = naming_day != words
    if (of_day := _time_of_day(clock, is_after_noon=is_after_noon)) is None:
        return None
    is_tonight = is_after_noon and not naming_day
    days = [now.date()] if is_tonight else _days(naming_day, language, now.date())
    moments = [datetime.combine(day, of_day, now.tzinfo).astimezone(UTC) for day in days]
    return next((moment for moment in moments if moment > now), moments[0] if moments else None)


def _time_of_day(clock: re.Match[str], *, is_after_noon: bool) -> time | None:
    hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3]
    if is_after_noon and not half and 1 <= hour < 12:
        half = "p"
    if half and 1 <= hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    elif half or (hour <= 12 and clock[2] is None):  # a bare 8 could be either, and 2h a wait
        return None
    return time(hour, minute) if hour < 24 and minute < 60 else None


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
    named = {weekday_named(word, language) for word in words}
    return [day for day in coming if {day.weekday()} == named]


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
