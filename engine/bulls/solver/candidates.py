"""The secrets that the clues still allow."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.bulls.codes import Clue, Mode, Variant
from engine.bulls.feedback import possible_cows
from engine.bulls.solver.kernels import Codes, Integers, fitting_rows
from engine.bulls.solver.pools import encode, further_codes, legal_codes, sample_ranks
from engine.bulls.solver.sampling import search_strings
from engine.bulls.solver.strings import walk_strings
from engine.errors import N_, Refusal

_STRINGS_SAMPLED = 2000
_LONG_STRINGS_LISTED, _LONG_STRINGS_SAMPLED = 300, 100
_SAMPLING_WORK = 80_000
_ATTEMPTS = ((_SAMPLING_WORK, 1), (500_000, 1), (150_000, 0.5), (10_000_000, 0))
"""The work allowed for each attempt to find long strings, and the share of the bulls it must fit.

A guess that fits only the latest clues' bulls still tells something, and eases the next search.
"""


class NothingFits(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("No secret fits all of those scores, so one of them must be wrong."))


class AlreadySolved(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("That secret has been found, so there is nothing left to guess."))


@dataclass(frozen=True, slots=True)
class Candidates:
    count: int
    """How many there are, or how many were found if they are not `is_counted`."""
    codes: Codes
    """All of them, or a fair sample where there are thousands of unusual ones."""
    unusual: bool
    """Whether these are any strings at all, rather than words or codes of different digits."""
    is_counted: bool = True
    """If not, they are long strings, and where those are hard to find they only come close."""

    @property
    def exact_count(self) -> int | None:
        return self.count if self.is_counted else None

    @property
    def is_listed(self) -> bool:
        """Whether `codes` holds them all."""
        return self.exact_count == len(self.codes)


def find_candidates(variant: Variant, clues: Sequence[Clue]) -> Candidates:
    """Look among the usual secrets first, and among all strings once the clues rule those out."""
    feedbacks = {clue.feedback for clue in clues}
    if any(
        bulls < 0 or cows not in possible_cows(variant.length, bulls) for bulls, cows in feedbacks
    ):
        return Candidates(0, encode(variant, ()), unusual=True)
    usual = fitting_usual(variant, clues)
    if len(usual):
        return Candidates(len(usual), usual, unusual=False)
    return fitting_strings(variant, clues)


def has_usual_secrets(variant: Variant) -> bool:
    """Say whether some secrets are likelier than others. Over six digits, repeats are usual."""
    return variant.mode is not Mode.DIGITS or not (variant.repeats or variant.is_long)


def fitting_usual(variant: Variant, clues: Sequence[Clue]) -> Codes:
    """Look among the codes of different digits, or in the dictionary and then among names."""
    if not has_usual_secrets(variant):
        return encode(variant, ())
    usual = fitting(variant, legal_codes(variant), clues)
    return usual if len(usual) else fitting(variant, further_codes(variant), clues)


def narrow(variant: Variant, clues: Sequence[Clue], before: Candidates) -> Candidates:
    """Update the candidates in `before` with the last clue, which is faster than a new search."""
    # Long strings are found afresh, so that a solve is the same as when it is asked for each guess.
    if before.is_listed and not (variant.is_long and before.unusual):
        left = fitting(variant, before.codes, clues[-1:])
        if len(left):
            return Candidates(len(left), left, before.unusual)
    return (fitting_strings if before.unusual else find_candidates)(variant, clues)


def fitting(variant: Variant, codes: Codes, clues: Sequence[Clue]) -> Codes:
    if not clues:
        return codes
    return codes.take(fitting_rows(codes, *_as_arrays(variant, clues)), axis=0)


def check_unsolved(variant: Variant, clues: Sequence[Clue]) -> None:
    if any(clue.feedback.bulls == variant.length for clue in clues):
        raise AlreadySolved


def fitting_strings(variant: Variant, clues: Sequence[Clue]) -> Candidates:
    """Look among all strings, usual or not."""
    if variant.is_long:
        return _fitting_long_strings(variant, clues)
    symbols, evidence = len(variant.alphabet), _as_arrays(variant, clues)
    count, sample = walk_strings(symbols, *evidence, np.arange(_STRINGS_SAMPLED))
    if count > _STRINGS_SAMPLED:
        _, sample = walk_strings(symbols, *evidence, sample_ranks(_STRINGS_SAMPLED, count))
    return Candidates(count, sample, unusual=True)


def _fitting_long_strings(variant: Variant, clues: Sequence[Clue]) -> Candidates:
    """List them if they are few and quickly found, and otherwise sample them."""
    guesses, bulls, matches = _as_arrays(variant, clues[::-1])
    for attempt, (budget, share) in enumerate(_ATTEMPTS):
        heeded = bulls[: int(share * len(bulls))]
        search = partial(search_strings, len(variant.alphabet), guesses, heeded, matches)
        seed = 1000 * len(clues) + _LONG_STRINGS_SAMPLED * attempt
        listed, is_complete, spent = search(seed, _LONG_STRINGS_LISTED, budget)
        if is_complete and share == 1:
            return Candidates(len(listed), listed, unusual=True)
        if is_complete or len(listed):
            break
    samples = [listed[:1]]
    while len(listed) and spent < 2 * _SAMPLING_WORK and len(samples) < _LONG_STRINGS_SAMPLED:
        sample, _is_complete, work = search(seed + len(samples), 1, _SAMPLING_WORK)
        samples.append(sample)
        spent += work
    codes = np.unique(np.concatenate(samples), axis=0)
    return Candidates(len(codes), codes, unusual=True, is_counted=False)


def _as_arrays(variant: Variant, clues: Sequence[Clue]) -> tuple[Codes, Integers, Integers]:
    guesses = encode(variant, (clue.guess for clue in clues))
    bulls = np.array([clue.feedback.bulls for clue in clues], np.int64)
    cows = np.array([clue.feedback.cows for clue in clues], np.int64)
    return guesses, bulls, bulls + cows
