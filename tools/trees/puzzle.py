"""Lays out a set of codes for the search. From here on, a code is its index in that set."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.bulls.solver.kernels import Codes, Integers

_BITS_A_TURN = 2


class Vocabulary(NamedTuple):
    """How likely each code is, and when it may be said, as in `engine.bulls.solver.pools`."""

    weights: Integers
    """They must not rise from one code to the next."""
    probes: NDArray[np.bool_]
    """Whether each code may be guessed once it is ruled out."""
    familiar: int
    """The codes from this one on are guessed only when none before it is left."""
    inoffensive: int
    """The codes from this one on are guessed only as the last candidate."""

    @classmethod
    def plain(cls, count: int) -> Self:
        return cls(np.ones(count, np.int64), np.ones(count, np.bool_), count, count)


class Puzzle(NamedTuple):
    """Every code is a possible secret."""

    vocabulary: Vocabulary
    worths: Codes
    """For each symbol in each place, what it adds to the feedback against every code."""
    rows: Integers
    """For each code, the rows of `worths` that add up to its feedbacks."""
    win: int
    """The highest feedback, as a feedback is packed: `length * bulls + matches`."""
    branching: int
    """How many feedbacks there are besides a win."""
    successors: Integers
    """See `symmetry.successor_table`."""
    fingerprints: Integers
    """128 random bits for each code. Those of a set's codes combine to name the set."""
    estimates: Integers
    """For each weight of set, roughly its cost in thousandths. It only puts guesses in order."""
    width: int
    """How many guesses to try for each set."""


def lay_out(codes: Codes, vocabulary: Vocabulary, successors: Integers, width: int) -> Puzzle:
    count, length = codes.shape
    worths, rows = _worths(codes)
    weights = np.arange(1, vocabulary.weights.sum() + 1)
    estimates = weights * (1 + np.log2(weights) / _BITS_A_TURN)
    return Puzzle(
        vocabulary=vocabulary,
        worths=worths,
        rows=rows,
        win=length * length + length,
        # Any bulls and cows that fit in the length, but for a win and for one cow short of a win.
        branching=(length + 1) * (length + 2) // 2 - 2,
        successors=successors,
        fingerprints=np.random.default_rng(0).integers(-(2**63), 2**63, (count, 2)),
        estimates=np.append(0, 1000 * estimates).astype(np.int64),
        width=width,
    )


def _worths(codes: Codes) -> tuple[Codes, Integers]:
    """Split scoring into a term for each place, so that no table has a cell for every pair."""
    length = codes.shape[1]
    terms: dict[tuple[int, int, int], int] = {}
    rows = [
        [
            terms.setdefault((place, symbol, code[:place].count(symbol)), len(terms))
            for place, symbol in enumerate(code)
        ]
        for code in codes.tolist()
    ]
    worths = [
        length * (codes[:, place] == symbol) + ((codes == symbol).sum(axis=1) > earlier_copies)
        for place, symbol, earlier_copies in terms
    ]
    return np.array(worths, np.uint8), np.array(rows, np.int64)
