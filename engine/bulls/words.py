"""Each language's word lists. A language is read on first use.

tools/build_word_lists.py builds them. Words here are as they are scored: see `Language.fold`.
"""

import re
from functools import cache
from pathlib import Path

from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language
from engine.bulls.lexicon import Lexicon, WordList

DATA = Path(__file__).with_name("data")


def read_word_list(path: Path) -> frozenset[str]:
    return frozenset(_uncommented(path).split())


@cache
def lexicon(language: Language) -> Lexicon:
    return Lexicon(
        language,
        dictionary=_uncommented(DATA / language / "dictionary.txt"),
        frequencies=_uncommented(DATA / language / "frequencies.txt"),
        probes=_folded_list(language, "probes"),
        offensive=offensive_words(language),
    )


@cache
def further_guesses(language: Language) -> WordList:
    """What counts as a guess beyond the dictionary: names, loan words and rare words.

    None is ever a secret, so the solver and the coach know nothing of them.
    """
    return WordList(language, _uncommented(DATA / language / "guesses.txt"))


@cache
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
    """Whether the dictionary has a word."""
    return word in lexicon(language)


def is_guess(word: str, language: Language = Language.ENGLISH) -> bool:
    """Whether a word may be guessed."""
    return is_word(word, language) or word in further_guesses(language)


@cache
def all_words(language: Language = Language.ENGLISH) -> frozenset[str]:
    """The whole dictionary. It takes several times the memory that `is_word` needs."""
    known = lexicon(language)
    return frozenset(known.decode(known.words[: known.unlisted]))


def dictionary(length: int, language: Language = Language.ENGLISH) -> tuple[str, ...]:
    """The dictionary's words of a length, sorted."""
    known = lexicon(language)
    return tuple(known.decode(known.words[known.rows_of_length(length)]))


@cache
def common_words(length: int, language: Language = Language.ENGLISH) -> tuple[str, ...]:
    """The words that the bot picks its secrets from, sorted."""
    return _of_length(length, _folded_list(language, "secrets"))


def is_everyday(word: str, language: Language = Language.ENGLISH) -> bool:
    """Whether a word is in common use, in whatever form, and could sting nobody."""
    known = lexicon(language)
    return bool(known.is_everyday[known.row(word)])


@cache
def probe_words(length: int, language: Language = Language.ENGLISH) -> tuple[str, ...]:
    """The words that the bot may guess though it has ruled them out, the likeliest first."""
    probes = _of_length(length, _folded_list(language, "probes"))
    return tuple(sorted(probes, key=lambda word: -zipf(word, language)))


def spelling(variant: Variant, code: str) -> str:
    """A word with its accents, in lower case. Any other code is given back as it is."""
    if variant.mode is not Mode.WORDS:
        return code
    language = variant.language
    return lexicon(language).spelling(code) or further_guesses(language).spelling(code) or code


def zipf(word: str, language: Language = Language.ENGLISH) -> float:
    """The logarithm, to base 10, of a word's uses in a billion words."""
    known = lexicon(language)
    return float(known.zipfs[known.row(word)])


def is_familiar(word: str, language: Language = Language.ENGLISH) -> bool:
    """Whether most people know a word, and it could sting nobody."""
    known = lexicon(language)
    return bool(known.is_familiar[known.row(word)])


def _folded_list(language: Language, name: str) -> frozenset[str]:
    return frozenset(language.fold(_uncommented(DATA / language / f"{name}.txt")).split())


def _uncommented(path: Path) -> str:
    return re.sub("#.*", "", path.read_text(encoding="utf-8"))


def _of_length(length: int, words: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(word for word in words if len(word) == length))
