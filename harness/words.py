"""The engine's word lists as strings, which is simpler to check against than its arrays."""

from functools import cache

from engine.bulls.codes import LONGEST, SHORTEST
from engine.bulls.languages import Language
from engine.bulls.words import dictionary, is_probe


@cache
def all_words(language: Language = Language.ENGLISH) -> frozenset[str]:
    """Return the dictionary's words of 3 to 6 letters."""
    lengths = range(SHORTEST, LONGEST + 1)
    return frozenset(word for length in lengths for word in dictionary(length, language))


@cache
def probe_words(length: int, language: Language = Language.ENGLISH) -> tuple[str, ...]:
    """List the words that the bot may guess though it has ruled them out."""
    return tuple(word for word in dictionary(length, language) if is_probe(word, language))
