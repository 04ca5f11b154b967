"""Scoring in bulk. A code here is a row of symbols, each its place in the alphabet."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.kernel_cache import cached_kernel

Codes: TypeAlias = NDArray[np.uint8]
Integers: TypeAlias = NDArray[np.int64]
Weights: TypeAlias = NDArray[np.uint8]
"""How likely each of some codes is, against the others."""

_SYMBOLS = 32
"""In the longest alphabet, which is Russian's."""
_PLACES = 6
_BLANK = _SYMBOLS * _PLACES
"""The token that pads a short code. It is worth nothing, and lets scoring be unrolled."""
_BULL = 8
"""A feedback is packed as `_BULL * bulls + matches`, where matches are bulls plus cows."""
_FEEDBACKS = 64


@cached_kernel
def _tokens(codes: Codes) -> Codes:
    """Number the copies of each symbol, so that a match is a token found in both codes."""
    tokens = np.full((len(codes), _PLACES), _BLANK, np.uint8)
    for row in range(len(codes)):
        for place in range(codes.shape[1]):
            token = codes[row, place]
            for earlier in range(place):
                token += _SYMBOLS * (codes[row, earlier] == codes[row, place])
            tokens[row, place] = token
    return tokens


@cached_kernel
def _fill_worths(worths: Codes, guess: Codes) -> None:
    """Tabulate what each token in each place of a secret adds to this guess's feedback."""
    worths.fill(0)
    for place, token in enumerate(guess):
        if token == _BLANK:
            break
        for any_place in range(_PLACES):
            worths[any_place, token] += 1
        for any_copy in range(token % _SYMBOLS, _BLANK, _SYMBOLS):
            worths[place, any_copy] += _BULL


@cached_kernel
def _feedback(worths: Codes, secrets: Codes, row: int) -> int:
    total = 0
    for place in range(_PLACES):
        total += worths[place, secrets[row, place]]
    return total


@cached_kernel
def fitting_rows(codes: Codes, guesses: Codes, bulls: Integers, matches: Integers) -> Integers:
    """Find the codes that would have given each guess its feedback."""
    secrets = _tokens(codes)
    worths = np.empty((_PLACES, _BLANK + 1), np.uint8)
    rows = np.arange(len(codes))
    for clue, guess in enumerate(_tokens(guesses)):
        _fill_worths(worths, guess)
        kept = 0
        for row in rows:
            if _feedback(worths, secrets, int(row)) == _BULL * bulls[clue] + matches[clue]:
                rows[kept] = row
                kept += 1
        rows = rows[:kept]
    return rows


@cached_kernel
def expected_bits(
    guesses: Codes, candidates: Codes, weights: Weights, win_bits: float
) -> NDArray[np.float64]:
    """Give the bits that each guess is expected to reveal, with `win_bits` more for a win."""
    secrets = _tokens(candidates)
    count, length = candidates.shape
    whole = 0
    for weight in weights:  # With `weights.sum()`, loading this kernel would take 10 MB more.
        whole += weight
    worths = np.empty((_PLACES, _BLANK + 1), np.uint8)
    sizes = np.empty(_FEEDBACKS, np.int32)
    bits = np.empty(len(guesses))
    for index, guess in enumerate(_tokens(guesses)):
        _fill_worths(worths, guess)
        sizes.fill(0)
        for row in range(count):
            sizes[_feedback(worths, secrets, row)] += weights[row]
        total = win_bits * sizes[(_BULL + 1) * length]
        for size in sizes:
            if size:
                total += size * np.log2(whole / size)
        bits[index] = total / whole
    return bits
