"""The rules, compiled: a board that changes in place, and its moves packed into integers."""

from collections.abc import Iterable
from functools import cache
from typing import Self, TypeAlias

import numpy as np

from engine.checkers.board import (
    FOREIGN,
    HOLES,
    HOMES,
    NEIGHBOURS,
    STEPS_TO_GOAL,
    TIPS,
    Corner,
    Hole,
)
from engine.checkers.rules import EMPTY, STEPS_IN_A_FULL_GOAL, Move, Position
from engine.checkers.ruleset import Corners, Jumps
from engine.checkers.search.compiler import Bytes, Integers, Struct, field, kernel
from engine.checkers.search.lattices import (
    LATTICE,
    LATTICES,
    LAYERS,
    bitboards,
    first_hole,
    follow_hops,
    follow_long_hops,
    toggle,
)

PackedMove: TypeAlias = int

HOLE_BITS = 7
MOVE_BITS = 2 * HOLE_BITS
NO_MOVE = 0
NOBODY = EMPTY
CORNER_ROWS = len(TIPS) + 1
"""The length of an array indexed by corner, in which row 0 is `NOBODY`'s."""
MAX_MARBLES = max(HOMES)
MAX_MOVES = MAX_MARBLES * (6 + 36)
"""A bound for one player: a marble has six steps, and its hops keep to a lattice of 37 holes."""
ANY_RETREAT = 16
"""No move goes further back than this."""

STEPS_LEFT = np.array([STEPS_TO_GOAL.get(row, [0] * len(HOLES)) for row in range(CORNER_ROWS)])
"""By corner and hole: the steps to the tip of the goal."""
KEYS = np.random.default_rng(0).integers(1 << 62, size=(CORNER_ROWS, len(HOLES)))
"""By corner and hole: what a marble there adds to a Zobrist hash."""

_OFF_BOARD = len(HOLES)
_WALL = -1
"""What the one cell off the board holds. Every step that is not allowed leads there."""
_NEIGHBOURS = np.array([[*row, *[_OFF_BOARD] * (6 - len(row))] for row in NEIGHBOURS])
IS_FOREIGN = np.array(
    [[hole in FOREIGN.get(row, ()) for hole in HOLES] for row in range(CORNER_ROWS)]
)


class Routes(Struct):
    """Where each corner's marbles may go, whatever else is on the board."""

    may_enter: Integers = field(np.int64, CORNER_ROWS, LATTICES)
    hop_ends: Integers = field(np.int64, CORNER_ROWS, len(HOLES))
    """By corner and start: the bitboard of the holes where a chain may stop."""
    step_ends: Bytes = field(np.uint8, CORNER_ROWS, len(HOLES), 6)
    has_long_jumps: bool = field(np.bool_)


@cache
def routes_for(corners: Corners, jumps: Jumps, retreat: int) -> Routes:
    """Return the moves that the rules allow and that go back by at most `retreat`."""
    may_end = STEPS_LEFT[:, None, :] - STEPS_LEFT[:, :, None] <= retreat
    if corners is not Corners.OPEN:
        may_end &= ~IS_FOREIGN[:, None, :]
    may_step = np.pad(may_end, [(0, 0), (0, 0), (0, 1)])[:, np.c_[HOLES], _NEIGHBOURS]
    routes = Routes.zeros()
    routes.may_enter[:] = bitboards(~IS_FOREIGN | (corners is not Corners.CLOSED))
    routes.hop_ends[:] = bitboards(may_end)[:, HOLES, LATTICE]
    routes.step_ends[:] = np.where(may_step, _NEIGHBOURS, _OFF_BOARD)
    routes.has_long_jumps = jumps is Jumps.LONG
    return routes


class Board(Struct):
    layers: Integers = field(np.int64, LATTICES, LAYERS)
    cells: Integers = field(np.int64, len(HOLES) + 1)
    marbles: Integers = field(np.int64, CORNER_ROWS, MAX_MARBLES)
    """By corner: the holes that its `marble_count` marbles are in."""
    marble_count: int = field(np.int64)
    slots: Integers = field(np.int64, len(HOLES))
    """By hole: which of its owner's `marbles` is there."""
    goal_owners: Bytes = field(np.uint8, len(HOLES))
    """By hole: the player, if any is still playing, whose goal it is in."""
    distances: Integers = field(np.int64, CORNER_ROWS)
    """By corner, as are `vacancies`: the empty holes in its goal."""
    vacancies: Integers = field(np.int64, CORNER_ROWS)
    players: Integers = field(np.int64, len(TIPS))
    """The first `seats` of these play, in this order, beginning with the one to move.

    Those who have finished follow.
    """
    seats: int = field(np.int64)
    key: int = field(np.int64)

    @classmethod
    def of(cls, position: Position) -> Self:
        board, rules = cls.zeros(), position.rules
        playing = sorted(position.playing, key=lambda player: (player - position.turn) % 6)
        board.cells[_OFF_BOARD] = _WALL
        board.marble_count, board.seats = rules.marbles, len(playing)
        board.players[: len(position.players)] = [*playing, *position.finished]
        for player in playing:
            board.goal_owners[list(rules.goal(player))] = player
        board.vacancies[:] = np.bincount(board.goal_owners, minlength=CORNER_ROWS)
        board.distances[:] = -STEPS_IN_A_FULL_GOAL[rules.marbles]
        for player in position.players:
            drop_all(board, player, np.fromiter(position.marbles(player), np.uint8))
        return board


@kernel
def pack(start: Hole, end: Hole) -> PackedMove:
    return start << HOLE_BITS | end


@kernel
def unpack(move: PackedMove) -> tuple[Hole, Hole]:
    return move >> HOLE_BITS, move & ((1 << HOLE_BITS) - 1)


def pack_all(moves: Iterable[Move]) -> Integers:
    return np.array([start << HOLE_BITS | end for start, end in moves], np.int64)


def as_move(move: PackedMove) -> Move:
    return Move(*divmod(int(move), 1 << HOLE_BITS))


@kernel
def list_marble_moves(
    board: Board, routes: Routes, start: Hole, moves: Integers, count: int
) -> int:
    """Add a marble's moves after the first `count` of `moves`, and give the new count."""
    player, lattice = board.cells[start], LATTICE[start]
    for direction in range(6):  # Writing every step and keeping some is faster than branching.
        end = routes.step_ends[player, start, direction]
        moves[count] = pack(start, end)
        count += board.cells[end] == EMPTY
    if routes.has_long_jumps:
        ends = follow_long_hops(board.layers, start, routes.may_enter[player, lattice])
    else:
        ends = follow_hops(board.layers, start, routes.may_enter[player, lattice])
    ends &= routes.hop_ends[player, start]
    while ends:
        moves[count] = pack(start, first_hole(lattice, ends))
        count += 1
        ends &= ends - 1
    return count


@kernel
def list_moves(board: Board, routes: Routes, player: Corner, moves: Integers) -> int:
    """Fill `moves` with a player's, and say how many there are."""
    count = 0
    for slot in range(board.marble_count):
        count = list_marble_moves(board, routes, board.marbles[player, slot], moves, count)
    return count


@kernel
def _lift(board: Board, hole: Hole) -> None:
    player = board.cells[hole]
    toggle(board.layers, hole)
    board.cells[hole] = EMPTY
    board.key ^= KEYS[player, hole]
    board.distances[player] -= STEPS_LEFT[player, hole]
    board.vacancies[board.goal_owners[hole]] += 1


@kernel
def _drop(board: Board, player: Corner, slot: int, hole: Hole) -> None:
    toggle(board.layers, hole)
    board.cells[hole], board.slots[hole], board.marbles[player, slot] = player, slot, hole
    board.key ^= KEYS[player, hole]
    board.distances[player] += STEPS_LEFT[player, hole]
    board.vacancies[board.goal_owners[hole]] -= 1


@kernel
def lift_all(board: Board, player: Corner) -> None:
    for slot in range(board.marble_count):
        _lift(board, board.marbles[player, slot])


@kernel
def drop_all(board: Board, player: Corner, holes: Bytes) -> None:
    for slot in range(board.marble_count):
        _drop(board, player, slot, holes[slot])


@kernel
def move_marble(board: Board, start: Hole, end: Hole) -> None:
    """Make a move or, with its ends swapped, take it back."""
    player = board.cells[start]
    _lift(board, start)
    _drop(board, player, board.slots[start], end)


@kernel
def distance_after(board: Board, start: Hole, end: Hole) -> int:
    player = board.cells[start]
    return int(board.distances[player] - STEPS_LEFT[player, start] + STEPS_LEFT[player, end])


@kernel
def winner_after(board: Board, start: Hole, end: Hole) -> Corner:
    """Say who would win by a move. It can only be the owner of the goal that it fills."""
    owner: Corner = board.goal_owners[end]
    if board.vacancies[owner] != 1 or owner == board.goal_owners[start]:
        return NOBODY
    for slot in range(board.marble_count):
        if board.goal_owners[board.marbles[owner, slot]] == owner:
            return owner
    return owner if board.cells[start] == owner else NOBODY
