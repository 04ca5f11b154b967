"""Alpha-beta between two sides: the searching player, and all their rivals as one.

On the rivals' turn only one of them moves, whichever has the most damaging reply. That is
Best-Reply Search, and with one rival it is plain alpha-beta. With none, their side always passes,
and the search plans a run for home among marbles that stand still.
"""

from collections.abc import Collection
from typing import NamedTuple, Self

import numpy as np

from engine.checkers.board import Corner, Hole
from engine.checkers.rules import Position
from engine.checkers.search.compiler import Integers, kernel
from engine.checkers.search.evaluation import Evaluation, evaluate, evaluate_after, track_move
from engine.checkers.search.limits import Budget, is_spent
from engine.checkers.search.moves import (
    CORNER_ROWS,
    MOST_MOVES,
    NOBODY,
    Board,
    PackedMove,
    list_moves,
    move_marble,
    unpack,
    winner_after,
)
from engine.checkers.search.table import Table, new_table, recall, remember

MAX_DEPTH = 40
WIN = 1_000_000
UNSEARCHED = -2 * WIN
"""Lower than any score."""

_OURS, _THEIRS = 1, -1


class Search(NamedTuple):
    player: Corner
    sides: Integers
    """By corner: the side that it moves for, or 0 if it does not move."""
    width: int
    """How many of a position's most promising moves are followed. The root follows all."""
    board: Board
    evaluation: Evaluation
    table: Table
    budget: Budget
    moves: Integers
    """By depth left: the moves of the position being searched there."""
    scores: Integers
    """What each of those moves is worth at first sight."""

    @classmethod
    def of(cls, position: Position, rivals: Collection[Corner], width: int, budget: Budget) -> Self:
        sides = np.zeros(CORNER_ROWS, np.int64)
        sides[position.turn], sides[list(rivals)] = _OURS, _THEIRS
        shape = (MAX_DEPTH, MOST_MOVES * max(len(rivals), 1))
        return cls(
            player=position.turn,
            sides=sides,
            width=width,
            board=Board.of(position),
            evaluation=Evaluation.of(position),
            table=new_table(budget.nodes_allowed),
            budget=budget,
            moves=np.empty(shape, np.int64),
            scores=np.empty(shape, np.int64),
        )


@kernel
def score_root(
    search: Search, depth: int, moves: Integers, biases: Integers, scores: Integers
) -> bool:
    """Score moves in order, each with its bias added, and say whether the budget lasted.

    Only the best score is exact, and the rest are upper bounds. Depth 1 always completes.
    """
    side = search.sides[search.player]
    best = UNSEARCHED
    for index, move in enumerate(moves):
        start, end = unpack(move)
        score = _first_sight(search, start, end)
        search.budget.nodes_spent[0] += 1
        if depth > 1 and abs(score) != WIN:
            _play(search, start, end)
            score = -_negamax(search, -side, depth - 1, -WIN, biases[index] - best)
            _play(search, end, start)
            if is_spent(search.budget):
                return False
        scores[index] = score + biases[index]
        best = max(best, scores[index])
    return True


@kernel
def _negamax(search: Search, side: int, depth: int, alpha: int, beta: int) -> int:
    """Score the board for the side to move. Once the budget is spent, the score means nothing."""
    if is_spent(search.budget):
        return 0
    key = search.board.key[0] ^ side
    best_move, score, is_settled = recall(search.table, key, depth, alpha, beta)
    if is_settled:
        return score

    count = _list_and_score(search, side, depth)
    if depth == 1:
        return (
            _highest(search.scores[depth], count) if count else side * evaluate(search.evaluation)
        )
    if count == 0:
        return -_negamax(search, -side, depth - 1, -beta, -alpha)

    best, favourite = UNSEARCHED, best_move
    for tried in range(min(count, search.width)):
        move, score = _take_best(
            search.moves[depth], search.scores[depth], count - tried, favourite
        )
        if abs(score) != WIN:
            start, end = unpack(move)
            _play(search, start, end)
            score = -_negamax(search, -side, depth - 1, -beta, -max(alpha, best))
            _play(search, end, start)
        if score > best:
            best, best_move = score, move
        if best >= min(beta, WIN):
            break
    remember(search.table, key, depth, alpha, beta, best_move, best)
    return best


@kernel
def _list_and_score(search: Search, side: int, depth: int) -> int:
    """Fill this depth's `moves` and `scores` for a side, and say how many there are."""
    moves, count = search.moves[depth], 0
    for player in range(CORNER_ROWS):
        if search.sides[player] == side:
            count = list_moves(search.board, player, moves, count)
    for index in range(count):
        start, end = unpack(moves[index])
        search.scores[depth, index] = side * _first_sight(search, start, end)
    search.budget.nodes_spent[0] += count
    return count


@kernel
def _first_sight(search: Search, start: Hole, end: Hole) -> int:
    """Score a move for the searching player, looking no further."""
    winner = winner_after(search.board, start, end)
    if winner != NOBODY:
        return WIN if winner == search.player else -WIN
    return evaluate_after(search.evaluation, search.board.cells[start], start, end)


@kernel
def _highest(scores: Integers, count: int) -> int:
    highest = UNSEARCHED
    for index in range(count):
        highest = max(highest, scores[index])
    return highest


@kernel
def _take_best(
    moves: Integers, scores: Integers, count: int, favourite: PackedMove
) -> tuple[PackedMove, int]:
    """Remove the favourite from the first `count` moves or, failing that, the best scored.

    Most positions are cut off after a move or two, so this is cheaper than sorting.
    """
    best = 0
    for index in range(count):
        if moves[index] == favourite:
            best = index
            break
        if scores[index] > scores[best]:
            best = index
    taken = moves[best], scores[best]
    moves[best], scores[best] = moves[count - 1], scores[count - 1]
    return taken


@kernel
def _play(search: Search, start: Hole, end: Hole) -> None:
    track_move(search.evaluation, search.board.cells[start], start, end)
    move_marble(search.board, start, end)
