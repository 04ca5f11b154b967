"""Codes, the kinds of game that use them, and how a guess is scored."""

from dataclasses import dataclass
from enum import StrEnum
from string import ascii_lowercase, digits
from typing import NamedTuple, Self

SHORTEST, LONGEST = 3, 6


class Mode(StrEnum):
    DIGITS = "digits"
    WORDS = "words"

    @classmethod
    def of(cls, code: str) -> "Mode":
        return cls.DIGITS if code.isdigit() else cls.WORDS

    @property
    def alphabet(self) -> str:
        return digits if self is Mode.DIGITS else ascii_lowercase


@dataclass(frozen=True, slots=True)
class Variant:
    """What everyone knows about a secret before the first guess."""

    mode: Mode = Mode.DIGITS
    length: int = 4
    repeats: bool = False

    @classmethod
    def of(cls, code: str) -> Self:
        return cls(Mode.of(code), len(code))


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
