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
_BLOCK = 6
"""Codes are padded to one or two blocks of so many places, which lets scoring be unrolled."""
_BLANK = 0
"""The token that pads a code. It scores nothing."""

Tokens: TypeAlias = NDArray[np.uint16]


@cached_kernel
def _tokens(codes: Codes) -> Tokens:
    """Number the copies of each symbol, so that a match is a token found in both codes."""
    width = _BLOCK if codes.shape[1] <= _BLOCK else 2 * _BLOCK
    tokens = np.full((len(codes), width), _BLANK, np.uint16)
    for row in range(len(codes)):
        for place in range(codes.shape[1]):
            token = codes[row, place] + 1
            for earlier in range(place):
                token += _SYMBOLS * (codes[row, earlier] == codes[row, place])
            tokens[row, place] = token
    return tokens


@cached_kernel
def _empty_table(secrets: Tokens) -> Codes:
    return np.empty((secrets.shape[1], _SYMBOLS * secrets.shape[1] + 1), np.uint8)


@cached_kernel
def _fill_table(table: Codes, guess: Tokens, length: int) -> None:
    """Tabulate what each token in each place of a secret adds to this guess's feedback.

    A feedback is packed as `(length + 1) * bulls + matches`, where matches are bulls plus cows.
    """
    table.fill(0)
    for place in range(length):
        token = guess[place]
        for any_place in range(length):
            table[any_place, token] += 1
        for copy in range(length):
            table[place, (token - 1) % _SYMBOLS + 1 + copy * _SYMBOLS] += length + 1


@cached_kernel
def _feedback(table: Codes, secrets: Tokens, row: int) -> int:
    total = 0
    for place in range(_BLOCK):
        total += table[place, secrets[row, place]]
    if secrets.shape[1] > _BLOCK:
        for place in range(_BLOCK, 2 * _BLOCK):
            total += table[place, secrets[row, place]]
    return total


@cached_kernel
def fitting_rows(codes: Codes, guesses: Codes, bulls: Integers, matches: Integers) -> Integers:
    """Find the codes that would have given each guess its feedback."""
    secrets, length = _tokens(codes), codes.shape[1]
    table = _empty_table(secrets)
    rows = np.arange(len(codes))
    for clue, guess in enumerate(_tokens(guesses)):
        _fill_table(table, guess, length)
        kept = 0
        for row in rows:
            if _feedback(table, secrets, int(row)) == (length + 1) * bulls[clue] + matches[clue]:
                rows[kept] = row
                kept += 1
        rows = rows[:kept]
    return rows


@cached_kernel
def expected_bits(
    guesses: Codes, candidates: Codes, weights: Weights, win_bits: float
) -> NDArray[np.float64]:
    """Return the bits that each guess is expected to reveal, with `win_bits` more for a win."""
    secrets = _tokens(candidates)
    count, length = candidates.shape
    whole = 0
    for weight in weights:  # With `weights.sum()`, loading this kernel would take 10 MB more.
        whole += weight
    table = _empty_table(secrets)
    sizes = np.empty((length + 1) ** 2, np.int32)
    bits = np.empty(len(guesses))
    for index, guess in enumerate(_tokens(guesses)):
        _fill_table(table, guess, length)
        sizes.fill(0)
        for row in range(count):
            sizes[_feedback(table, secrets, row)] += weights[row]
        total = win_bits * sizes[-1]
        for size in sizes:
            if size:
                total += size * np.log2(whole / size)
        bits[index] = total / whole
    return bits
