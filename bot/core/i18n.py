"""Sentences, numbers, dates and lists in the reader's language.

English stays in the source, and bot/locales has a gettext catalogue for each other language. The
language is a context variable, so it follows a request into every task and thread.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, time, timedelta
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale, dates, lists, numbers
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from engine.errors import N_, Refusal

ENGLISH = "en"
LOCALES = Path(__file__).parents[1] / "locales"

_language: ContextVar[str] = ContextVar("language", default=ENGLISH)


@contextmanager
def use_language(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> str:
    return _language.get()


@cache
def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))


def language_of(locale: str) -> str:
    """Return the language to use for one of Discord's locales, such as `pt-BR`."""
    language = locale.partition("-")[0]
    return language if language in languages() else ENGLISH


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its placeholders, with localised integers and lists."""
    return _fill(_catalogue(current_language()).gettext(message), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    message = _catalogue(current_language()).ngettext(singular, plural, count)
    return _fill(message, values | {"count": count})


def explain(refusal: Refusal) -> str:
    if refusal.plural is None:
        return _(refusal.message, **refusal.values)
    count = refusal.values["count"]
    assert isinstance(count, int)
    return ngettext(refusal.message, refusal.plural, count, **refusal.values)


def number(value: float, pattern: str | None = None) -> str:
    return _number(value, pattern, current_language())


def decimal(value: float) -> str:
    return number(value, "#,##0.0")


def percent(share: float) -> str:
    return numbers.format_percent(share, locale=_locale(current_language()))


def ordinal(place: int) -> str:
    """Format a place, such as "2nd". A translation supplies only the forms that it needs."""
    forms = {
        "one": N_("{place}st"),
        "two": N_("{place}nd"),
        "few": N_("{place}rd"),
    }
    form = _locale(current_language()).ordinal_form(place)
    return _(forms.get(form, N_("{place}th")), place=place)


def day(when: date) -> str:
    return dates.format_date(when, _("d MMM y"), _locale(current_language()))


def month(when: date) -> str:
    return dates.format_date(when, "LLLL", _locale(current_language()))


def hour(of_day: int) -> str:
    return dates.format_time(time(of_day), "short", locale=_locale(current_language()))


def own_name(language: str) -> str:
    """Return a language's name in that language."""
    return (_locale(language).get_display_name() or language).capitalize()


def duration(length: timedelta) -> str:
    """Format a duration in the largest unit that there are two of, or as one hour."""
    threshold = 1 if length == timedelta(hours=1) else 2
    return dates.format_timedelta(length, threshold=threshold, locale=_locale(current_language()))


def listed(items: Iterable[str]) -> str:
    return lists.format_list(list(items), locale=_locale(current_language()))


def _fill(message: str, values: dict[str, object]) -> str:
    return message.format_map({name: _written(value) for name, value in values.items()})


def _written(value: object) -> object:
    if isinstance(value, int):
        return number(value)
    return listed(value) if isinstance(value, list) else value


@lru_cache(maxsize=4096)
def _number(value: float, pattern: str | None, language: str) -> str:
    return numbers.format_decimal(value, pattern, _locale(language))


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language)


@cache
def _catalogue(language: str) -> NullTranslations:
    """Compile a language's catalogue in memory, so that a language is one text file."""
    if language == ENGLISH or language not in languages():
        return NullTranslations()
    compiled = BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def translated(names: Mapping[Any, str]) -> dict[Any, str]:
    return {value: _(name) for value, name in names.items()}
