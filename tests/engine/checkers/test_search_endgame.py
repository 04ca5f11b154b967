import pytest

from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.rules import Position
from engine.checkers.search.endgame import solve_endgame
from engine.checkers.search.limits import Budget
from tests.engine.checkers.games import game_of, play_out, playing, position_of


def fewest_moves(position):
    """Try everything, a move at a time."""
    layer, moves = {position}, 0
    while not any(reached.has_won(1) for reached in layer):
        layer = {before.after(move) for before in layer for move in before.legal_moves()}
        moves += 1
    return moves


@pytest.mark.parametrize(
    "marbles",
    [
        "a1 b1 b2 c1 c2 c3 d1 d2 d3 g7",
        "a1 b1 b2 c1 c2 c3 d1 d2 e6 e5",
        "b1 b2 c1 c2 c3 d1 d2 d3 d4 e7",
        "a1 b1 b2 c1 c3 d1 d2 d4 e7 f7",
    ],
)
def test_a_finish_is_as_short_as_any(marbles):
    shortest = fewest_moves(position_of(marbles))
    assert solve_endgame(position_of(marbles), Budget.of(500_000)).depth == shortest
    assert len(play_out(game_of(marbles), [playing(Level.MASTER)]).turns) == shortest


def test_a_short_finish_is_proved_without_spending_the_budget():
    budget = Budget.of(10**9)
    solve_endgame(position_of("a1 b1 b2 c1 c2 c3 d1 d2 d3 g7"), budget)
    assert budget.nodes.spent < 100_000


def test_there_is_no_way_into_a_walled_off_hole():
    position = position_of("c2 d1 d2 d3 d4 e5 e6 e7 e8 e9", "b1 b2 c1 c3 q1 p1 p2 o1 o2 o3")
    assert solve_endgame(position, Budget.of(200_000)) is None


def test_even_a_narrow_beam_crosses_the_board_in_the_fewest_moves():
    game = play_out(Game.begin(Position.start(1)), [playing(Level.MASTER, effort=0.02)])
    assert game.position.has_won(1)
    assert len(game.turns) == 27
