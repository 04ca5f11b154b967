"""The secrets that the clues still allow."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.bulls.codes import Clue, Mode, Variant
from engine.bulls.solver.kernels import Codes, Integers, fitting_rows
from engine.bulls.solver.pools import encode, legal_codes, sample_ranks
from engine.bulls.solver.strings import walk_strings
from engine.errors import N_, Refusal

_STRINGS_SAMPLED = 2000


class NothingFits(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("No secret fits all of that feedback, so some of it must be wrong."))


class AlreadySolved(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("That secret has been found, so there is nothing left to guess."))


@dataclass(frozen=True, slots=True)
class Candidates:
    count: int
    codes: Codes
    """All of them, or a fair sample where there are thousands of unusual ones."""
    unusual: bool
    """Whether these are any strings at all, rather than words or codes of different digits."""


def find_candidates(variant: Variant, clues: Sequence[Clue]) -> Candidates:
    """Look among the usual secrets first, and among all strings once the clues rule those out."""
    feedbacks = {clue.feedback for clue in clues}
    if any(min(feedback) < 0 or sum(feedback) > variant.length for feedback in feedbacks):
        return Candidates(0, encode(variant, ()), unusual=True)
    if not (variant.mode is Mode.DIGITS and variant.repeats):
        usual = fitting(variant, legal_codes(variant), clues)
        if len(usual):
            return Candidates(len(usual), usual, unusual=False)
    return fitting_strings(variant, clues)


def narrow(variant: Variant, clues: Sequence[Clue], before: Candidates) -> Candidates:
    """`find_candidates`, given what it found without the last clue."""
    if before.count == len(before.codes):
        left = fitting(variant, before.codes, clues[-1:])
        if len(left):
            return Candidates(len(left), left, before.unusual)
    return fitting_strings(variant, clues)


def fitting(variant: Variant, codes: Codes, clues: Sequence[Clue]) -> Codes:
    if not clues:
        return codes
    return codes.take(fitting_rows(codes, *_as_arrays(variant, clues)), axis=0)


def check_unsolved(variant: Variant, clues: Sequence[Clue]) -> None:
    if any(clue.feedback.bulls == variant.length for clue in clues):
        raise AlreadySolved


def fitting_strings(variant: Variant, clues: Sequence[Clue]) -> Candidates:
    """Look among all strings, usual or not."""
    symbols, evidence = len(variant.alphabet), _as_arrays(variant, clues)
    count, sample = walk_strings(symbols, *evidence, np.arange(_STRINGS_SAMPLED))
    if count > _STRINGS_SAMPLED:
        _, sample = walk_strings(symbols, *evidence, sample_ranks(_STRINGS_SAMPLED, count))
    return Candidates(count, sample, unusual=True)


def _as_arrays(variant: Variant, clues: Sequence[Clue]) -> tuple[Codes, Integers, Integers]:
    guesses = encode(variant, (clue.guess for clue in clues))
    bulls = np.array([clue.feedback.bulls for clue in clues], np.int64)
    cows = np.array([clue.feedback.cows for clue in clues], np.int64)
    return guesses, bulls, bulls + cows
