"""The compiled rules against the plain Python ones."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine.checkers.rules import Position
from engine.checkers.ruleset import DEFAULT_RULES, Corners, Ruleset
from engine.checkers.search.moves import (
    ANY_RETREAT,
    MAX_MOVES,
    NOBODY,
    Board,
    as_move,
    list_moves,
    move_marble,
    routes_for,
    unpack,
    winner_after,
)
from tests.engine.checkers.games import (
    EVERY_GAME,
    EVERY_PAIR,
    FIFTEEN,
    LONG,
    LONG_FIFTEEN,
    wandering_game,
)

PERFT = {
    (2, DEFAULT_RULES): [14, 196, 4_760, 115_600, 3_188_520],
    (2, Ruleset(Corners.CLOSED)): [14, 196, 4_648, 110_224, 2_945_504],
    (3, DEFAULT_RULES): [14, 196, 2_744, 66_640],
    (4, DEFAULT_RULES): [14, 199, 2_786, 39_601],
    (6, DEFAULT_RULES): [14, 199, 2_828, 40_189],
    (2, LONG): [14, 196, 5_348, 145_924],
    (3, LONG): [14, 196, 2_744, 75_520],
    (6, LONG): [14, 208, 3_117, 46_756],
    (2, FIFTEEN): [22, 484, 15_752, 512_656],
    (2, LONG_FIFTEEN): [22, 484, 17_512, 633_696],
}


def compiled_moves(board, position, retreat=ANY_RETREAT):
    moves = np.empty(MAX_MOVES, np.int64)
    routes = routes_for(position.rules.corners, position.rules.jumps, retreat)
    count = list_moves(board, routes, position.turn, moves)
    return sorted(map(as_move, moves[:count]))


def perft(position, depth):
    """Count the move sequences of each length up to `depth`."""
    board = Board.of(position)
    routes = routes_for(position.rules.corners, position.rules.jumps, ANY_RETREAT)
    players, counts = position.players, [0] * depth
    buffers = np.empty((depth, MAX_MOVES), np.int64)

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


@pytest.mark.parametrize(("players", "rules"), PERFT)
def test_perft(players, rules):
    position, expected = Position.start(players, rules), PERFT[players, rules]
    assert perft(position, len(expected)) == expected


@pytest.mark.parametrize(("players", "rules"), EVERY_PAIR)
def test_the_compiled_board_follows_a_whole_game(players, rules):
    game = wandering_game(players, rules)
    board = Board.of(game.turns[0].before)
    for turn in game.turns:
        assert compiled_moves(board, turn.before) == sorted(turn.before.legal_moves())
        after = turn.before.after(turn.move)
        winner = next(filter(after.has_won, turn.before.playing), NOBODY)
        assert winner_after(board, *turn.move) == winner
        move_marble(board, *turn.move)
        assert board.distances[turn.player] == after.distance(turn.player)
        if winner != NOBODY:
            board = Board.of(after)


@pytest.mark.parametrize(("players", "rules"), EVERY_GAME)
def test_scattered_marbles_have_the_same_moves(players, rules):
    start, random = Position.start(players, rules), Random(0)
    for _ in range(20):
        position = replace(start, cells=bytes(random.sample(start.cells, len(start.cells))))
        assert compiled_moves(Board.of(position), position) == sorted(position.legal_moves())


def test_routes_can_leave_out_the_moves_that_go_back():
    for position, _ in wandering_game(2, Ruleset(Corners.PASS)).turns:
        onward = [move for move in position.legal_moves() if position.advance(move) >= -1]
        assert compiled_moves(Board.of(position), position, retreat=1) == sorted(onward)
