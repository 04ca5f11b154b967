"""The search for two players: a narrow alpha-beta that the network steers.

Every move of a position is rated, and only the best few are followed: the lower a move's rating,
the less deeply, and not at all once it is too far behind to catch up in the depth that is left.
"""

from typing import NamedTuple, Self

import numpy as np

from engine.checkers.board import Corner, opposite
from engine.checkers.game import STALL_ROUNDS, Game
from engine.checkers.search.compiler import Integers, Struct, field, kernel
from engine.checkers.search.evaluation import (
    DECISIVE,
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
from engine.checkers.search.moves import (
    KEYS,
    MAX_MOVES,
    NO_MOVE,
    NOBODY,
    PackedMove,
    list_marble_moves,
    unpack,
)
from engine.checkers.search.network import MOVE, Network
from engine.checkers.search.ordering import take_best
from engine.checkers.search.transposition import (
    TranspositionTable,
    new_transposition_table,
    probe,
    store,
)

MAX_DEPTH = 48
DEPTHS = range(1, MAX_DEPTH + 1)

_WIDTH = 12
"""The most moves followed from one position. The root follows all."""
_MARGIN, _MARGIN_PER_PLY = 3 * MOVE // 32, MOVE // 22
"""How far a search is expected to move a rating: at all, and for each ply of its depth."""
_SHORTFALL_PER_PLY = MOVE // 5
"""A move is searched one ply less deeply for each time it is rated this far below the best."""
_LATE, _VERY_LATE = 3, 9
_STALL_TURNS = 2 * STALL_ROUNDS


class Line(Struct):
    """By ply, what the search keeps for each position on its way down from the root."""

    moves: Integers = field(np.int64, MAX_DEPTH + 1, MAX_MOVES)
    scores: Integers = field(np.int64, MAX_DEPTH + 1, MAX_MOVES)
    counts: Integers = field(np.int64, MAX_DEPTH + 1)
    best_distances: Integers = field(np.int64, MAX_DEPTH + 2)
    """The lowest distance so far of the player to move."""
    quiet_turns: Integers = field(np.int64, MAX_DEPTH + 1)
    killers: Integers = field(np.int64, MAX_DEPTH + 1)
    """The marble whose move last refuted a leaf."""


class Search(NamedTuple):
    state: EvaluatedBoard
    line: Line
    table: TranspositionTable
    budget: Budget

    @classmethod
    def of(cls, game: Game, network: Network, budget: Budget) -> Self:
        player, line = game.position.turn, Line.zeros()
        line.best_distances[:2] = game.best_distances[player], game.best_distances[opposite(player)]
        line.quiet_turns[0] = game.quiet_turns
        state = EvaluatedBoard.of(game.position, network, retreat=0)  # Only the root goes back.
        return cls(state, line, new_transposition_table(budget.nodes.allowed), budget)

    def score_root(self, depth: int, moves: Integers, biases: Integers, scores: Integers) -> bool:
        return score_root(self, depth, moves, biases, scores)


@kernel
def score_root(
    search: Search, depth: int, moves: Integers, biases: Integers, scores: Integers
) -> bool:
    """Score the root's moves, as `deepening.Searcher` describes."""
    best = top_rating = UNSEARCHED
    for index, move in enumerate(moves):
        start, end = unpack(move)
        player, alpha = search.state.board.cells[start], best - biases[index]
        score = rate(search.state, player, start, end)
        top_rating = max(top_rating, score)
        search.budget.nodes.spent += 1
        if depth > 1 and abs(score) != WIN:
            rival, below = _rival(player), depth - 1
            _descend(search, 0, move)
            if index > 0:
                reduced = max(below - _reduction(index, top_rating - score), 1)
                score = -_negamax(search, rival, 1, reduced, -alpha - 1, -alpha)
            if index == 0 or score > alpha:
                score = -_negamax(search, rival, 1, below, UNSEARCHED, -alpha)
            take_back(search.state, move)
            if is_spent(search.budget):
                return False
        scores[index] = score + biases[index]
        best = max(best, scores[index])
    return True


@kernel
def _negamax(search: Search, player: Corner, ply: int, depth: int, alpha: int, beta: int) -> int:
    """Score the board for the player to move. Once the budget is spent, the score means nothing."""
    if depth == 1 or search.line.quiet_turns[ply] >= _STALL_TURNS or is_spent(search.budget):
        return _score_leaf(search, player, ply, beta)
    key = _key(search, player, ply, depth)
    table_move, score, is_settled = probe(search.table, key, depth, alpha, beta)
    if is_settled:
        return score

    rival, below, margin = _rival(player), depth - 1, _MARGIN + _MARGIN_PER_PLY * depth
    best_move, best, top_rating = table_move, UNSEARCHED, UNSEARCHED
    for tried in range(_WIDTH):
        move, rating = _next_move(search, player, ply, tried, table_move)
        floor, top_rating = max(alpha, best), max(top_rating, rating)
        if move == NO_MOVE or (move != table_move and rating + margin <= floor < DECISIVE):
            best = max(best, rating + margin)
            break
        # A move that wins, or that is ahead by more than the margin, needs no search.
        score = rating if abs(rating) == WIN else rating - margin
        if abs(rating) != WIN and score < beta:
            reduced = max(below - _reduction(tried, top_rating - rating), 1)
            _descend(search, ply, move)
            if tried > 0:  # Asking only whether a move beats the best so far is much cheaper.
                score = -_negamax(search, rival, ply + 1, reduced, -floor - 1, -floor)
            if tried == 0 or (score > floor and (reduced < below or score < beta)):
                score = -_negamax(search, rival, ply + 1, below, -beta, -floor)
            take_back(search.state, move)
        if score > best:
            best, best_move = score, move
        if best >= min(beta, WIN):
            break
    store(search.table, key, depth, alpha, beta, best_move, best)
    return best


@kernel
def _next_move(
    search: Search, player: Corner, ply: int, tried: int, table_move: PackedMove
) -> tuple[PackedMove, int]:
    """Return the table's move, then the best rated move left, with its rating, or else `NO_MOVE`.

    The table's move often causes a cut-off, so the others are rated only if it does not.
    A player who has no move at all is rated as the board stands.
    """
    line, nodes = search.line, search.budget.nodes
    moves, scores, has_table_move = line.moves[ply], line.scores[ply], table_move != NO_MOVE
    if has_table_move and tried == 0:
        nodes.spent += 1
        return table_move, rate(search.state, player, *unpack(table_move))
    if tried == has_table_move:
        line.counts[ply] = rate_moves(search.state, player, moves, scores)
        nodes.spent += line.counts[ply]
        if has_table_move:
            take_best(moves, scores, line.counts[ply], table_move)
    if tried >= line.counts[ply]:
        return NO_MOVE, UNSEARCHED if tried else -evaluate(search.state, _rival(player))
    return take_best(moves, scores, line.counts[ply] - tried, NO_MOVE)


@kernel
def _score_leaf(search: Search, player: Corner, ply: int, beta: int) -> int:
    """Return the best rating of any move, or the first that is good enough, a marble at a time."""
    state, line = search.state, search.line
    if line.quiet_turns[ply] >= _STALL_TURNS:
        distances = state.board.distances
        return int(WIN * np.sign(distances[_rival(player)] - distances[player]))
    moves, best, slot = line.moves[ply], UNSEARCHED, line.killers[ply]
    for _ in range(state.board.marble_count):
        start = state.board.marbles[player, slot]
        count = list_marble_moves(state.board, state.routes, start, moves, 0)
        search.budget.nodes.spent += count
        for index in range(count):
            best = max(best, rate(state, player, start, unpack(moves[index])[1]))
        if best >= beta and best != UNSEARCHED:
            line.killers[ply] = slot
            break
        slot = slot + 1 if slot + 1 < state.board.marble_count else 0
    return int(best) if best != UNSEARCHED else -evaluate(state, _rival(player))


@kernel
def _reduction(tried: int, shortfall: int) -> int:
    """Say how much less deeply to look at a move, from its place and its rating's shortfall."""
    return (tried >= _LATE) + (tried >= _VERY_LATE) + shortfall // _SHORTFALL_PER_PLY


@kernel
def _descend(search: Search, ply: int, move: PackedMove) -> None:
    """Make a move, and count it towards a stall unless it brings its player closer than ever."""
    line, board = search.line, search.state.board
    start, end = unpack(move)
    play(search.state, start, end)
    distance, record = board.distances[board.cells[end]], line.best_distances[ply]
    line.best_distances[ply + 2] = min(distance, record)
    line.quiet_turns[ply + 1] = 0 if distance < record else line.quiet_turns[ply] + 1


@kernel
def _key(search: Search, player: Corner, ply: int, depth: int) -> int:
    """Hash the board and the turn and, where a stall is within sight, how near that is."""
    quiet_turns = search.line.quiet_turns[ply]
    urgency = quiet_turns if quiet_turns + depth > _STALL_TURNS else 0
    return int(search.state.board.key ^ KEYS[NOBODY, player] ^ urgency)


@kernel
def _rival(player: Corner) -> Corner:
    return player + 3 if player <= 3 else player - 3
