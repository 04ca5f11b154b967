"""The compiled rules against the plain Python ones."""

from random import Random

import numpy as np
import pytest

from engine.checkers.baselines import greedy
from engine.checkers.board import SEATING
from engine.checkers.game import Game
from engine.checkers.rules import Corners, Move, Position
from engine.checkers.search.evaluation import Evaluation, evaluate, track_move
from engine.checkers.search.moves import (
    MOST_MOVES,
    NOBODY,
    Board,
    list_moves,
    move_marble,
    unpack,
    winner_after,
)

PERFT = {
    (2, Corners.OPEN): [14, 196, 4_760, 115_600, 3_188_520],
    (2, Corners.CLOSED): [14, 196, 4_648, 110_224, 2_945_504],
    (3, Corners.OPEN): [14, 196, 2_744, 66_640],
    (4, Corners.OPEN): [14, 199, 2_786, 39_601],
    (6, Corners.OPEN): [14, 199, 2_828, 40_189],
}


def compiled_moves(board, player):
    moves = np.empty(MOST_MOVES, np.int64)
    return [Move(*unpack(move)) for move in moves[: list_moves(board, player, moves, 0)]]


def perft(board, players, depth):
    """Count the move sequences of each length up to `depth`."""
    counts = [0] * depth
    buffers = np.empty((depth, MOST_MOVES), np.int64)

    def visit(ply):
        found = list_moves(board, players[ply % len(players)], buffers[ply], 0)
        counts[ply] += found
        if ply + 1 < depth:
            for start, end in map(unpack, buffers[ply, :found].tolist()):
                move_marble(board, start, end)
                visit(ply + 1)
                move_marble(board, end, start)

    visit(0)
    return counts


def wandering_game(players, corners):
    """Play greedily enough to reach the goals, and randomly enough to visit the side corners."""
    random = Random(players)
    game = Game.begin(Position.start(players, corners))
    while not game.outcome:
        moves = list(game.position.legal_moves())
        wanders = len(game.turns) < 40 * players and random.random() < 0.5
        game = game.play(random.choice(moves) if wanders else greedy(game.position, random))
    return game


@pytest.mark.parametrize(("players", "corners"), PERFT)
def test_perft(players, corners):
    position, expected = Position.start(players, corners), PERFT[players, corners]
    assert perft(Board.of(position), position.players, len(expected)) == expected


@pytest.mark.parametrize("corners", Corners)
@pytest.mark.parametrize("players", SEATING)
def test_the_compiled_board_follows_a_whole_game(players, corners):
    game = wandering_game(players, corners)
    board = Board.of(game.turns[0].before)
    for turn in game.turns:
        assert sorted(compiled_moves(board, turn.player)) == sorted(turn.before.legal_moves())
        after = turn.before.after(turn.move)
        winner = next(filter(after.has_won, after.players), NOBODY)
        assert winner_after(board, *turn.move) == winner
        move_marble(board, *turn.move)


def test_the_running_evaluation_equals_a_fresh_one():
    turns = wandering_game(3, Corners.OPEN).turns
    evaluation = Evaluation.of(turns[0].before)
    for turn in turns:
        if turn.player == turns[0].player:
            assert evaluate(evaluation) == evaluate(Evaluation.of(turn.before))
        track_move(evaluation, turn.player, *turn.move)
