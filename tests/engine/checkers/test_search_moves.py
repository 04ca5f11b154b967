"""The compiled rules against the plain Python ones."""

import numpy as np
import pytest

from engine.checkers.board import SEATING
from engine.checkers.rules import Corners, Position
from engine.checkers.search.moves import (
    ANY_RETREAT,
    MOST_MOVES,
    NOBODY,
    Board,
    as_move,
    list_moves,
    move_marble,
    routes_for,
    unpack,
    winner_after,
)
from tests.engine.checkers.games import wandering_game

PERFT = {
    (2, Corners.OPEN): [14, 196, 4_760, 115_600, 3_188_520],
    (2, Corners.CLOSED): [14, 196, 4_648, 110_224, 2_945_504],
    (3, Corners.OPEN): [14, 196, 2_744, 66_640],
    (4, Corners.OPEN): [14, 199, 2_786, 39_601],
    (6, Corners.OPEN): [14, 199, 2_828, 40_189],
}


def compiled_moves(board, position, retreat=ANY_RETREAT):
    moves = np.empty(MOST_MOVES, np.int64)
    count = list_moves(board, routes_for(position.corners, retreat), position.turn, moves)
    return sorted(map(as_move, moves[:count]))


def perft(position, depth):
    """Count the move sequences of each length up to `depth`."""
    board, routes = Board.of(position), routes_for(position.corners, ANY_RETREAT)
    players, counts = position.players, [0] * depth
    buffers = np.empty((depth, MOST_MOVES), np.int64)

    def visit(ply):
        found = list_moves(board, routes, players[ply % len(players)], buffers[ply])
        counts[ply] += found
        if ply + 1 < depth:
            for start, end in map(unpack, buffers[ply, :found].tolist()):
                move_marble(board, start, end)
                visit(ply + 1)
                move_marble(board, end, start)

    visit(0)
    return counts


@pytest.mark.parametrize(("players", "corners"), PERFT)
def test_perft(players, corners):
    position, expected = Position.start(players, corners), PERFT[players, corners]
    assert perft(position, len(expected)) == expected


@pytest.mark.parametrize("corners", Corners)
@pytest.mark.parametrize("players", SEATING)
def test_the_compiled_board_follows_a_whole_game(players, corners):
    game = wandering_game(players, corners)
    board = Board.of(game.turns[0].before)
    for turn in game.turns:
        assert compiled_moves(board, turn.before) == sorted(turn.before.legal_moves())
        after = turn.before.after(turn.move)
        winner = next(filter(after.has_won, after.players), NOBODY)
        assert winner_after(board, *turn.move) == winner
        move_marble(board, *turn.move)
        assert board.distances[turn.player] == after.distance(turn.player)


def test_routes_can_leave_out_the_moves_that_go_back():
    for position, _ in wandering_game(2, Corners.PASS).turns:
        onward = [move for move in position.legal_moves() if position.advance(move) >= -1]
        assert compiled_moves(Board.of(position), position, retreat=1) == sorted(onward)
