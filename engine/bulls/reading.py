"""From what a person typed to the code that they meant."""

import re
import unicodedata
from string import ascii_lowercase

from engine.bulls.codes import LONGEST, SHORTEST, Mode
from engine.errors import Refusal

_MENTION_OR_EMOJI = re.compile(r"<(?:@[!&]?|#|a?:\w+:)\d+>")
_CODE_FENCE = re.compile(r"```\w+\n(?=\s*\w)")
_REGIONAL_INDICATOR_A = 0x1F1E6
_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("*_~|`\\'’ʼ", "")  # markup and apostrophes can stand inside a word
    | {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
    | {chr(_REGIONAL_INDICATOR_A + index): letter for index, letter in enumerate(ascii_lowercase)}
)


class BadCode(Refusal):
    """Text that is not a code."""


class SeveralWords(BadCode):
    """A sentence, where one word or number was expected."""


def read_code(text: str) -> str:
    """Undo whatever a phone keyboard or Discord's markup did to a word or a number."""
    pieces = re.findall(r"\w+", _plain(text))
    code = "".join(pieces)
    if not code:
        raise BadCode("I need a word or some digits, like `lamp` or `1234`.")
    is_spelt_out = code.isdigit() or len(pieces) == len(code)
    if len(pieces) > 1 and not is_spelt_out:
        raise SeveralWords("That's more than one word. I need just one, or some digits.")
    if not code.isascii():
        raise BadCode("I only know the alphabet from A to Z and the digits from 0 to 9.")
    if not (code.isdigit() or code.isalpha()):
        raise BadCode("That mixes digits with letters. Use one kind or the other.")
    return code


def read_secret(text: str) -> str:
    """Read any code of a length that the solver takes, word or not."""
    code = read_code(text)
    if not SHORTEST <= len(code) <= LONGEST:
        lengths = {"shortest": SHORTEST, "longest": LONGEST, "length": len(code)}
        if Mode.of(code) is Mode.DIGITS:
            raise BadCode(
                "A secret has {shortest} to {longest} digits, and that has {length}.", **lengths
            )
        raise BadCode(
            "A secret has {shortest} to {longest} letters, and that has {length}.", **lengths
        )
    return code


def _plain(text: str) -> str:
    text = _CODE_FENCE.sub("", _MENTION_OR_EMOJI.sub(" ", text))
    # Symbols go first: normalising would turn "™" into letters.
    text = re.sub("[™℠℡№]", " ", text)
    decomposed = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_FORMS)
    return "".join(
        str(unicodedata.decimal(char, char))
        for char in decomposed
        if unicodedata.category(char) not in {"Mn", "Mc", "Me", "Cf"}  # accents and invisibles
    )
