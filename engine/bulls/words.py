"""Each language's word lists, and how the solver weighs them. A list is read on first use.

tools/build_word_lists.py builds them. Words here are as they are scored: see `Language.fold`.
"""

import re
from functools import cache
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bulls.codes import LONGEST, Mode, Variant
from engine.bulls.languages import Language

DATA = Path(__file__).with_name("data")

FAMILIAR_ZIPF = 2.5
"""Most people do not know a rarer word."""
RAREST_ZIPF = 2.0
"""The frequency of every word that has none listed."""
_LIGHTEST_ZIPF, _HEAVIEST_ZIPF = 3.5, 4.75
"""Weights level off beyond these, so that rare words are not left until very late."""
_LIGHTEST_WEIGHT = 10


def read_word_list(path: Path) -> frozenset[str]:
    return frozenset(_uncommented(path).split())


def blocked_words(language: Language = Language.ENGLISH) -> frozenset[str]:
    """Slurs and obscenities, which are not in the dictionary."""
    return _folded_list(language, "blocked")


@cache
def offensive_words(language: Language = Language.ENGLISH) -> frozenset[str]:
    """What the bot says only as the secret: blocked words, and fair guesses that could sting.

    English's blocked words are understood everywhere.
    """
    return blocked_words() | blocked_words(language) | _folded_list(language, "sensitive")


def is_word(word: str, language: Language = Language.ENGLISH) -> bool:
    """Whether a word may be guessed."""
    return _look_up(word, language) is not None


@cache
def all_words(language: Language = Language.ENGLISH) -> frozenset[str]:
    """The whole dictionary. It takes several times the memory that `is_word` needs."""
    return frozenset(_dictionary(language).words.tolist())


def dictionary(length: int, language: Language = Language.ENGLISH) -> tuple[str, ...]:
    """Every word that may be guessed, sorted."""
    words = _dictionary(language).words
    return tuple(words[np.strings.str_len(words) == length].tolist())


@cache
def common_words(length: int, language: Language = Language.ENGLISH) -> tuple[str, ...]:
    """The words that the bot picks its secrets from, sorted."""
    return _of_length(length, _folded_list(language, "secrets"))


@cache
def probe_words(length: int, language: Language = Language.ENGLISH) -> tuple[str, ...]:
    """The words that the bot may guess though it has ruled them out, the likeliest first."""
    probes = _of_length(length, _folded_list(language, "probes"))
    return tuple(sorted(probes, key=lambda word: -zipf(word, language)))


def likeliest_first(length: int, language: Language = Language.ENGLISH) -> list[str]:
    """The dictionary by falling weight: familiar words, then rare ones, then offensive ones."""
    offensive, listed = offensive_words(language), _frequencies(language)
    return sorted(
        dictionary(length, language),
        key=lambda word: (word in offensive, -listed.get(word, RAREST_ZIPF)),
    )


def spelling(variant: Variant, code: str) -> str:
    """A word with its accents, in lower case. Any other code is given back as it is."""
    spelt = _look_up(code, variant.language) if variant.mode is Mode.WORDS else None
    return spelt or code


def zipf(word: str, language: Language = Language.ENGLISH) -> float:
    """The logarithm, to base 10, of a word's uses in a billion words."""
    return _frequencies(language).get(word, RAREST_ZIPF)


def is_familiar(word: str, language: Language = Language.ENGLISH) -> bool:
    return zipf(word, language) >= FAMILIAR_ZIPF and word not in offensive_words(language)


def is_read_through(word: str, language: Language) -> bool:
    """Whether a word is familiar, and was checked for offence: beyond English, only probes were."""
    if language is Language.ENGLISH:
        return is_familiar(word)
    return word in _folded_list(language, "probes")


def weight(word: str, language: Language = Language.ENGLISH) -> int:
    """How likely a person is to pick a word as their secret, from 10 to 42."""
    return _heavier_words(language).get(word, _LIGHTEST_WEIGHT)


@cache
def _heavier_words(language: Language) -> dict[str, int]:
    offensive = offensive_words(language)
    return {
        word: round(_LIGHTEST_WEIGHT * sqrt(10 ** (min(listed, _HEAVIEST_ZIPF) - _LIGHTEST_ZIPF)))
        for word, listed in _frequencies(language).items()
        if listed > _LIGHTEST_ZIPF and word not in offensive
    }


@cache
def _folded_list(language: Language, name: str) -> frozenset[str]:
    return frozenset(language.fold(_uncommented(DATA / language / f"{name}.txt")).split())


class _Dictionary(NamedTuple):
    """Arrays, which take a fraction of the memory of sets of strings."""

    words: NDArray[np.str_]
    spellings: NDArray[np.str_]


@cache
def _dictionary(language: Language) -> _Dictionary:
    text = _uncommented(DATA / language / "dictionary.txt")
    words = np.array(language.fold(text).split())
    order = words.argsort()
    return _Dictionary(words[order], np.array(text.split())[order])


def _look_up(word: str, language: Language) -> str | None:
    words, spellings = _dictionary(language)
    place = words.searchsorted(word[:LONGEST])  # A longer one would have the array copied.
    return str(spellings[place]) if place < len(words) and words[place] == word else None


@cache
def _frequencies(language: Language) -> dict[str, float]:
    lines = (DATA / language / "frequencies.txt").read_text(encoding="utf-8").splitlines()
    return {word: float(frequency) for word, frequency in map(str.split, lines)}


def _uncommented(path: Path) -> str:
    return re.sub("#.*", "", path.read_text(encoding="utf-8"))


def _of_length(length: int, words: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(word for word in words if len(word) == length))
