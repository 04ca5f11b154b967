"""Finds strings of over six symbols that fit some clues. There are too many to count them all.

The search is depth first, in two stages. The first chooses how many copies of each symbol there
are, which settles every clue's matches. The second arranges them, which settles its bulls. Each
step tries its choices from a random one onwards, so a search from a new seed finds a new sample.
"""

import numpy as np

from engine.bulls.solver.kernels import Codes, Integers
from engine.kernel_cache import cached_kernel

# A search's state: its random number, the strings found, and the work that it may still do.
_RANDOM, _FOUND, _WORK_LEFT = range(3)


@cached_kernel
def search_strings(
    symbols: int,
    guesses: Codes,
    bulls: Integers,
    matches: Integers,
    seed: int,
    most: int,
    budget: int,
) -> tuple[Codes, bool, int]:
    """Return up to `most` strings that fit, whether they are all that do, and the work done.

    A unit of work is one choice tried. If `bulls` is short, the last guesses may score any.
    """
    clues, length = guesses.shape
    order, copies, later = _symbol_tables(symbols, guesses)
    found, state = np.empty((most, length), np.uint8), np.zeros(3, np.int64)
    state[_RANDOM], state[_WORK_LEFT] = seed, budget
    needs = np.zeros((symbols + 1, clues), np.int64)
    for clue in range(clues):
        needs[0, clue] = matches[clue]
    counts, first = np.zeros(symbols, np.int64), np.zeros(symbols, np.int64)
    room, tried = np.zeros(symbols + 1, np.int64), np.zeros(symbols + 1, np.int64)
    level, room[0] = 0, length
    while level >= 0 and state[_FOUND] < most and state[_WORK_LEFT] > 0:
        if level == symbols and not room[level]:
            _arrange(guesses, bulls, counts, found, state)
        if level == symbols or tried[level] > room[level]:
            level -= 1
            continue
        if not tried[level]:  # about its fair share of the places
            first[level] = (room[level] + _below(symbols - level, state)) // (symbols - level)
        count = counts[order[level]] = (first[level] + tried[level]) % (room[level] + 1)
        left = room[level + 1] = room[level] - count
        tried[level] += 1
        state[_WORK_LEFT] -= 1
        for clue in range(clues):
            wanted = needs[level + 1, clue] = needs[level, clue] - min(count, copies[level, clue])
            if wanted < 0 or wanted > left or wanted > later[level, clue]:
                break
        else:
            level += 1
            tried[level] = 0
    return found[: state[_FOUND]], level < 0, budget - state[_WORK_LEFT]


@cached_kernel
def _arrange(
    guesses: Codes, bulls: Integers, unplaced: Integers, found: Codes, state: Integers
) -> None:
    """Add to `found` the arrangements of some symbols that give every clue its bulls."""
    clues, length, symbols = len(bulls), guesses.shape[1], len(unplaced)
    needs = np.zeros((length + 1, clues), np.int64)
    for clue in range(clues):
        needs[0, clue] = bulls[clue]
    code, tried = np.zeros(length, np.int64), np.zeros(length + 1, np.int64)
    place = 0
    while place >= 0 and state[_FOUND] < len(found) and state[_WORK_LEFT] > 0:
        if place == length:
            for each in range(length):
                found[state[_FOUND], each] = code[each]
            state[_FOUND] += 1
        if place == length or tried[place] == symbols:
            place -= 1
            unplaced[code[place]] += place >= 0
            continue
        symbol = code[place] + 1 if tried[place] else _below(symbols, state)
        symbol = code[place] = symbol * (symbol < symbols)
        tried[place] += 1
        if unplaced[symbol]:
            state[_WORK_LEFT] -= 1
            unplaced[symbol] -= 1
            if _may_place(guesses, needs, place, symbol, unplaced):
                place += 1
                tried[place] = 0
            else:
                unplaced[symbol] += 1


@cached_kernel
def _may_place(
    guesses: Codes, needs: Integers, place: int, symbol: int, unplaced: Integers
) -> bool:
    """Work out the bulls still needed after this place, and check that they are within reach."""
    for clue in range(needs.shape[1]):
        wanted = needs[place + 1, clue] = needs[place, clue] - (guesses[clue, place] == symbol)
        later = place + 1
        while wanted > 0 and later < guesses.shape[1]:
            wanted -= unplaced[guesses[clue, later]] > 0
            later += 1
        if wanted:
            return False
    return True


@cached_kernel
def _below(limit: int, state: Integers) -> int:
    """Draw a number. Numba's own generator is shared by threads, so it would not repeat."""
    state[_RANDOM] = (state[_RANDOM] * 1103515245 + 12345) % 2**31
    return int(state[_RANDOM] >> 8) % limit


@cached_kernel
def _symbol_tables(symbols: int, guesses: Codes) -> tuple[Integers, Integers, Integers]:
    """Order the symbols, and count each guess's copies of each and of all those after it.

    The most guessed come first, since they rule out the most.
    """
    clues, length = guesses.shape
    uses = np.zeros(symbols, np.int64)
    for clue in range(clues):
        for place in range(length):
            uses[guesses[clue, place]] += 1
    order = np.zeros(symbols, np.int64)
    copies, later = np.zeros((symbols, clues), np.int64), np.zeros((symbols, clues), np.int64)
    for level in range(symbols):
        for symbol in range(symbols):
            if uses[symbol] > uses[order[level]]:
                order[level] = symbol
        uses[order[level]] = -1
        for clue in range(clues):
            for place in range(length):
                copies[level, clue] += guesses[clue, place] == order[level]
            later[level, clue] = (later[level - 1, clue] if level else length) - copies[level, clue]
    return order, copies, later
