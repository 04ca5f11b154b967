"""Counts and samples the strings that fit some clues, without listing them.

Six letters make 309 million strings. They are grown a symbol at a time, from only the symbols that
leave every clue within reach, and the choices for the last place are counted all at once. A set of
symbols is a bit mask.
"""

import numpy as np
from numba import njit

from engine.bulls.solver.kernels import Codes, Integers

# What a clue still asks of the places to come: bulls, matches, and the symbols that would match.
_BULLS, _MATCHES, _MATCHING = range(3)


@njit(nogil=True, cache=True)
def walk_strings(
    symbols: int, guesses: Codes, bulls: Integers, matches: Integers, ranks: Integers
) -> tuple[int, Codes]:
    """Count the strings that fit, and pick out those at the given ascending ranks among them."""
    length = guesses.shape[1]
    alphabet = (1 << symbols) - 1
    due = _first_dues(guesses, bulls, matches)
    picked = np.empty((len(ranks), length), np.uint8)
    code = np.empty(length, np.uint8)
    untried = np.empty(length, np.int64)
    count = found = place = 0
    untried[0] = alphabet & _allowed(guesses, due, place)
    while place >= 0:
        if place == length - 1:
            endings = _size(untried[place])
            while found < len(ranks) and ranks[found] < count + endings:
                code[place] = _member(untried[place], ranks[found] - count)
                for copied in range(length):
                    picked[found, copied] = code[copied]
                found += 1
            count += endings
            place -= 1
        elif untried[place]:
            code[place] = _member(untried[place], 0)
            untried[place] &= untried[place] - 1
            _pay_dues(guesses, due, code, place)
            place += 1
            untried[place] = alphabet & _allowed(guesses, due, place)
        else:
            place -= 1
    return count, picked


@njit(nogil=True, cache=True)
def _first_dues(guesses: Codes, bulls: Integers, matches: Integers) -> Integers:
    clues, length = guesses.shape
    due = np.zeros((length, clues, 3), np.int64)
    for clue in range(clues):
        due[0, clue, _BULLS], due[0, clue, _MATCHES] = bulls[clue], matches[clue]
        for symbol in guesses[clue]:
            due[0, clue, _MATCHING] |= 1 << symbol
    return due


@njit(nogil=True, cache=True)
def _pay_dues(guesses: Codes, due: Integers, code: Codes, place: int) -> None:
    """Work out what is due from the next place on, given the symbol just put in this one."""
    symbol = code[place]
    copies = 0
    for earlier in range(place + 1):
        copies += code[earlier] == symbol
    for clue in range(len(guesses)):
        copies_guessed = 0
        for any_place in range(len(code)):
            copies_guessed += guesses[clue, any_place] == symbol
        used_up = (copies == copies_guessed) << symbol
        due[place + 1, clue, _BULLS] = due[place, clue, _BULLS] - (guesses[clue, place] == symbol)
        due[place + 1, clue, _MATCHES] = due[place, clue, _MATCHES] - (copies <= copies_guessed)
        due[place + 1, clue, _MATCHING] = due[place, clue, _MATCHING] & ~used_up


@njit(nogil=True, cache=True)
def _allowed(guesses: Codes, due: Integers, place: int) -> int:
    """Find the symbols for a place that neither overshoot a clue nor put it out of reach."""
    places = guesses.shape[1] - place
    allowed = -1
    for clue in range(len(guesses)):
        allowed &= _keeping_pace(1 << guesses[clue, place], due[place, clue, _BULLS], places)
        allowed &= _keeping_pace(due[place, clue, _MATCHING], due[place, clue, _MATCHES], places)
    return allowed


@njit(nogil=True, cache=True)
def _keeping_pace(scoring: int, due: int, places: int) -> int:
    if due == 0:
        return ~scoring
    return scoring if due == places else -1


@njit(nogil=True, cache=True)
def _size(symbols: int) -> int:
    size = 0
    while symbols:
        symbols &= symbols - 1
        size += 1
    return size


@njit(nogil=True, cache=True)
def _member(symbols: int, rank: int) -> int:
    for _ in range(rank):
        symbols &= symbols - 1
    return _size(~symbols & (symbols - 1))
