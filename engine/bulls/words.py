"""Each language's word lists. A language is read on first use.

tools/build_word_lists.py builds them. Words here are as they are scored: see `Language.fold`.
"""

import gzip
import re
from functools import cache, lru_cache
from pathlib import Path

from engine.bulls.codes import LONG_LENGTHS, LONGEST, Mode, Variant
from engine.bulls.languages import Language
from engine.bulls.lexicon import Lexicon, LongLexicon, WordList

DATA = Path(__file__).with_name("data")


def read_word_list(path: Path) -> frozenset[str]:
    return frozenset(_uncommented(path).split())


def lexicon(language: Language, length: int = LONGEST) -> Lexicon:
    """Return the dictionary that holds the words of a length. Those of 3 to 6 letters share one."""
    return _long_lexicon(language, length) if length in LONG_LENGTHS else _short_lexicon(language)


@lru_cache(maxsize=len(Language))  # all 36 would take about 30 MB
def _long_lexicon(language: Language, length: int) -> Lexicon:
    folder = DATA / language / "long"
    text = gzip.decompress((folder / f"{length}.txt.gz").read_bytes()).decode()
    return LongLexicon(language, length, text, _uncommented(folder / "offensive.txt").split())


@cache
def _short_lexicon(language: Language) -> Lexicon:
    return Lexicon(
        language,
        dictionary=_uncommented(DATA / language / "dictionary.txt"),
        frequencies=_uncommented(DATA / language / "frequencies.txt"),
        probes=_folded_list(language, "probes"),
        offensive=offensive_words(language),
    )


@cache
def further_guesses(language: Language) -> WordList:
    """Load the accepted guesses beyond the dictionary: names, loan words and rare words.

    The bot never picks one. The solver tries them once no word of the dictionary fits.
    """
    return WordList(language, _uncommented(DATA / language / "guesses.txt"))


@cache
def blocked_words(language: Language = Language.ENGLISH) -> frozenset[str]:
    """Load the slurs and obscenities, which are not in the dictionary."""
    return _folded_list(language, "blocked")


@cache
def offensive_words(language: Language = Language.ENGLISH) -> frozenset[str]:
    """Load the blocked and the sensitive words, which the bot says only as the secret.

    English's blocked words are understood everywhere.
    """
    return blocked_words() | blocked_words(language) | _folded_list(language, "sensitive")


def has_offensive_stem(text: str, language: Language = Language.ENGLISH) -> bool:
    return _offensive_stems(language).search(text) is not None


@cache
def _offensive_stems(language: Language) -> re.Pattern[str]:
    stems = read_word_list(DATA / "any" / "stems.txt")
    stems |= read_word_list(DATA / language / "stems.txt")
    return re.compile("|".join(sorted(stems)))


def is_offensive(text: str, language: Language = Language.ENGLISH) -> bool:
    """Judge a word of the dictionary by its lists, and any other string by its stems too."""
    known = lexicon(language, len(text))
    if (row := known.row(text)) != known.unlisted:
        return bool(known.is_offensive[row])
    return text in offensive_words(language) or has_offensive_stem(text, language)


def is_word(word: str, language: Language = Language.ENGLISH) -> bool:
    return word in lexicon(language, len(word))


def is_guess(word: str, language: Language = Language.ENGLISH) -> bool:
    return is_word(word, language) or word in further_guesses(language)


def dictionary(length: int, language: Language = Language.ENGLISH) -> tuple[str, ...]:
    """Return the dictionary's words of a length, sorted."""
    return tuple(lexicon(language, length).of_length(length))


def accepted_guesses(length: int, language: Language = Language.ENGLISH) -> list[str]:
    """List every word of a length that counts as a guess, sorted."""
    return sorted([*dictionary(length, language), *further_guesses(language).of_length(length)])


@cache
def common_words(length: int, language: Language = Language.ENGLISH) -> tuple[str, ...]:
    """Return the words that the bot picks its secrets from, sorted."""
    return tuple(sorted(word for word in _folded_list(language, "secrets") if len(word) == length))


def is_everyday(word: str, language: Language = Language.ENGLISH) -> bool:
    """Say whether a word is inoffensive and in common use, in any inflection."""
    known = lexicon(language, len(word))
    return bool(known.is_everyday[known.row(word)])


def everyday_words(length: int, language: Language = Language.ENGLISH) -> list[str]:
    """List the words of a length that `is_everyday` accepts, sorted."""
    known = lexicon(language, length)
    rows = known.rows_of_length(length)
    return known.decode(rows[known.is_everyday[rows]])


def spelling(variant: Variant, code: str) -> str:
    """Return a word with its accents, in lower case, or any other code unchanged."""
    if variant.mode is not Mode.WORDS:
        return code
    known = lexicon(variant.language, len(code))
    return known.spelling(code) or further_guesses(variant.language).spelling(code) or code


def zipf(word: str, language: Language = Language.ENGLISH) -> float:
    """Return the logarithm, to base 10, of a word's uses in a billion words."""
    known = lexicon(language, len(word))
    return float(known.zipfs[known.row(word)])


def is_probe(word: str, language: Language = Language.ENGLISH) -> bool:
    known = lexicon(language, len(word))
    return bool(known.is_probe[known.row(word)])


def is_familiar(word: str, language: Language = Language.ENGLISH) -> bool:
    """Say whether a word is inoffensive and known to most people."""
    known = lexicon(language, len(word))
    return bool(known.is_familiar[known.row(word)])


def _folded_list(language: Language, name: str) -> frozenset[str]:
    return frozenset(language.fold(_uncommented(DATA / language / f"{name}.txt")).split())


def _uncommented(path: Path) -> str:
    return re.sub("#.*", "", path.read_text(encoding="utf-8"))
