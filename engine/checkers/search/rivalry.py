"""Choosing a move among three or more for what it costs the rivals as well as what it gains.

Blocking adds about ten moves to such a game, so a player who expects none builds the wrong ladders.
"""

from engine.checkers.search.compiler import Integers, kernel
from engine.checkers.search.evaluation import UNSEARCHED, EvaluatedBoard, evaluate_after
from engine.checkers.search.limits import Budget
from engine.checkers.search.moves import PackedMove, unpack
from engine.checkers.search.network import MOVE

_MAX_SACRIFICE = 3 * MOVE // 4
"""A move rated further below the best is not tried, since each takes a pass for every rival."""


@kernel
def most_competitive(
    state: EvaluatedBoard, budget: Budget, moves: Integers, ratings: Integers
) -> int:
    """Return the index of the move that gains most on the average rival."""
    top = best_lead = UNSEARCHED
    for rating in ratings:
        top = max(top, rating)
    best = 0
    for index in range(len(ratings)):
        if ratings[index] >= top - _MAX_SACRIFICE:
            budget.nodes.spent += state.board.seats - 1
            lead = ratings[index] - _rivals_mean_after(state, moves[index])
            if lead > best_lead:
                best, best_lead = index, lead
    return best


@kernel
def _rivals_mean_after(state: EvaluatedBoard, move: PackedMove) -> int:
    board, total = state.board, 0
    start, end = unpack(move)
    for seat in range(board.seats):
        if board.players[seat] != board.cells[start]:
            total += evaluate_after(state, board.players[seat], start, end)
    return total // (board.seats - 1)
