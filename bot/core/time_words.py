"""The words in which people type days and times, in each of the bot's languages.

Babel has the names of months and weekdays. Each catalogue lists the rest, with commas between.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache

from babel import dates

from bot.core.i18n import _, current_language, languages, speaking
from engine.errors import N_

TODAY, DAYS = N_("today"), N_("d, day, days")
AROUND_A_DATE = N_("the, of, on, last, ago, a, one, st, nd, rd, th")
_SHORTEST_STEM = 3


def readers_language_first() -> list[str]:
    return list(dict.fromkeys([current_language(), *languages()]))


def folded(text: str) -> str:
    """Put text in lower case, without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def tokens_of(text: str) -> list[str]:
    """Split text into folded words and whole numbers."""
    return re.findall(r"\d+|[^\W\d_]+", folded(text))


@cache
def phrases_in(listed: str, language: str) -> list[list[str]]:
    """The tokens of each item of a catalogue's list."""
    with speaking(language):
        return list(map(tokens_of, _(listed).split(",")))


def words_in(listed: str, language: str) -> set[str]:
    return {word for phrase in phrases_in(listed, language) for word in phrase}


def without_phrases(listed: str, language: str, words: list[str]) -> list[str]:
    """Take each whole item of a catalogue's list out of some words, the longest first."""
    text = f" {' '.join(words)} "
    for phrase in sorted(phrases_in(listed, language), key=len, reverse=True):
        text = text.replace(f" {' '.join(phrase)} ", " ")
    return text.split()


def month_named(word: str, language: str) -> int | None:
    return _named(word, dates.get_month_names("wide", "format", language))


def weekday_named(word: str, language: str) -> int | None:
    """Monday is 0. German and Russian have abbreviations that are not a name's first three."""
    short = dates.get_day_names("abbreviated", "format", language)
    exact = (number for number, name in short.items() if [word] == tokens_of(name))
    return next(exact, _named(word, dates.get_day_names("wide", "format", language)))


def _named(word: str, names: Mapping[int, str]) -> int | None:
    """The number of the name that a word is the start of, or a Russian inflection of."""
    if len(word) < _SHORTEST_STEM:
        return None
    for number, name in names.items():
        full = tokens_of(name)[0]
        is_inflected = not full.isascii() and full[:-1] in (word, word[:-1])
        if full.startswith(word) or is_inflected:
            return number
    return None
