from random import Random

import numpy as np
import pytest

from engine.checkers.notation import read_path
from engine.checkers.rules import Move
from engine.checkers.search.evaluation import DECISIVE, WIN, EvaluatedBoard
from engine.checkers.search.moves import pack_all
from engine.checkers.search.network import MOVE, NetworkKind, learned
from engine.checkers.search.rollouts import as_seen
from tests.engine.checkers.games import greedy_game

START = greedy_game(0, players=4).position


def as_rivals_see(move, rating=0):
    """Rate one move with 2,000 different lucks."""
    board = EvaluatedBoard.of(START, learned(NetworkKind.CROWD, START.rules), retreat=0).board
    (packed,), random = pack_all([Move(*read_path(move))]), Random(0)
    return np.array([as_seen(board, packed, rating, random.getrandbits(63)) for _ in range(2000)])


def test_a_rival_sees_every_short_move_and_misjudges_it_by_up_to_a_quarter_of_a_move():
    errors = as_rivals_see("n1-k4") / MOVE
    assert (errors.min(), errors.max()) == pytest.approx((-0.25, 0.25), abs=0.01)


def test_a_rival_overlooks_a_move_of_six_steps_half_the_time():
    assert (as_rivals_see("n1-h4") < -MOVE).mean() == pytest.approx(0.5, abs=0.05)


def test_a_rival_never_overlooks_a_win():
    assert as_rivals_see("n1-d1", WIN).min() > DECISIVE
