"""The secrets that the clues still allow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations

import numpy as np

from engine.bulls.codes import Clue, Mode, Variant
from engine.bulls.solver import kernels
from engine.bulls.solver.kernels import Codes
from engine.bulls.words import dictionary

_SAMPLE = 2000


@dataclass(frozen=True, slots=True)
class Candidates:
    count: int
    sample: Codes
    """All of them, or a fair sample where there are thousands."""
    unusual: bool
    """Whether these are any strings at all, rather than words or codes of different digits."""


def find_candidates(variant: Variant, clues: Sequence[Clue]) -> Candidates:
    """Look among the usual secrets first, and among all strings once the clues rule those out."""
    guesses = encode(variant, (clue.guess for clue in clues))
    feedbacks = np.array(
        [kernels.BULL * bulls + bulls + cows for _, (bulls, cows) in clues], np.uint8
    )
    random = np.random.default_rng(0)
    if not (variant.mode is Mode.DIGITS and variant.repeats):
        usual = kernels.fitting(usual_codes(variant), guesses, feedbacks)
        if len(usual):
            return Candidates(len(usual), at_most(_SAMPLE, usual), unusual=False)
    symbols = len(variant.mode.alphabet)
    count, sample = kernels.fitting_strings(symbols, guesses, feedbacks, _SAMPLE, random)
    return Candidates(count, sample, unusual=True)


@cache
def usual_codes(variant: Variant) -> Codes:
    if variant.mode is Mode.WORDS:
        return encode(variant, dictionary(variant.length))
    codes = permutations(range(10), variant.length)
    return np.fromiter(codes, np.dtype((np.uint8, variant.length)))


def at_most(count: int, codes: Codes) -> Codes:
    """Thin the codes out, the same way every time, so that a solve can be repeated."""
    if len(codes) <= count:
        return codes
    return codes[np.random.default_rng(0).choice(len(codes), count, replace=False)]


def encode(variant: Variant, codes: Iterable[str]) -> Codes:
    characters = np.frombuffer("".join(codes).encode("ascii"), np.uint8)
    return (characters - np.uint8(ord(variant.mode.alphabet[0]))).reshape(-1, variant.length)


def decode(variant: Variant, code: Codes) -> str:
    return "".join(variant.mode.alphabet[symbol] for symbol in code)
