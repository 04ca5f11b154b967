"""The rules, compiled: a board that changes in place, and its moves packed into integers."""

from collections.abc import Sequence
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from engine.checkers.board import (
    FOREIGN,
    GOAL,
    HOLES,
    HOPS,
    MARBLES,
    NEIGHBOURS,
    TIPS,
    Corner,
    Hole,
)
from engine.checkers.rules import EMPTY, Corners, Position
from engine.checkers.search.compiler import Bytes, Flags, Integers, kernel

PackedMove: TypeAlias = int

NO_MOVE: PackedMove = 0
NOBODY: Corner = 0
CORNER_ROWS = len(TIPS) + 1
"""The length of an array indexed by corner, in which row 0 is `NOBODY`'s."""
MOST_MOVES = MARBLES * (6 + 36)
"""A bound for one player: a marble has six steps, and its hops keep to a lattice of 37 holes."""

_HOLE_BITS = 7
_OFF_BOARD = len(HOLES)
_WALL = 255
"""What the one cell off the board holds, so that no kernel has to look out for the edge."""


def _six_each(rows: Sequence[Sequence[Hole]]) -> Bytes:
    return np.array([[*row, *[_OFF_BOARD] * (6 - len(row))] for row in rows], np.uint8)


_STEPS = _six_each(NEIGHBOURS)
_HOPPED = _six_each([[over for over, _ in hops] for hops in HOPS])
_LANDINGS = _six_each([[landing for _, landing in hops] for hops in HOPS])
_GOALS = np.array([sorted(GOAL.get(row, [0] * MARBLES)) for row in range(CORNER_ROWS)], np.uint8)
_GOAL_OWNERS = np.array(
    [next((corner for corner in GOAL if hole in GOAL[corner]), NOBODY) for hole in HOLES], np.uint8
)
_KEYS = np.random.default_rng(0).integers(1 << 62, size=(CORNER_ROWS, len(HOLES)))


class Board(NamedTuple):
    cells: Bytes
    marbles: Bytes
    """By corner: the holes that its marbles are in."""
    may_enter: Flags
    """By corner and hole, as is `may_stop`: what the `corners` rule allows."""
    may_stop: Flags
    key: Integers
    """One element: the Zobrist hash of how the cells differ from those it was built with."""
    landings: Bytes
    """Scratch space for following a marble's hops, as is `reached`."""
    reached: Flags

    @classmethod
    def of(cls, position: Position) -> Self:
        marbles = np.zeros((CORNER_ROWS, MARBLES), np.uint8)
        may_enter = np.ones((CORNER_ROWS, len(HOLES)), np.bool_)
        may_stop = may_enter.copy()
        for player in position.players:
            marbles[player] = list(position.marbles(player))
            foreign = list(FOREIGN[player])
            may_enter[player, foreign] = position.corners is not Corners.CLOSED
            may_stop[player, foreign] = position.corners is Corners.OPEN
        return cls(
            cells=np.array([*position.cells, _WALL], np.uint8),
            marbles=marbles,
            may_enter=may_enter,
            may_stop=may_stop,
            key=np.zeros(1, np.int64),
            landings=np.zeros(len(HOLES), np.uint8),
            reached=np.zeros(len(HOLES), np.bool_),
        )


@kernel
def pack(start: Hole, end: Hole) -> PackedMove:
    return start << _HOLE_BITS | end


@kernel
def unpack(move: PackedMove) -> tuple[Hole, Hole]:
    return move >> _HOLE_BITS, move & ((1 << _HOLE_BITS) - 1)


@kernel
def list_moves(board: Board, player: Corner, moves: Integers, count: int) -> int:
    """Add a player's moves after the first `count` of `moves`, and give the new count."""
    for start in board.marbles[player]:
        for direction in range(6):
            end = _STEPS[start, direction]
            if board.cells[end] == EMPTY and board.may_stop[player, end]:
                moves[count] = pack(start, end)
                count += 1
        for index in range(1, _follow_hops(board, player, start)):
            end = board.landings[index]
            board.reached[end] = False
            if board.may_stop[player, end]:
                moves[count] = pack(start, end)
                count += 1
    return count


@kernel
def _follow_hops(board: Board, player: Corner, start: Hole) -> int:
    """Fill `landings` with the start and each hole that hops reach, and say how many they are."""
    board.landings[0] = start
    followed, found = 0, 1
    while followed < found:
        here = board.landings[followed]
        followed += 1
        for direction in range(6):
            there = _LANDINGS[here, direction]
            can_hop = board.cells[_HOPPED[here, direction]] != EMPTY and board.cells[there] == EMPTY
            if can_hop and not board.reached[there] and board.may_enter[player, there]:
                board.reached[there] = True
                board.landings[found] = there
                found += 1
    return found


@kernel
def move_marble(board: Board, start: Hole, end: Hole) -> None:
    """Make a move or, with its ends swapped, take it back."""
    player = board.cells[start]
    board.cells[start], board.cells[end] = EMPTY, player
    board.key[0] ^= _KEYS[player, start] ^ _KEYS[player, end]
    for marble in range(MARBLES):
        if board.marbles[player, marble] == start:
            board.marbles[player, marble] = end


@kernel
def winner_after(board: Board, start: Hole, end: Hole) -> Corner:
    """Say who would win by a move. It can only be the owner of the goal that it fills."""
    owner: Corner = _GOAL_OWNERS[end]
    if owner == NOBODY or owner == _GOAL_OWNERS[start]:
        return NOBODY
    has_arrived = False
    for index in range(MARBLES):
        hole = _GOALS[owner, index]
        marble = board.cells[start if hole == end else hole]
        if marble == EMPTY:
            return NOBODY
        has_arrived |= marble == owner
    return owner if has_arrived else NOBODY
