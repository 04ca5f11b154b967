"""Best-Reply Search, for three players: alpha-beta against the rivals as one side.

On the rivals' turn only one of them moves, whichever has the most damaging reply. Skipping the
other is against the rules, but it lets the search see several of the player's own moves ahead.
"""

from typing import NamedTuple, Self

import numpy as np

from engine.checkers.rules import Position
from engine.checkers.search.compiler import Integers, kernel
from engine.checkers.search.evaluation import (
    UNSEARCHED,
    WIN,
    EvaluatedBoard,
    evaluate,
    play,
    rate,
    rate_moves,
    take_back,
)
from engine.checkers.search.limits import Budget, is_spent
from engine.checkers.search.moves import MAX_MOVES, NO_MOVE, unpack
from engine.checkers.search.network import Network
from engine.checkers.search.ordering import take_best

DEPTHS = range(1, 20, 2)
"""Each ends on the player's own move, which is when the network expects to be asked."""

_WIDTH = 10
"""The most moves followed from one position."""
_OURS, _THEIRS = 1, -1


class BestReply(NamedTuple):
    state: EvaluatedBoard
    budget: Budget
    moves: Integers
    """By depth left: the moves of the position being searched there."""
    gains: Integers
    """What each of those moves adds to its own player's score."""

    @classmethod
    def of(cls, position: Position, network: Network, budget: Budget) -> Self:
        lists = np.empty((2, DEPTHS.stop, MAX_MOVES * len(position.players)), np.int64)
        return cls(EvaluatedBoard.of(position, network, retreat=0), budget, *lists)

    def score_root(self, depth: int, moves: Integers, biases: Integers, scores: Integers) -> bool:
        """Score the root's moves: all at depth 1, and then only the first few."""
        return _score_root(self, depth, moves if depth == 1 else moves[:_WIDTH], biases, scores)


@kernel
def _score_root(
    search: BestReply, depth: int, moves: Integers, biases: Integers, scores: Integers
) -> bool:
    state, best = search.state, UNSEARCHED
    for index, move in enumerate(moves):
        start, end = unpack(move)
        score = rate(state, state.board.cells[start], start, end)
        if abs(score) != WIN:
            play(state, start, end)
            score = -_negamax(search, _THEIRS, depth - 1, UNSEARCHED, biases[index] - best)
            take_back(state, move)
        if depth > 1 and is_spent(search.budget):
            return False
        scores[index] = score + biases[index]
        best = max(best, scores[index])
    return True


@kernel
def _negamax(search: BestReply, side: int, depth: int, alpha: int, beta: int) -> int:
    """Score the board for the side to move. Once the budget is spent, the score means nothing."""
    count = 0 if depth == 0 or is_spent(search.budget) else _list_gains(search, side, depth)
    if count == 0:
        return side * _lead(search)
    best = UNSEARCHED
    for tried in range(min(count, _WIDTH)):
        move, score = take_best(search.moves[depth], search.gains[depth], count - tried, NO_MOVE)
        if abs(score) != WIN:
            start, end = unpack(move)
            play(search.state, start, end)
            score = -_negamax(search, -side, depth - 1, -beta, -max(alpha, best))
            take_back(search.state, move)
        best = max(best, score)
        if best >= min(beta, WIN):
            break
    return best


@kernel
def _list_gains(search: BestReply, side: int, depth: int) -> int:
    """Fill this depth's `moves` and `gains` for a side, and say how many there are."""
    state, moves, gains, count = search.state, search.moves[depth], search.gains[depth], 0
    first_seat, end_seat = (0, 1) if side == _OURS else (1, state.board.seats)
    for player in state.board.players[first_seat:end_seat]:
        found = rate_moves(state, player, moves[count:], gains[count:])
        standing = evaluate(state, player)
        for index in range(count, count + found):
            gains[index] -= 0 if abs(gains[index]) == WIN else standing
        count += found
    search.budget.nodes.spent += count
    return count


@kernel
def _lead(search: BestReply) -> int:
    """Return the searching player's score less the average rival's."""
    state, rivals = search.state, 0
    players, seats = state.board.players, state.board.seats
    for seat in range(1, seats):
        rivals += evaluate(state, players[seat])
    search.budget.nodes.spent += seats
    return evaluate(state, players[0]) - rivals // (seats - 1)
