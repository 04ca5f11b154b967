"""The search among four or six, and for reviews: play a few rounds on from each move, many times.

With so many moves between one's own, a worst case is neither cheap to find nor likely to happen.
In a rollout everyone plays to get ahead of the rest, but the rivals as people do: they misjudge
moves a little, and overlook long ones.
"""

from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple, Self

import numpy as np

from engine.checkers.board import TIPS, Corner
from engine.checkers.rules import Move, Position
from engine.checkers.search.compiler import Integers, Struct, field, kernel
from engine.checkers.search.evaluation import (
    DECISIVE,
    WIN,
    EvaluatedBoard,
    SearchResult,
    add_ratings,
    evaluate,
    play,
    rate_moves,
    take_back,
)
from engine.checkers.search.limits import Budget, is_spent
from engine.checkers.search.moves import (
    CORNER_ROWS,
    MAX_MOVES,
    NO_MOVE,
    NOBODY,
    Board,
    PackedMove,
    as_move,
    distance_after,
    pack_all,
    unpack,
    winner_after,
)
from engine.checkers.search.network import MOVE, Network
from engine.checkers.search.rivalry import most_competitive

MAX_ROUNDS = 4

_CANDIDATES = 14
_PRIOR = 8
"""How many rollouts a move's rating counts for, so that the first few cannot mislead."""
_MARGIN = 4 * MOVE
"""How far behind a move may be after one rollout and stay in. It shrinks as they add up."""
_MISJUDGEMENT = MOVE // 2
"""The width of the range, centred on the truth, in which a rival rates a move."""
_OBVIOUS_STEPS = 3
"""A rival sees every move that gains so many, and one that gains twice as many half the time."""
_DRAW_BITS = 9
_DRAWS = 1 << _DRAW_BITS
_SCRAMBLE = 0x2545F4914F6CDD1D


class _Scratch(Struct):
    moves: Integers = field(np.int64, MAX_MOVES)
    scores: Integers = field(np.int64, MAX_MOVES)
    played: Integers = field(np.int64, MAX_ROUNDS * len(TIPS) + 1)
    arrivals: Integers = field(np.int64, CORNER_ROWS)
    """By corner: when it is expected to finish, counted from now in the unit of scores."""


class Rollouts(NamedTuple):
    state: EvaluatedBoard
    scratch: _Scratch
    budget: Budget
    rounds: int
    stake: int
    """What a rollout that ends in a win is worth on top of its lead, and a loss costs."""

    @classmethod
    def of(
        cls, position: Position, network: Network, budget: Budget, rounds: int, stake: int
    ) -> Self:
        state = EvaluatedBoard.of(position, network, retreat=0)
        return cls(state, _Scratch.zeros(), budget, min(rounds, MAX_ROUNDS), stake)


def compare(rollouts: Rollouts, biases: Mapping[Move, int], seed: int) -> SearchResult:
    """Choose among the moves in `biases`, doubling the rollouts of those that are still in it."""
    moves, bonuses = pack_all(biases), np.array(list(biases.values()), np.int64)
    ratings = np.zeros_like(moves)
    add_ratings(rollouts.state, moves, ratings)
    rollouts.budget.nodes.spent += len(moves)
    means, totals, done = ratings + bonuses, ratings * _PRIOR, 0
    kept = np.argsort(-means, kind="stable")[:_CANDIDATES]
    while rollouts.rounds and means[kept[0]] < DECISIVE:
        kept = kept[means[kept] >= means[kept[0]] - _MARGIN / sqrt(_PRIOR + done)]
        rollouts.budget.fit_to_deadline()
        if len(kept) == 1 or is_spent(rollouts.budget):
            break
        leads = np.zeros_like(kept)
        done += add_leads(rollouts, moves[kept], seed + done, max(done, _PRIOR), leads)
        totals[kept] += leads
        means[kept] = totals[kept] // (_PRIOR + done) + bonuses[kept]
        kept = kept[np.argsort(-means[kept], kind="stable")]
    depth = 1 + (rollouts.rounds * rollouts.state.board.seats if done else 0)
    return SearchResult(as_move(moves[kept[0]]), int(means[kept[0]]), int(depth))


@kernel
def add_leads(rollouts: Rollouts, moves: Integers, seed: int, most: int, totals: Integers) -> int:
    """Add each move's rollouts to its total, and say how many of each the budget allowed.

    Every move gets the same random numbers, so that less of the difference between them is chance.
    """
    for done in range(most):
        if is_spent(rollouts.budget):
            return done
        for index, move in enumerate(moves):
            totals[index] += _roll_out(rollouts, move, (seed + done + 1) * _SCRAMBLE)
    return most


@kernel
def _roll_out(rollouts: Rollouts, first_move: PackedMove, seed: int) -> int:
    """Play a move and some rounds after it, take them back, and give the mover's lead."""
    state, scratch = rollouts.state, rollouts.scratch
    board, played, winner, now = state.board, 0, NOBODY, 0
    for seat in range(board.seats):
        scratch.arrivals[board.players[seat]] = -evaluate(state, board.players[seat])
    for turn in range(rollouts.rounds * board.seats + 1):
        player, now = board.players[turn % board.seats], MOVE + turn * MOVE // board.seats
        move = first_move
        if turn > 0:
            move = _pick(rollouts, player, (seed ^ turn) if turn % board.seats else 0)
        if move == NO_MOVE:
            continue
        start, end = unpack(move)
        winner = winner_after(board, start, end)
        play(state, start, end)
        scratch.arrivals[player] = now - evaluate(state, player)
        scratch.played[played] = move
        played += 1
        if winner != NOBODY:
            break
    for index in range(played - 1, -1, -1):
        take_back(state, scratch.played[index])
    return _lead(rollouts, winner, now)


@kernel
def _pick(rollouts: Rollouts, player: Corner, seed: int) -> PackedMove:
    """Choose the most competitive move, with a rival's errors unless `seed` is 0."""
    state, moves, scores = rollouts.state, rollouts.scratch.moves, rollouts.scratch.scores
    count = rate_moves(state, player, moves, scores)
    rollouts.budget.nodes.spent += count
    if count == 0:
        return NO_MOVE
    for index in range(count):
        scores[index] = as_seen(state.board, moves[index], scores[index], seed)
    return int(moves[most_competitive(state, rollouts.budget, moves, scores[:count])])


@kernel
def as_seen(board: Board, move: PackedMove, rating: int, seed: int) -> int:
    """Add noise to a rating, or rate an overlooked move last. A win is never overlooked."""
    start, end = unpack(move)
    steps = board.distances[board.cells[start]] - distance_after(board, start, end)
    chance = (seed * _SCRAMBLE * (move * move + 1)) >> (64 - 2 * _DRAW_BITS)
    sight, error = chance % _DRAWS, chance >> _DRAW_BITS
    if steps * sight > _OBVIOUS_STEPS * _DRAWS and rating != WIN:
        return min(rating, -DECISIVE)
    return rating + error * _MISJUDGEMENT // _DRAWS


@kernel
def _lead(rollouts: Rollouts, winner: Corner, now: int) -> int:
    """Say how much sooner the first player arrives than the quickest of the others."""
    board, arrivals = rollouts.state.board, rollouts.scratch.arrivals
    first_rival = WIN
    for seat in range(board.seats):
        player = board.players[seat]
        arrivals[player] = now if player == winner else max(arrivals[player], now + MOVE // 8)
        if seat > 0:
            first_rival = min(first_rival, arrivals[player])
    lead = first_rival - arrivals[board.players[0]]
    return int(lead if winner == NOBODY else lead + np.sign(lead) * rollouts.stake)
