"""The search for positions that no tree covers: one guess ahead, for the most information."""

from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine.bulls.codes import Variant
from engine.bulls.solver.kernels import Codes, expected_bits
from engine.bulls.solver.pools import at_most, decode, decode_all, legal_codes
from engine.bulls.words import blocked_words

_WIN_BITS = 2.0
"""A win saves the turn that naming the secret would take, and a late turn is worth about this."""
_GUESSES_TRIED = 12_000
"""Enough for every word of any one length."""
_CANDIDATES_SAMPLED = 600
_FINALISTS = 16
_NEAR_BITS = 0.1
"""Guesses this close in merit do about equally well over a whole game."""
_CLIMB_STARTS = 200


def merits(guesses: Codes, candidates: Codes) -> NDArray[np.float64]:
    """Rate each guess in bits. Only a guess that cannot win or tell anything rates zero."""
    # Rounding makes equal guesses tie, whatever order their terms were added in.
    return np.round(expected_bits(guesses, candidates, _WIN_BITS), 9)


def best_legal_guess(variant: Variant, candidates: Codes) -> str:
    finalists = _finalists(variant, candidates)
    return decode(variant, finalists[merits(finalists, candidates).argmax()])


def near_best_guess(variant: Variant, candidates: Codes, random: Random) -> str:
    """Choose at random among the guesses that are about as good as the best."""
    finalists = np.unique(_finalists(variant, candidates), axis=0)
    rated = merits(finalists, candidates)
    return random.choice(decode_all(variant, finalists[rated >= rated.max() - _NEAR_BITS]))


def best_string(variant: Variant, candidates: Codes) -> str:
    """Strings are too many to try, so improve a good candidate one symbol at a time."""
    if len(candidates) == 1:
        return decode(variant, candidates[0])
    # The neighbours can tell candidates apart even where every candidate is a blocked word.
    guesses = np.concatenate(
        [at_most(_CLIMB_STARTS, candidates), _one_symbol_away(variant, candidates[0])]
    )
    best, best_merit = guesses[0], -1.0
    while True:
        guesses = guesses[[guess not in blocked_words() for guess in decode_all(variant, guesses)]]
        rated = merits(guesses, candidates)
        if rated.max() <= best_merit:
            return decode(variant, best)
        best, best_merit = guesses[rated.argmax()], rated.max()
        guesses = _one_symbol_away(variant, best)


def _finalists(variant: Variant, candidates: Codes) -> Codes:
    """Shortlist guesses against a sample of the candidates."""
    if len(candidates) <= 2:
        return candidates
    sample = at_most(_CANDIDATES_SAMPLED, candidates)
    guesses = np.concatenate([sample, _guesses_tried(variant)])
    return guesses[np.argsort(-merits(guesses, sample), kind="stable")[:_FINALISTS]]


@cache
def _guesses_tried(variant: Variant) -> Codes:
    return at_most(_GUESSES_TRIED, legal_codes(variant))


def _one_symbol_away(variant: Variant, code: Codes) -> Codes:
    symbols = len(variant.mode.alphabet)
    neighbours = np.tile(code, (variant.length, symbols, 1))
    for place in range(variant.length):
        neighbours[place, :, place] = np.arange(symbols)
    return neighbours.reshape(-1, variant.length)
