"""English: its word lists, built by tools/build_word_lists.py, and how the solver weighs them."""

import re
from functools import cache
from math import sqrt
from pathlib import Path

DATA = Path(__file__).with_name("data")
ENGLISH = DATA / "en"

FAMILIAR_ZIPF = 2.5
"""Most people do not know a rarer word."""
RAREST_ZIPF = 2.0
"""The frequency of every word that has none listed."""
_LIGHTEST_ZIPF, _HEAVIEST_ZIPF = 3.5, 4.75
"""Weights level off beyond these, so that rare words are not left until very late."""


def read_word_list(path: Path) -> frozenset[str]:
    return frozenset(re.sub("#.*", "", path.read_text(encoding="utf-8")).split())


@cache
def blocked_words() -> frozenset[str]:
    """Slurs and obscenities, which are not in the dictionary."""
    return read_word_list(ENGLISH / "blocked.txt")


@cache
def offensive_words() -> frozenset[str]:
    """What the bot says only as the secret: blocked words, and fair guesses that could sting."""
    return blocked_words() | read_word_list(ENGLISH / "sensitive.txt")


@cache
def all_words() -> frozenset[str]:
    return read_word_list(ENGLISH / "dictionary.txt")


@cache
def dictionary(length: int) -> tuple[str, ...]:
    """Every word that may be guessed, in alphabetical order."""
    return _of_length(length, all_words())


@cache
def common_words(length: int) -> tuple[str, ...]:
    """The words that the bot picks its secrets from, in alphabetical order."""
    return _of_length(length, read_word_list(ENGLISH / "secrets.txt"))


@cache
def probe_words(length: int) -> tuple[str, ...]:
    """The words that the bot may guess though it has ruled them out, the likeliest first."""
    probes = _of_length(length, read_word_list(ENGLISH / "probes.txt"))
    return tuple(sorted(probes, key=zipf, reverse=True))


def likeliest_first(length: int) -> list[str]:
    """The dictionary by falling weight: familiar words, then rare ones, then offensive ones."""
    return sorted(dictionary(length), key=lambda word: (word in offensive_words(), -zipf(word)))


def zipf(word: str) -> float:
    """The logarithm, to base 10, of a word's uses in a billion words."""
    return _frequencies().get(word, RAREST_ZIPF)


def is_familiar(word: str) -> bool:
    return zipf(word) >= FAMILIAR_ZIPF and word not in offensive_words()


def weight(word: str) -> int:
    """How likely a person is to pick a word as their secret, from 10 to 42."""
    frequency = RAREST_ZIPF if word in offensive_words() else zipf(word)
    excess = min(max(frequency, _LIGHTEST_ZIPF), _HEAVIEST_ZIPF) - _LIGHTEST_ZIPF
    return round(10 * sqrt(10**excess))


@cache
def _frequencies() -> dict[str, float]:
    lines = (ENGLISH / "frequencies.txt").read_text(encoding="utf-8").splitlines()
    return {word: float(frequency) for word, frequency in map(str.split, lines)}


def _of_length(length: int, words: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(word for word in words if len(word) == length))
