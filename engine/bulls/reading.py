"""From what a person typed to the code that they meant."""

import re
import unicodedata
from itertools import combinations
from string import ascii_lowercase, digits

from engine.bulls.codes import LONGEST_SOLVED, SHORTEST, Mode, Variant
from engine.bulls.colours import NUMBERS, peg_text
from engine.bulls.languages import Language
from engine.bulls.words import is_guess
from engine.errors import N_, Refusal

_MENTION_OR_EMOJI = re.compile(r"<(?:@[!&]?|#|a?:\w+:)\d+>")
_CODE_FENCE = re.compile(r"```\w+\n(?=\s*\w)")
_REGIONAL_INDICATOR_A = 0x1F1E6
_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("*_~|`\\'’ʼ", "")  # markup and apostrophes can stand inside a word
    | {chr(_REGIONAL_INDICATOR_A + index): letter for index, letter in enumerate(ascii_lowercase)}
)
_SHORTCODE = re.compile(r":([a-z]+)_(?:circle|square|large_square|heart):")
"""An emoji as it is typed. Discord leaves it so in a form."""
_PEG_EMOJI = "".join(name for name in NUMBERS if not name.isalpha())
_BROWN_EMOJI = "🟤🟫🤎"
"""They look like pegs, so they are refused, where any other emoji is passed over."""
_COLOUR_NUMBERS = {Language.ENGLISH.fold(name): number for name, number in NUMBERS.items()}
_UMLAUTS = {"ae": "ä", "oe": "ö", "ue": "ü"}
_ANNOUNCEMENT = re.compile(
    r"""\W*(?:
        (?:(?:my|the)\ (?:secret\ )?(?:secret|word|number|code)|it)(?:\ is|\ was|['’]s|:)
        | (?:mi|el|la)\ (?:secreto|palabra|n[uú]mero)\ (?:es|era)
        | (?:[oa]\ )?(?:meu|minha|o|a)\ (?:segredo|palavra|n[uú]mero)\ (?:[eé]|era)
        | (?:mon|le)\ (?:secret|mot|nombre),?\ (?:c['’])?(?:est|[eé]tait) | c['’][eé]tait
        | (?:(?:meine?|das|die)\ (?:geheimnis|wort|zahl)|es)\ (?:ist|war)
        | (?:мой|мо[её])\ (?:секрет|слово|число)(?:\W+это)? | это\ был[оа]? | я\ загадала?
    )[\s:—-]+(?=\W*\w)""",
    re.IGNORECASE | re.VERBOSE,
)
_AND = {"and", "y", "e", "et", "und", "и"}


class BadCode(Refusal):
    """Text that is not a code."""


class SeveralWords(BadCode):
    """A sentence, where one word or number was expected."""


class WrongAlphabet(BadCode):
    """Letters that a language does not have, or by default, that no one language has."""

    def __init__(self, language: Language | None = None) -> None:
        if language is None:
            message = N_("I only know digits, and words in the Latin or the Russian alphabet.")
        elif language is Language.RUSSIAN:
            message = N_("This game is in Russian, so it takes only the letters from А to Я.")
        elif language is Language.ENGLISH:
            message = N_("I only know the alphabet from A to Z and the digits from 0 to 9.")
        else:
            message = N_("This game takes only the letters from A to Z, with or without accents.")
        super().__init__(message)


class WrongColours(BadCode):
    """Something other than the colours of a game."""

    def __init__(self, variant: Variant) -> None:
        super().__init__(
            N_("This game's colours are {pegs}. Use their numbers, names or circles."),
            pegs=peg_text(variant.alphabet),
        )


def read_guess(variant: Variant, text: str) -> str:
    """Read text as a code for this game. Whether the code counts is for the rules to say."""
    if variant.mode is Mode.COLOURS:
        if code := read_colours(text):
            return code
        raise WrongColours(variant)
    code = read_code(text, variant.language)
    if variant.language is Language.GERMAN and len(code) > variant.length:
        return _with_umlauts(code, variant.length) or code
    return code


def _with_umlauts(code: str, length: int) -> str | None:
    """Find the word of this length that was typed without umlauts, as `schoen` for `schön`."""
    for chosen in combinations(re.finditer("ae|oe|ue", code), len(code) - length):
        word = code
        for pair in reversed(chosen):
            word = word[: pair.start()] + _UMLAUTS[pair[0]] + word[pair.end() :]
        if is_guess(word, Language.GERMAN):
            return word
    return None


def read_code(text: str, language: Language = Language.ENGLISH) -> str:
    """Undo whatever a phone keyboard or Discord's markup did to a word or a number."""
    pieces = re.findall(r"\w+", _plain(text, language))
    code = "".join(pieces)
    if not code:
        raise BadCode("I need a word or some digits, like `lamp` or `1234`.")
    is_spelt_out = code.isdigit() or len(pieces) == len(code)
    if len(pieces) > 1 and not is_spelt_out:
        raise SeveralWords("That's more than one word. I need just one, or some digits.")
    if not set(code) <= set(language.alphabet + digits):
        raise WrongAlphabet(language)
    if not (code.isdigit() or code.isalpha()):
        raise BadCode("That mixes digits with letters. Use one kind or the other.")
    return code


def announced_secret(text: str) -> str | None:
    """Return what follows "my secret is" or "it was", in any of the languages."""
    match = _ANNOUNCEMENT.match(text)
    return text[match.end() :] if match else None


def join_two_words(text: str, language: Language) -> str:
    """Write `ice cream` as one word, if that is short enough to solve. Other text is unchanged."""
    pieces = re.findall(r"\w+", _plain(text, language))
    joined = "".join(pieces)
    is_pair = len(pieces) == 2 and joined.isalpha() and len(joined) <= LONGEST_SOLVED
    return joined if is_pair else text


def read_told_secret(variant: Variant, text: str) -> str:
    """Read a secret whose kind is known, alone or in a sentence that announces it."""
    text = announced_secret(text) or text
    is_word = variant.mode is Mode.WORDS
    return read_guess(variant, join_two_words(text, variant.language) if is_word else text)


def read_secret(text: str, language: Language = Language.ENGLISH) -> str:
    """Read any code of a length that the solver takes, word or not."""
    code = read_code(join_two_words(text, language), language)
    if not SHORTEST <= len(code) <= LONGEST_SOLVED:
        lengths = {"shortest": SHORTEST, "longest": LONGEST_SOLVED, "length": len(code)}
        if Mode.of(code) is Mode.DIGITS:
            raise BadCode(
                "A secret has {shortest} to {longest} digits, and that has {length}.", **lengths
            )
        raise BadCode(
            "A secret has {shortest} to {longest} letters, and that has {length}.", **lengths
        )
    return code


def names_colours(text: str) -> bool:
    """Say whether text can only be pegs: `blue` is a word, and `1234` a number."""
    named = sum(piece in _COLOUR_NUMBERS for piece in _peg_pieces(text))
    return named > 1 and read_colours(text) is not None


def read_colours(text: str) -> str | None:
    """Read pegs given by number, name or emoji, if the text has nothing else."""
    pieces = _peg_pieces(text)
    numbers = [_COLOUR_NUMBERS.get(piece, piece) for piece in pieces]
    if not numbers or not set(numbers) <= set(digits):
        return None
    # Pegs copied from a card are each an emoji and then its number.
    is_copied = numbers[::2] == pieces[1::2] and not any(map(str.isdigit, pieces[::2]))
    return "".join(numbers[::2] if is_copied else numbers)


def _peg_pieces(text: str) -> list[str]:
    plain = _plain(_SHORTCODE.sub(r" \1 ", text), Language.ENGLISH)
    pieces = re.findall(rf"\d|[^\W\d]+|[{_PEG_EMOJI}{_BROWN_EMOJI}]", plain)
    return [piece for piece in pieces if piece not in _AND]


def _plain(text: str, language: Language) -> str:
    text = _CODE_FENCE.sub("", _MENTION_OR_EMOJI.sub(" ", text))
    # Symbols go first: normalising would turn "™" into letters.
    text = language.fold(re.sub("[™℠℡№]", " ", text)).translate(_PLAIN_FORMS)
    return "".join(str(unicodedata.decimal(char, char)) for char in text)
