"""Greedy entropy: the guess whose feedback is expected to reveal the most."""

import numpy as np

from engine.bulls.codes import Variant
from engine.bulls.solver.candidates import Candidates, at_most, decode, usual_codes
from engine.bulls.solver.kernels import Codes, entropies
from engine.bulls.words import blocked_words

_MOST_PAIRS = 24_000_000
"""Scores to work out for one guess: enough to try every word against the largest sample."""
_CLIMB_STARTS = 200


def most_revealing_guess(variant: Variant, candidates: Candidates) -> str:
    if candidates.count == 1:
        return decode(variant, candidates.sample[0])
    if candidates.unusual:
        return _climb(variant, candidates.sample)
    affordable = _MOST_PAIRS // len(candidates.sample)
    guesses = at_most(affordable, usual_codes(variant))
    return decode(variant, guesses[entropies(guesses, candidates.sample).argmax()])


def _climb(variant: Variant, candidates: Codes) -> str:
    """Strings are too many to try, so improve a good candidate one symbol at a time."""
    guesses = np.concatenate(
        [at_most(_CLIMB_STARTS, candidates), _one_symbol_away(variant, candidates[0])]
    )
    best, best_bits = guesses[0], -1.0
    while True:
        guesses = guesses[[decode(variant, guess) not in blocked_words() for guess in guesses]]
        bits = entropies(guesses, candidates)
        if bits.max() <= best_bits:
            return decode(variant, best)
        best, best_bits = guesses[bits.argmax()], bits.max()
        guesses = _one_symbol_away(variant, best)


def _one_symbol_away(variant: Variant, code: Codes) -> Codes:
    symbols = len(variant.mode.alphabet)
    neighbours = np.tile(code, (variant.length, symbols, 1))
    for place in range(variant.length):
        neighbours[place, :, place] = np.arange(symbols)
    return neighbours.reshape(-1, variant.length)
