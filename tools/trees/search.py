"""Branch and bound for the cheapest decision tree.

The cost of a set of candidates is the total number of guesses over all of them, and a floor is a
lower bound on a cost. A guess splits a set into parts, one for each feedback.

The kernels share a file because Numba's cache notices a change only in the file of the kernel that
was called.
"""

from typing import TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

from engine.bulls.solver.kernels import Codes, Integers
from tools.trees.puzzle import Puzzle

Verdict: TypeAlias = tuple[int, int]
"""A cost and the guess that achieves it, or a floor and `NO_GUESS`."""
Memo: TypeAlias = dict[tuple[int, int], Verdict]

NO_GUESS = -1
IMPOSSIBLE = 10**9


@njit(nogil=True, cache=True)
def new_memo() -> Memo:
    # Numba takes a dictionary's types from its first entry.
    return {(0, 0): (IMPOSSIBLE, NO_GUESS)}


@njit(nogil=True, cache=True)
def search(
    puzzle: Puzzle, memo: Memo, candidates: Integers, group: int, turns: int, bound: int
) -> Verdict:
    """Find the least cost within so many turns, or else a floor that is at least the bound."""
    cost, best = _try_candidates(puzzle, candidates, turns)
    if best != NO_GUESS or cost >= bound:
        return cost, best
    key = _key(puzzle, candidates, turns)
    cost, best = memo.get(key, (cost, best))
    if best != NO_GUESS or cost >= bound:
        return cost, best

    totals, branching = _rough_floors(puzzle, candidates, group)
    floors = _size_floors(len(candidates), branching, turns - 1)
    for guess in _shortlist(puzzle, candidates, floors, totals, bound):
        if totals[guess] >= bound:
            continue
        members, starts, sizes = _split(puzzle, candidates, guess)
        costs = floors[sizes]
        successor = puzzle.successors[group, guess]
        # Go through the parts twice, at first asking only whether each can meet its floor. That
        # is quick, and the higher floors that come back often refute the guess.
        for step in range(2 * len(sizes)):
            part = step % len(sizes)
            slack = 1 if step < len(sizes) else bound - totals[guess]
            subset = members[starts[part] : starts[part] + sizes[part]]
            cost, _ = search(puzzle, memo, subset, successor, turns - 1, costs[part] + slack)
            totals[guess] += cost - costs[part]
            costs[part] = cost
            if totals[guess] >= bound:
                break
        else:
            bound, best = totals[guess], guess
    memo[key] = max(bound, totals.min()), best
    return memo[key]


@njit(nogil=True, cache=True)
def _try_candidates(puzzle: Puzzle, candidates: Integers, turns: int) -> Verdict:
    """Settle a small set, if one of its own members tells all the rest apart, or all but two.

    No other guess can then do better, since any other costs at least two turns a secret.
    """
    count = len(candidates)
    best = NO_GUESS
    if count <= puzzle.branching + 2:
        for guess in candidates:
            seen = 0
            for secret in candidates:
                seen |= 1 << _feedback(puzzle, guess, secret)
            if _popcount(seen) == count:
                return 2 * count - 1, guess
            if _popcount(seen) == count - 1 and turns > 2 and best == NO_GUESS:
                best = guess
    return 2 * count, best


@njit(nogil=True, cache=True)
def _rough_floors(puzzle: Puzzle, candidates: Integers, group: int) -> tuple[Integers, int]:
    """Give every guess a floor from just the number of parts that it makes, which vectorises.

    Also give the most parts that any guess leaves open. No subset can be split into more.
    """
    feedbacks = np.empty(len(puzzle.rows), np.uint8)
    seen = np.zeros(len(feedbacks), np.int64)
    for secret in candidates:
        _score_all(puzzle, secret, feedbacks)
        for guess in range(len(seen)):
            seen[guess] |= 1 << feedbacks[guess]

    successors = puzzle.successors[group]
    totals = np.empty_like(seen)
    branching = 0
    for guess in range(len(seen)):
        parts, wins = _popcount(seen[guess]), seen[guess] >> puzzle.win
        # Three turns a secret, but two for the first of each part and one for a win.
        floor = 3 * len(candidates) - parts - wins
        totals[guess] = floor if (parts > 1) & (successors[guess] >= 0) else IMPOSSIBLE
        branching = max(branching, parts - wins)
    return totals, branching


@njit(nogil=True, cache=True)
def _size_floors(largest: int, branching: int, turns: int) -> Integers:
    """Give each size of set the cost of the fullest tree, whose every node wins and branches."""
    floors = np.zeros(largest + 1, np.int64)
    turn = nodes = vacant = 1
    for size in range(1, largest + 1):
        if not vacant:
            turn += 1
            vacant = nodes = nodes * branching
        vacant -= 1
        floors[size] = floors[size - 1] + turn if turn <= turns else IMPOSSIBLE
    return floors


@njit(nogil=True, cache=True)
def _shortlist(
    puzzle: Puzzle, candidates: Integers, floors: Integers, totals: Integers, bound: int
) -> Integers:
    """Tighten the totals that might beat the bound, and rank the guesses that still might."""
    guesses = np.nonzero(totals < bound)[0]
    if not len(guesses):
        return guesses
    sizes = _part_sizes(puzzle, candidates, guesses)
    estimates = np.empty_like(guesses)
    kept = 0
    for index, guess in enumerate(guesses):
        total, estimate = len(candidates), 0
        for feedback in range(puzzle.win):
            total += floors[sizes[index, feedback]]
            estimate += puzzle.estimates[sizes[index, feedback]]
        totals[guess] = total
        if total < bound:
            guesses[kept], estimates[kept] = guess, estimate
            kept += 1
    # A stable sort leaves ties to the earlier code, and so to the commoner word.
    return guesses[np.argsort(estimates[:kept], kind="mergesort")[: puzzle.width]]


@njit(nogil=True, cache=True)
def _part_sizes(puzzle: Puzzle, candidates: Integers, guesses: Integers) -> NDArray[np.int32]:
    feedbacks = np.empty(len(puzzle.rows), np.uint8)
    sizes = np.zeros((len(guesses), puzzle.win + 1), np.int32)
    for secret in candidates:
        _score_all(puzzle, secret, feedbacks)
        for index in range(len(guesses)):
            sizes[index, feedbacks[guesses[index]]] += 1
    return sizes


@njit(nogil=True, cache=True)
def _split(puzzle: Puzzle, candidates: Integers, guess: int) -> tuple[Integers, Integers, Integers]:
    """Sort the candidates by feedback, and give the start and size of each part, smallest first.

    Parts of one or two are left out, as they always meet their floors.
    """
    sizes = np.zeros(puzzle.win + 1, np.int64)
    for secret in candidates:
        sizes[_feedback(puzzle, guess, secret)] += 1
    starts = np.cumsum(sizes)
    members = np.empty_like(candidates)
    for secret in candidates[::-1]:
        feedback = _feedback(puzzle, guess, secret)
        starts[feedback] -= 1
        members[starts[feedback]] = secret
    parts = np.nonzero(sizes > 2)[0]
    parts = parts[np.argsort(sizes[parts], kind="mergesort")]
    return members, starts[parts], sizes[parts]


@njit(nogil=True, cache=True)
def _key(puzzle: Puzzle, candidates: Integers, turns: int) -> tuple[int, int]:
    # A turn for each candidate is as good as no limit.
    high, low = 0, min(turns, len(candidates))
    for secret in candidates:
        high ^= puzzle.fingerprints[secret, 0]
        low ^= puzzle.fingerprints[secret, 1]
    return high, low


@njit(nogil=True, cache=True)
def _feedback(puzzle: Puzzle, guess: int, secret: int) -> int:
    total = 0
    for place in range(puzzle.rows.shape[1]):
        total += puzzle.worths[puzzle.rows[guess, place], secret]
    return total


@njit(nogil=True, cache=True)
def _score_all(puzzle: Puzzle, secret: int, feedbacks: Codes) -> None:
    feedbacks.fill(0)
    for row in puzzle.rows[secret]:
        worths = puzzle.worths[row]
        for guess in range(len(feedbacks)):
            feedbacks[guess] += worths[guess]


@njit(nogil=True, cache=True)
def _popcount(bits: int) -> int:
    """Count bits with no loop, so that a loop around it can be vectorised."""
    bits -= (bits >> 1) & 0x5555555555555555
    bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56
