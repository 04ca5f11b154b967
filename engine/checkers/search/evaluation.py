"""A board with a network's sums kept up to date, so that scoring a move is one short pass."""

from typing import NamedTuple, Self

import numpy as np

from engine.checkers.board import Corner, Hole
from engine.checkers.rules import Move, Position
from engine.checkers.search.compiler import Integers, Shorts, Struct, field, kernel
from engine.checkers.search.moves import (
    CORNER_ROWS,
    NOBODY,
    Board,
    PackedMove,
    Routes,
    list_moves,
    move_marble,
    routes_for,
    unpack,
    winner_after,
)
from engine.checkers.search.network import FEATURE, RULE_FEATURES, UNIT_BITS, UNITS, Network
from engine.checkers.search.vectors import rectified_dot

WIN = 1_000_000
DECISIVE = WIN // 2
"""No bias takes a win below this, and no evaluation comes near it."""
UNSEARCHED = -2 * WIN
"""Lower than any score."""


class SearchResult(NamedTuple):
    """The move that a search chose, with its score and the depth reached."""

    move: Move
    score: int
    depth: int


class Sums(Struct):
    """By viewer: the network's `hidden` weights and `values`, summed over the features present."""

    hidden: Shorts = field(np.int16, CORNER_ROWS, UNITS)
    values: Integers = field(np.int64, CORNER_ROWS)
    rule_feature: int = field(np.int64)


class EvaluatedBoard(NamedTuple):
    board: Board
    routes: Routes
    network: Network
    sums: Sums

    @classmethod
    def of(cls, position: Position, network: Network, retreat: int) -> Self:
        """Set up a position, leaving out the moves that go back by more than `retreat`."""
        sums, rules = Sums.zeros(), position.rules
        sums.rule_feature = RULE_FEATURES[rules.corners]
        routes = routes_for(rules.corners, rules.jumps, retreat)
        state = cls(Board.of(position), routes, network, sums)
        for player in position.players:
            refresh(state, player, len(position.players))
        return state


@kernel
def refresh(state: EvaluatedBoard, viewer: Corner, seats: int) -> None:
    """Add up a viewer's sums afresh, over the marbles of the board's first `seats` players."""
    board, _, network, sums = state
    sums.values[viewer] = network.values[sums.rule_feature]
    for unit in range(UNITS):
        sums.hidden[viewer, unit] = network.hidden[sums.rule_feature, unit]
    for seat in range(seats):
        owner = board.players[seat]
        for slot in range(board.marble_count):
            feature = FEATURE[viewer, owner, board.marbles[owner, slot]]
            sums.values[viewer] += network.values[feature]
            for unit in range(UNITS):
                sums.hidden[viewer, unit] += network.hidden[feature, unit]


@kernel
def play(state: EvaluatedBoard, start: Hole, end: Hole) -> None:
    board, _, network, sums = state
    owner = board.cells[start]
    move_marble(board, start, end)
    for seat in range(board.seats):
        viewer = board.players[seat]
        old, new = FEATURE[viewer, owner, start], FEATURE[viewer, owner, end]
        sums.values[viewer] += network.values[new] - network.values[old]
        if network.has_units:
            for unit in range(UNITS):
                sums.hidden[viewer, unit] += network.hidden[new, unit] - network.hidden[old, unit]


@kernel
def take_back(state: EvaluatedBoard, move: PackedMove) -> None:
    start, end = unpack(move)
    play(state, end, start)


@kernel
def _score_swapping(state: EvaluatedBoard, viewer: Corner, old: int, new: int) -> int:
    """Run the network as if one feature had been replaced by another."""
    _, _, network, sums = state
    score = sums.values[viewer] + network.values[new] - network.values[old]
    if network.has_units:
        rows = network.hidden
        output = rectified_dot(sums.hidden[viewer], rows[new], rows[old], network.output)
        score += output >> UNIT_BITS
    return int(score)


@kernel
def evaluate(state: EvaluatedBoard, viewer: Corner) -> int:
    """Score the board for a player, as if they had just moved."""
    return _score_swapping(state, viewer, state.sums.rule_feature, state.sums.rule_feature)


@kernel
def evaluate_after(state: EvaluatedBoard, viewer: Corner, start: Hole, end: Hole) -> int:
    """Score the board for a player as it would be after anyone's move."""
    features = FEATURE[viewer, state.board.cells[start]]
    return _score_swapping(state, viewer, features[start], features[end])


@kernel
def rate(state: EvaluatedBoard, player: Corner, start: Hole, end: Hole) -> int:
    """Score a move for its player, without making it."""
    winner = winner_after(state.board, start, end)
    if winner != NOBODY:
        return WIN if winner == player else -WIN
    features = FEATURE[player, player]
    return _score_swapping(state, player, features[start], features[end])


@kernel
def rate_moves(state: EvaluatedBoard, player: Corner, moves: Integers, scores: Integers) -> int:
    """Fill `moves` with a player's and `scores` with their ratings, and say how many there are."""
    count = list_moves(state.board, state.routes, player, moves)
    for index in range(count):
        start, end = unpack(moves[index])
        scores[index] = rate(state, player, start, end)
    return count


@kernel
def add_ratings(state: EvaluatedBoard, moves: Integers, scores: Integers) -> None:
    """Add to each score the rating of its move."""
    for index, move in enumerate(moves):
        start, end = unpack(move)
        scores[index] += rate(state, state.board.cells[start], start, end)
