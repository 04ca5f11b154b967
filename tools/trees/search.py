"""Branch and bound for the cheapest decision tree.

The cost of a set of candidates is the sum of each one's weight times its number of guesses, and a
floor is a lower bound on a cost. A guess splits a set into parts, one for each feedback. A set is
kept in the order of its codes, so its heaviest comes first.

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
_CONFIRMING_TURNS = 2
"""Kept in hand for an offensive word, which the solver makes sure of before it says it."""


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
    earliest = _earliest_turns(len(candidates), branching, turns - 1)
    for guess in _shortlist(puzzle, candidates, earliest, totals, bound):
        if totals[guess] >= bound:
            continue
        members, starts, sizes = _split(puzzle, candidates, guess)
        costs = np.zeros_like(sizes)
        for part in range(len(sizes)):
            for rank in range(sizes[part]):
                weight = puzzle.vocabulary.weights[members[starts[part] + rank]]
                costs[part] += weight * earliest[rank]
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
    """Settle a small set, if its best guess is a member that leaves parts of two at most.

    Any guess but a member costs at least two turns a secret.
    """
    weights = puzzle.vocabulary.weights
    first, last = candidates[0], candidates[-1]
    two_each = 0
    for secret in candidates:
        two_each += 2 * weights[secret]
    if last >= puzzle.vocabulary.inoffensive:
        if first != last:
            return two_each - weights[first], NO_GUESS
        return (weights[first], first) if turns > _CONFIRMING_TURNS else (IMPOSSIBLE, NO_GUESS)
    if len(candidates) > puzzle.branching + 2:
        return two_each - weights[first] + weights[last], NO_GUESS

    floor, best, limit = two_each, NO_GUESS, _sayable_below(puzzle, candidates)
    for guess in candidates:
        if guess >= limit or (best != NO_GUESS and two_each - weights[guess] >= floor):
            break
        total, once, twice, thrice = two_each - weights[guess], 0, 0, 0
        for secret in candidates:
            feedback = 1 << _feedback(puzzle, guess, secret)
            total += weights[secret] * (once & feedback > 0)
            thrice |= twice & feedback
            twice |= once & feedback
            once |= feedback
        exact = not (thrice if turns > 2 else twice)
        if total < floor or (total == floor and best == NO_GUESS):
            floor, best = total, guess if exact else NO_GUESS
    return floor, best


@njit(nogil=True, cache=True)
def _sayable_below(puzzle: Puzzle, candidates: Integers) -> int:
    """Give the code from which on a candidate may not be guessed."""
    familiar = puzzle.vocabulary.familiar
    return familiar if candidates[0] < familiar else puzzle.vocabulary.inoffensive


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

    successors, limit = puzzle.successors[group], _sayable_below(puzzle, candidates)
    weights, probes = puzzle.vocabulary.weights, puzzle.vocabulary.probes
    heaviest = np.cumsum(weights[candidates])
    totals = np.empty_like(seen)
    branching = 0
    for guess in range(len(seen)):
        parts, wins = _popcount(seen[guess]), seen[guess] >> puzzle.win
        # Three turns a secret, but two for the first of each part and one for a win.
        floor = 3 * heaviest[-1] - heaviest[parts - 1] - wins * weights[guess]
        sayable = probes[guess] | ((wins > 0) & (guess < limit))
        totals[guess] = floor if sayable & (parts > 1) & (successors[guess] >= 0) else IMPOSSIBLE
        branching = max(branching, parts - wins)
    return totals, branching


@njit(nogil=True, cache=True)
def _earliest_turns(count: int, branching: int, turns: int) -> Integers:
    """Give the turn of each win in the fullest tree, whose every node wins and branches."""
    earliest = np.empty(count, np.int64)
    turn = nodes = vacant = 1
    for rank in range(count):
        if not vacant:
            turn += 1
            vacant = nodes = nodes * branching
        vacant -= 1
        earliest[rank] = turn if turn <= turns else IMPOSSIBLE
    return earliest


@njit(nogil=True, cache=True)
def _shortlist(
    puzzle: Puzzle, candidates: Integers, earliest: Integers, totals: Integers, bound: int
) -> Integers:
    """Tighten the totals that might beat the bound, and rank the guesses that still might."""
    guesses = np.nonzero(totals < bound)[0]
    if not len(guesses):
        return guesses
    floors, part_weights = _weigh_parts(puzzle, candidates, guesses, earliest)
    estimates = np.empty_like(guesses)
    kept = 0
    for index, guess in enumerate(guesses):
        won = part_weights[index, puzzle.win]
        totals[guess] = floors[index] - won * earliest[0]
        if totals[guess] < bound:
            estimate = -won * puzzle.estimates[1]
            for weight in part_weights[index]:
                estimate += puzzle.estimates[weight]
            guesses[kept], estimates[kept] = guess, estimate
            kept += 1
    # A stable sort leaves ties to the earlier code, and so to the commoner word.
    return guesses[np.argsort(estimates[:kept], kind="mergesort")[: puzzle.width]]


@njit(nogil=True, cache=True)
def _weigh_parts(
    puzzle: Puzzle, candidates: Integers, guesses: Integers, earliest: Integers
) -> tuple[Integers, NDArray[np.int32]]:
    """Give each guess a floor, as if a win were a part like any other, and its parts' weights."""
    feedbacks = np.empty(len(puzzle.rows), np.uint8)
    sizes = np.zeros((len(guesses), puzzle.win + 1), np.int32)
    part_weights = np.zeros_like(sizes)
    floors = np.zeros_like(guesses)
    for secret in candidates:
        weight = puzzle.vocabulary.weights[secret]
        _score_all(puzzle, secret, feedbacks)
        for index in range(len(guesses)):
            feedback = feedbacks[guesses[index]]
            floors[index] += weight * (1 + earliest[sizes[index, feedback]])
            sizes[index, feedback] += 1
            part_weights[index, feedback] += weight
    return floors, part_weights


@njit(nogil=True, cache=True)
def _split(puzzle: Puzzle, candidates: Integers, guess: int) -> tuple[Integers, Integers, Integers]:
    """Sort the candidates by feedback, and give the start and size of each part, smallest first.

    Parts of one or two inoffensive codes are left out, as they always meet their floors.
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
    wanted = sizes > 2
    for secret in candidates:
        if secret >= puzzle.vocabulary.inoffensive:
            wanted[_feedback(puzzle, guess, secret)] = True
    parts = np.nonzero(wanted)[0]
    parts = parts[np.argsort(sizes[parts], kind="mergesort")]
    return members, starts[parts], sizes[parts]


@njit(nogil=True, cache=True)
def _key(puzzle: Puzzle, candidates: Integers, turns: int) -> tuple[int, int]:
    # A turn for each candidate, and those to confirm the last, are as good as no limit.
    high, low = 0, min(turns, len(candidates) + _CONFIRMING_TURNS)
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
