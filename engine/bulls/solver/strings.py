"""Counts and samples the strings that fit some clues, without listing them.

Six letters make 309 million strings. They are grown a symbol at a time, from only the symbols that
leave every clue within reach. Symbols that are in no guess all have the same number of endings, so
only those that hold a string to be picked are walked after the first. Symbol sets are bit masks.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from engine.bulls.solver.kernels import Codes, Integers
from engine.kernel_cache import cached_kernel

# What a clue still asks of the places to come: bulls, matches, and the symbols that would match.
_BULLS, _MATCHES, _MATCHING = range(3)
_PAST_THE_END = 2**40
_UNKNOWN = 2 * _PAST_THE_END
"""A number of endings too great ever to be skipped."""


@cached_kernel
def walk_strings(
    symbols: int, guesses: Codes, bulls: Integers, matches: Integers, ranks: Integers
) -> tuple[int, Codes]:
    """Count the strings that fit, and pick out those at the given ascending ranks among them."""
    length = guesses.shape[1]
    alphabet = (1 << symbols) - 1
    unguessed = alphabet & ~_mask(guesses.ravel())
    needs = _initial_needs(guesses, bulls, matches)
    picked = np.empty((len(ranks), length), np.uint8)
    code = np.empty(length, np.uint8)
    untried = np.empty(length, np.int64)
    count_on_entry = np.empty(length, np.int64)
    endings_if_unguessed = np.full(length, _UNKNOWN)
    count = found = place = 0
    untried[0] = alphabet & _allowed(guesses, needs, place)
    while place >= 0:
        if not untried[place]:
            place -= 1
            if place >= 0 and unguessed >> code[place] & 1:
                endings_if_unguessed[place] = count - count_on_entry[place]
            continue

        next_rank = ranks[found] if found < len(ranks) else _PAST_THE_END
        code[place] = trailing_zeros(untried[place])  # type: ignore[call-arg]
        untried[place] &= untried[place] - 1
        if place == length - 1:
            if count == next_rank:
                _copy(code, picked[found])
                found += 1
            count += 1
        elif unguessed >> code[place] & 1 and count + endings_if_unguessed[place] <= next_rank:
            count += endings_if_unguessed[place]
        else:
            count_on_entry[place] = count
            _update_needs(guesses, needs, code, place)
            place += 1
            untried[place] = alphabet & _allowed(guesses, needs, place)
            endings_if_unguessed[place] = _UNKNOWN
    return count, picked[:found]


@cached_kernel
def _initial_needs(guesses: Codes, bulls: Integers, matches: Integers) -> Integers:
    clues, length = guesses.shape
    needs = np.zeros((length, clues, 3), np.int64)
    for clue in range(clues):
        needs[0, clue, _BULLS], needs[0, clue, _MATCHES] = bulls[clue], matches[clue]
        needs[0, clue, _MATCHING] = _mask(guesses[clue])
    return needs


@cached_kernel
def _update_needs(guesses: Codes, needs: Integers, code: Codes, place: int) -> None:
    """Work out what each clue still needs, given the symbol just put in this place."""
    symbol = code[place]
    copies = 0
    for earlier in range(place + 1):
        copies += code[earlier] == symbol
    for clue in range(len(guesses)):
        copies_guessed = 0
        for any_place in range(len(code)):
            copies_guessed += guesses[clue, any_place] == symbol
        used_up = (copies == copies_guessed) << symbol
        is_bull = guesses[clue, place] == symbol
        needs[place + 1, clue, _BULLS] = needs[place, clue, _BULLS] - is_bull
        needs[place + 1, clue, _MATCHES] = needs[place, clue, _MATCHES] - (copies <= copies_guessed)
        needs[place + 1, clue, _MATCHING] = needs[place, clue, _MATCHING] & ~used_up


@cached_kernel
def _allowed(guesses: Codes, needs: Integers, place: int) -> int:
    """Find the symbols for a place that neither overshoot a clue nor put it out of reach."""
    places = guesses.shape[1] - place
    allowed = -1
    for clue in range(len(guesses)):
        allowed &= _feasible(1 << guesses[clue, place], needs[place, clue, _BULLS], places)
        allowed &= _feasible(needs[place, clue, _MATCHING], needs[place, clue, _MATCHES], places)
    return allowed


@cached_kernel
def _feasible(scoring: int, needed: int, places: int) -> int:
    if needed == 0:
        return ~scoring
    return scoring if needed == places else -1


@cached_kernel
def _mask(symbols: Codes) -> int:
    mask = 0
    for symbol in symbols:
        mask |= 1 << symbol
    return mask


@cached_kernel
def _copy(source: Codes, target: Codes) -> None:
    """Copy a code. Assigning to a slice takes Numba seconds to compile."""
    for place, symbol in enumerate(source):
        target[place] = symbol
