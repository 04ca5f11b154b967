"""What game a typed guess is for, where nothing else says."""

from contextlib import suppress

from bot.features.bulls.defaults import word_language
from engine.bulls.codes import Mode, Variant
from engine.bulls.detection import detect_secret
from engine.bulls.languages import Language
from engine.bulls.reading import WrongAlphabet, names_colours, read_code, read_guess
from engine.bulls.rules import check_shape
from engine.bulls.words import is_word
from engine.errors import Refusal


def variant_for(text: str, usual: Mode, language: Language) -> Variant:
    """The game that a guess would fit: in the given language, the reader's, or English.

    Only its letters can lead to another language. A typo that is a word in one must not.
    """
    if names_colours(text):
        return detect_secret(text)[0]
    if usual is Mode.COLOURS and fits(Variant(usual), text):
        return Variant(usual)
    readings = []
    for each in dict.fromkeys([language, word_language(), Language.ENGLISH]):
        with suppress(WrongAlphabet):
            code = read_code(text, each)
            readings.append(Variant.of(code, each))
            if code.isdigit() or is_word(code, each):
                return readings[-1]
    return readings[0] if readings and text.isascii() else detect_secret(text, language)[0]


def fits(variant: Variant, text: str) -> bool:
    """Whether text has the shape of a guess in such a game."""
    try:
        check_shape(variant, read_guess(variant, text))
    except Refusal:
        return False
    return True
