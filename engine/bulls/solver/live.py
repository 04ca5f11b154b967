"""The search for positions that no tree covers: one guess ahead, for the most information."""

from functools import cache
from itertools import count, permutations
from math import ceil
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine.bulls.codes import Clue, Variant, score
from engine.bulls.solver.candidates import fitting
from engine.bulls.solver.kernels import Codes, Weights, expected_bits
from engine.bulls.solver.pools import (
    at_most,
    decode,
    decode_all,
    even_weights,
    inoffensive,
    may_say,
    probe_codes,
    sample_ranks,
    sayable,
)
from engine.bulls.words import is_familiar

_WIN_BITS = 2.0
"""A win saves the turn that naming the secret would take, and a late turn is worth about this."""
_PROBES_TRIED = 12_000
_CANDIDATES_SAMPLED = 600
_LIKELIEST_RATED = 1000
_FINALISTS = 16
_NEAR_BITS = 0.1
"""Guesses this close in merit do about equally well over a whole game."""
_CLIMB_STARTS = 200
_NAMES_PER_STRING = 0.005
"""The weight of the names against all the strings. More would slow the search for the rest."""


def merits(
    guesses: Codes, candidates: Codes, weights: Weights | None = None
) -> NDArray[np.float64]:
    """Rate each guess in bits. Only a guess that cannot win or tell anything rates zero."""
    weights = even_weights(candidates) if weights is None else weights
    # Rounding makes equal guesses tie, whatever order their terms were added in.
    return np.round(expected_bits(guesses, candidates, weights, _WIN_BITS), 9)


def best_legal_guess(variant: Variant, candidates: Codes, weights: Weights | None = None) -> str:
    """Choose the guess with the most merit. Without weights, candidates are equally likely."""
    weights = even_weights(candidates) if weights is None else weights
    finalists = _finalists(variant, candidates, weights)
    return decode(variant, finalists[merits(finalists, candidates, weights).argmax()])


def near_best_guess(variant: Variant, candidates: Codes, random: Random) -> str:
    """Choose at random among the guesses that are about as good as the best."""
    finalists = np.unique(_finalists(variant, candidates, even_weights(candidates)), axis=0)
    rated = merits(finalists, candidates)
    return random.choice(decode_all(variant, finalists[rated >= rated.max() - _NEAR_BITS]))


def confirming_guess(variant: Variant, word: Codes, strings: Codes) -> str:
    """Test a word without saying it: leave the fewest other strings, should it be the secret."""
    anagrams = np.array(list(permutations(word)), np.uint8)
    guesses = inoffensive(variant, np.concatenate([anagrams, _one_symbol_away(variant, word)]))

    def strings_left(guess: str) -> int:
        return len(fitting(variant, strings, [Clue(guess, score(decode(variant, word), guess))]))

    return min(
        decode_all(variant, guesses),
        key=lambda guess: (strings_left(guess), not is_familiar(guess, variant.language)),
    )


def harmless_anagram(variant: Variant, word: Codes) -> str:
    """Test a long word without saying it, by shuffling its letters."""
    random = np.random.default_rng(0)
    shuffles = (decode(variant, random.permutation(word)) for _attempt in count())
    return next(guess for guess in shuffles if may_say(variant, guess))


def best_candidate(variant: Variant, candidates: Codes) -> str:
    """Choose among the candidates themselves, unless they are all offensive."""
    guesses = inoffensive(variant, at_most(_CLIMB_STARTS, candidates))
    if not len(guesses):
        return best_string(variant, candidates)
    return decode(variant, guesses[merits(guesses, candidates).argmax()])


def best_for_names(variant: Variant, names: Codes, strings: Codes) -> str:
    """Look for some names and rare words, in a way that also narrows down the other strings."""
    copies = ceil(_NAMES_PER_STRING * len(strings) / len(names))
    return best_string(variant, np.concatenate([np.tile(names, (copies, 1)), strings]))


def best_string(variant: Variant, candidates: Codes) -> str:
    """Hill-climb from a good candidate, a symbol at a time, since strings are too many to try."""
    guesses = np.concatenate(
        [at_most(_CLIMB_STARTS, candidates), _one_symbol_away(variant, candidates[0])]
    )
    if not may_say(variant, decode(variant, candidates[0])):
        # One letter away from `aaaa`, some guess tells any two apart and is sure not to offend.
        plain = _one_symbol_away(variant, np.zeros(variant.length, np.uint8))
        guesses = np.concatenate([guesses, plain])
    best, best_merit = "", -1.0
    while True:
        rated = merits(guesses, candidates)
        ranked = np.argsort(-rated, kind="stable")
        row = next(row for row in ranked if may_say(variant, decode(variant, guesses[row])))
        if rated[row] <= best_merit:
            return best
        best, best_merit = decode(variant, guesses[row]), rated[row]
        guesses = _one_symbol_away(variant, guesses[row])


def _finalists(variant: Variant, candidates: Codes, weights: Weights) -> Codes:
    """Shortlist guesses against a sample of the candidates."""
    winners = sayable(variant, candidates)
    winners = (
        winners[:_CANDIDATES_SAMPLED] if variant.is_long else at_most(_CANDIDATES_SAMPLED, winners)
    )
    if len(winners) and len(candidates) <= 2:
        return winners
    guesses = np.concatenate([winners, _probes_tried(variant)])
    sample = sample_ranks(_CANDIDATES_SAMPLED, len(candidates))
    if variant.is_long:  # Their weights are so uneven that the likeliest are a better sample.
        sample = np.arange(min(_LIKELIEST_RATED, len(candidates)))
    rated = merits(guesses, candidates[sample], weights[sample])
    return guesses[np.argsort(-rated, kind="stable")[:_FINALISTS]]


@cache
def _probes_tried(variant: Variant) -> Codes:
    return at_most(_PROBES_TRIED, probe_codes(variant))


def _one_symbol_away(variant: Variant, code: Codes) -> Codes:
    symbols = len(variant.alphabet)
    neighbours = np.tile(code, (variant.length, symbols, 1))
    for place in range(variant.length):
        neighbours[place, :, place] = np.arange(symbols)
    return neighbours.reshape(-1, variant.length)
