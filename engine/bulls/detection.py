"""Which language a secret is in, when it comes with nothing to say so."""

import unicodedata
from contextlib import suppress

from engine.bulls.codes import Variant
from engine.bulls.languages import Language
from engine.bulls.reading import WrongAlphabet, read_secret
from engine.bulls.words import all_words, blocked_words, zipf

_ACCENTED = {
    Language.ENGLISH: "éï",  # café, naïve
    Language.SPANISH: "áéíóúüñ",
    Language.PORTUGUESE: "áàâãçéêíóôõú",
    Language.FRENCH: "àâæçéèêëîïôœùûüÿ",
    Language.GERMAN: "äöüß",
    Language.RUSSIAN: "",
}


def detect_secret(text: str, preferred: Language = Language.ENGLISH) -> tuple[Variant, str]:
    """Read a secret in its language: by its letters, then by the lists, then as preferred.

    Among lists that have it, none of them the preferred one, it goes where it is most frequent.
    """
    readings = _readings(text)
    if not readings:
        raise WrongAlphabet(None)
    typed = set(unicodedata.normalize("NFC", text).lower()) & set("".join(_ACCENTED.values()))
    possible = [each for each in readings if typed <= set(_ACCENTED[each])] or list(readings)
    language = preferred if preferred in possible else possible[0]
    # Other languages' lists are read only if they have to be.
    if readings[language].isalpha() and not _has(language, readings[language]):
        having = [each for each in possible if _has(each, readings[each])]
        language = max(having, key=lambda each: zipf(readings[each], each), default=language)
    return Variant.of(readings[language], language), readings[language]


def _readings(text: str) -> dict[Language, str]:
    readings = {}
    for language in Language:
        with suppress(WrongAlphabet):
            readings[language] = read_secret(text, language)
    return readings


def _has(language: Language, word: str) -> bool:
    return word in all_words(language) or word in blocked_words(language)
