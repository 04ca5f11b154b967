"""The solver's hot loops. A code here is a row of symbols, each its place in the alphabet."""

from typing import TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

Codes: TypeAlias = NDArray[np.uint8]

_SYMBOLS = 26
_MOST_COPIES = 6
_TOKENS = _SYMBOLS * _MOST_COPIES
BULL = 8
"""A feedback is packed as `BULL * bulls + matches`, where matches are bulls plus cows."""
_FEEDBACKS = 64


@njit(nogil=True, cache=True)
def _tokens(codes: Codes) -> Codes:
    """Number the copies of each symbol, so that a match is a token found in both codes."""
    tokens = codes.copy()
    for row in range(len(codes)):
        for place in range(codes.shape[1]):
            for earlier in range(place):
                if codes[row, earlier] == codes[row, place]:
                    tokens[row, place] += _SYMBOLS
    return tokens


@njit(nogil=True, cache=True)
def _fill_worths(worths: Codes, guess: Codes) -> None:
    """Tabulate what each token in each place of a secret adds to this guess's feedback."""
    worths[:] = 0
    for place, token in enumerate(guess):
        for any_place in range(len(guess)):
            worths[any_place, token] += 1
        for any_copy in range(token % _SYMBOLS, _TOKENS, _SYMBOLS):
            worths[place, any_copy] += BULL


@njit(nogil=True, cache=True)
def _feedback(worths: Codes, secrets: Codes, row: int) -> int:
    total = 0
    for place in range(secrets.shape[1]):
        total += worths[place, secrets[row, place]]
    return total


@njit(nogil=True, cache=True)
def fitting(codes: Codes, guesses: Codes, feedbacks: Codes) -> Codes:
    """Keep the codes that would have given each guess its feedback."""
    secrets = _tokens(codes)
    worths = np.empty((codes.shape[1], _TOKENS), np.uint8)
    fits = np.ones(len(codes), np.bool_)
    for clue, guess in enumerate(_tokens(guesses)):
        _fill_worths(worths, guess)
        for row in range(len(codes)):
            fits[row] = fits[row] and _feedback(worths, secrets, row) == feedbacks[clue]
    return codes[fits]


@njit(nogil=True, cache=True)
def entropies(guesses: Codes, candidates: Codes) -> NDArray[np.float64]:
    """Give the bits that each guess is expected to reveal about the candidates."""
    secrets = _tokens(candidates)
    length = candidates.shape[1]
    worths = np.empty((length, _TOKENS), np.uint8)
    sizes = np.empty(_FEEDBACKS, np.int32)
    bits = np.zeros(len(guesses))
    for index, guess in enumerate(_tokens(guesses)):
        _fill_worths(worths, guess)
        sizes[:] = 0
        for row in range(len(secrets)):
            sizes[_feedback(worths, secrets, row)] += 1
        for size in sizes:
            if size:
                bits[index] -= size / len(secrets) * np.log2(size / len(secrets))
        # Among equals, prefer a guess that could be the secret.
        bits[index] += 1e-9 * sizes[(BULL + 1) * length]
    return bits


@njit(nogil=True, cache=True)
def fitting_strings(
    symbols: int, guesses: Codes, feedbacks: Codes, most: int, random: np.random.Generator
) -> tuple[int, Codes]:
    """Count every string that fits the clues, and keep a fair sample of them.

    There are 309 million strings of six letters, so they are grown a symbol at a time, and a
    beginning is dropped as soon as some clue is overshot or out of reach.
    """
    clues, length = guesses.shape
    copies_guessed = np.zeros((symbols, clues), np.int8)
    for clue in range(clues):
        for symbol in guesses[clue]:
            copies_guessed[symbol, clue] += 1
    bulls_due = np.empty((length + 1, clues), np.int8)
    matches_due = np.empty((length + 1, clues), np.int8)
    bulls_due[0], matches_due[0] = feedbacks // BULL, feedbacks % BULL

    sample = np.empty((most, length), np.uint8)
    count = 0
    code = np.full(length, -1)
    copies = np.zeros(symbols, np.int8)
    place = 0
    while place >= 0:
        code[place] += 1
        symbol = code[place]
        if symbol == symbols:
            code[place] = -1
            place -= 1
            if place >= 0:
                copies[code[place]] -= 1
            continue

        places_left = length - place - 1
        for clue in range(clues):
            bulls = bulls_due[place, clue] - (guesses[clue, place] == symbol)
            matches = matches_due[place, clue] - (copies[symbol] < copies_guessed[symbol, clue])
            if not (0 <= bulls <= places_left and 0 <= matches <= places_left):
                break
            bulls_due[place + 1, clue], matches_due[place + 1, clue] = bulls, matches
        else:
            if places_left:
                copies[symbol] += 1
                place += 1
            else:
                _offer(sample, code, count, random)
                count += 1
    return count, sample[: min(count, most)]


@njit(nogil=True, cache=True)
def _offer(sample: Codes, code: NDArray[np.int64], seen: int, random: np.random.Generator) -> None:
    """Reservoir sampling: every code offered is equally likely to stay."""
    slot = seen if seen < len(sample) else int(random.random() * (seen + 1))
    if slot < len(sample):
        sample[slot] = code
