"""The endgame solver: a shortest finish for the player to move, while the others stand still.

It is a beam search. Each layer holds the best rated positions one move on from the last layer's,
and the whole is run again with a wider beam while the budget lasts. Once a beam has had room for
every position, nothing shorter exists.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from engine.checkers.rules import Position
from engine.checkers.search.compiler import Bytes, Integers, kernel
from engine.checkers.search.evaluation import (
    WIN,
    EvaluatedBoard,
    SearchResult,
    evaluate,
    rate_moves,
    refresh,
)
from engine.checkers.search.limits import Budget, is_spent
from engine.checkers.search.moves import (
    ANY_RETREAT,
    HOLE_BITS,
    KEYS,
    MAX_MOVES,
    MOVE_BITS,
    NO_MOVE,
    as_move,
    distance_after,
    drop_all,
    lift_all,
    unpack,
)
from engine.checkers.search.network import MOVE, Network, NetworkKind, learned

_FIRST_WIDTH = 16
_WIDENING = 4
_PARENT_BITS = 15
_MAX_WIDTH = 1 << _PARENT_BITS
_SEEN_PER_WIDTH = 32
_SPARE_MOVES = 12
"""How many moves more than the network's estimate are searched before giving up."""

# A child is one integer, so that sorting children sorts them by score: score, parent, move.
_SCORE_SHIFT = _PARENT_BITS + MOVE_BITS
_NO_CHILD = (1 - WIN) << _SCORE_SHIFT
"""Better only than a move that hands someone else the game."""


class Endgame(NamedTuple):
    state: EvaluatedBoard
    budget: Budget
    record: int
    """Any distance lower than this counts as arriving."""
    moves: Integers
    scores: Integers

    @classmethod
    def of(cls, position: Position, network: Network, budget: Budget, record: int = 0) -> Self:
        state = EvaluatedBoard.of(position, network, ANY_RETREAT)
        return cls(state, budget, record, *np.empty((2, MAX_MOVES), np.int64))


class Layer(NamedTuple):
    marbles: Bytes
    """By position: the holes that the player's marbles are in."""
    first_moves: Integers
    """By position: the move that began the line to it."""
    has_arrived: bool = False
    """Whether the first position, which is the best, is the end of a line."""

    @classmethod
    def of(cls, position: Position) -> Self:
        return cls(np.array([list(position.marbles(position.turn))], np.uint8), np.zeros(1, int))


def solve_endgame(position: Position, budget: Budget, record: int = 0) -> SearchResult | None:
    """Find the first move of a shortest line that wins, or that gets the distance under `record`.

    The result's depth is the number of moves on that line. Returns `None` if it finds no line.
    """
    endgame = Endgame.of(position, learned(NetworkKind.SOLO, position.rules), budget, record)
    most_moves = -evaluate(endgame.state, position.turn) // MOVE + _SPARE_MOVES
    start, best = Layer.of(position), None
    for width in _widths(budget):
        found, was_exhaustive = _run_beam(endgame, start, width, most_moves)
        if found:
            best, most_moves = found, found.depth - 1
        if was_exhaustive:
            break
    return best


def _widths(budget: Budget) -> Iterator[int]:
    """Widen the beam each time, making the last one as wide as the nodes left will pay for."""
    nodes, last_width, width = budget.nodes, 0, _FIRST_WIDTH
    while width > last_width and not is_spent(budget):
        before = nodes.spent
        yield width
        affordable = (nodes.allowed - nodes.spent) // ((nodes.spent - before) // width + 1)
        last_width, width = width, int(min(width * _WIDENING, affordable, _MAX_WIDTH))


def _run_beam(
    endgame: Endgame, start: Layer, width: int, most_moves: int
) -> tuple[SearchResult | None, bool]:
    """Return the line that a beam finds, if any, and whether it tried every shorter one."""
    was_exhaustive, was_full = True, False
    for depth, layer in enumerate(islice(beam(endgame, start, width), max(most_moves, 0)), start=1):
        if layer.has_arrived:
            return SearchResult(as_move(layer.first_moves[0]), -depth * MOVE, depth), was_exhaustive
        was_exhaustive, was_full = not was_full, was_full or len(layer.marbles) == width
    return None, was_exhaustive


def beam(endgame: Endgame, layer: Layer, width: int) -> Iterator[Layer]:
    """Yield the next layers, until one arrives or the positions or the budget run out."""
    seen = np.zeros(1 << (width * _SEEN_PER_WIDTH - 1).bit_length(), np.int64)
    while not layer.has_arrived:
        endgame.budget.fit_to_deadline()
        heap = np.full(width, _NO_CHILD, np.int64)
        _expand(endgame, layer.marbles, seen, heap)
        children = np.sort(heap[heap > _NO_CHILD])[::-1]
        if len(children) == 0:
            return
        yield (layer := _grow(layer, children))


def _grow(layer: Layer, children: Integers) -> Layer:
    parents, moves = np.divmod(children % (1 << _SCORE_SHIFT), 1 << MOVE_BITS)
    starts, ends = np.divmod(moves[:, None], 1 << HOLE_BITS)
    marbles, first_moves = layer.marbles[parents], layer.first_moves[parents]
    return Layer(
        np.where(marbles == starts, ends.astype(np.uint8), marbles),
        np.where(first_moves == NO_MOVE, moves, first_moves),
        has_arrived=bool(children[0] >> _SCORE_SHIFT >= WIN),
    )


@kernel
def _expand(endgame: Endgame, parents: Bytes, seen: Integers, heap: Integers) -> None:
    """Fill `heap` with the parents' best children, leaving out those whose keys are in `seen`."""
    state, budget, record, moves, scores = endgame
    board = state.board
    player = board.players[0]
    for parent in range(len(parents)):
        if is_spent(budget):
            return
        count = rate_moves_from(endgame, parents[parent])
        budget.nodes.spent += count
        for index in range(count):
            start, end = unpack(moves[index])
            score = scores[index]
            if score != -WIN and distance_after(board, start, end) < record:
                score += 2 * WIN
            child = score << _SCORE_SHIFT | parent << MOVE_BITS | moves[index]
            key = board.key ^ KEYS[player, start] ^ KEYS[player, end]
            if child > heap[0] and seen[key & (len(seen) - 1)] != key:
                seen[key & (len(seen) - 1)] = key
                _replace_least(heap, child)


@kernel
def rate_moves_from(endgame: Endgame, marbles: Bytes) -> int:
    """Put the player's marbles in these holes, fill `moves` and `scores`, and give their count."""
    state, player = endgame.state, endgame.state.board.players[0]
    lift_all(state.board, player)
    drop_all(state.board, player, marbles)
    refresh(state, player, 1)
    return rate_moves(state, player, endgame.moves, endgame.scores)


@kernel
def _replace_least(heap: Integers, item: int) -> None:
    """Do as `heapq.heapreplace` does, which Numba offers only for lists."""
    place, below = 0, 1
    while below < len(heap):
        if below + 1 < len(heap):
            below += heap[below + 1] < heap[below]
        if item <= heap[below]:
            break
        heap[place] = heap[below]
        place, below = below, 2 * below + 1
    heap[place] = item
