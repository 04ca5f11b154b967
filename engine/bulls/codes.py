"""Codes, the kinds of game that use them, and how a guess is scored."""

from dataclasses import dataclass
from enum import StrEnum
from string import digits
from typing import NamedTuple, Self

from engine.bulls.languages import Language

SHORTEST, LONGEST = 3, 6
"""The lengths of the secrets that people guess."""
LONGEST_SOLVED = 12
LONG_LENGTHS = range(LONGEST + 1, LONGEST_SOLVED + 1)
"""The further lengths that only the solver takes."""


class Mode(StrEnum):
    DIGITS = "digits"
    WORDS = "words"
    COLOURS = "colours"

    @classmethod
    def of(cls, code: str) -> "Mode":
        """Tell digits from words. Colours are written in digits, so they are never detected."""
        return cls.DIGITS if code.isdigit() else cls.WORDS


@dataclass(frozen=True, slots=True)
class Variant:
    """What everyone knows about a secret before the first guess."""

    mode: Mode = Mode.DIGITS
    length: int = 4
    repeats: bool = False
    """Always true of colours."""
    language: Language = Language.ENGLISH
    """That of the words. It is English in the other modes, so that the same game is equal."""

    def __post_init__(self) -> None:
        if self.mode is Mode.COLOURS:
            object.__setattr__(self, "repeats", True)
        if self.mode is not Mode.WORDS:
            object.__setattr__(self, "language", Language.ENGLISH)

    @classmethod
    def of(cls, code: str, language: Language = Language.ENGLISH) -> Self:
        return cls(Mode.of(code), len(code), language=language)

    @property
    def is_long(self) -> bool:
        return self.length > LONGEST

    @property
    def alphabet(self) -> str:
        """The symbols that a code is made of, in order."""
        if self.mode is Mode.COLOURS:
            return "123456" if self.length <= 4 else "12345678"
        return digits if self.mode is Mode.DIGITS else self.language.alphabet


class Feedback(NamedTuple):
    bulls: int
    cows: int

    def __str__(self) -> str:
        return f"+{self.bulls} -{self.cows}"


class Clue(NamedTuple):
    guess: str
    feedback: Feedback


def score(secret: str, guess: str) -> Feedback:
    """Match each symbol of the secret once at most, bulls first."""
    bulls, unmatched = 0, secret
    for hidden, guessed in zip(secret, guess, strict=True):
        bulls += hidden == guessed
        unmatched = unmatched.replace(guessed, "", 1)
    return Feedback(bulls, len(secret) - len(unmatched) - bulls)


def has_repeats(code: str) -> bool:
    return len(set(code)) < len(code)
