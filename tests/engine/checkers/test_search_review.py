from itertools import pairwise

import pytest

from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.notation import read_path
from engine.checkers.rules import IllegalMove, Move, Position
from engine.checkers.search import judge_move
from engine.errors import Refusal
from tests.engine.checkers.games import (
    MIDFIELD,
    NINE_IN,
    game_of,
    greedy_game,
    play_greedily,
    play_out,
    playing,
)


def move(text):
    return Move(*read_path(text))


@pytest.mark.parametrize("players", [1, 2, 3, 6])
def test_a_retreat_costs_a_move_or_so_and_the_verdict_never_varies(players):
    game = greedy_game(8 * players, players)
    retreat = min(game.position.legal_moves(), key=game.position.advance)
    verdict = judge_move(game, retreat)
    assert verdict.best != retreat
    assert 0.5 < verdict.best_lead - verdict.played_lead < 6
    assert judge_move(game, retreat) == verdict


@pytest.mark.parametrize("players", [2, 3])
def test_the_winners_lead_can_be_charted_to_the_end(players):
    start = Position.start(players)
    turns = play_out(
        Game.begin(start), [playing(Level.MASTER, effort=0.002)] + [play_greedily] * (players - 1)
    ).turns
    leads = [
        judge_move(Game.begin(turn.before), turn.move).played_lead
        for turn in turns[-1 :: -3 * players]
    ]
    assert 0 < leads[0] < 35
    assert abs(leads[-1]) < 2
    assert all(abs(later - earlier) < 8 for later, earlier in pairwise(leads))


def test_solitaire_counts_the_moves_still_needed():
    assert judge_move(game_of(f"{NINE_IN} e9"), move("e9-f9")) == (move("e9-d4"), 0, -2)


def test_a_win_that_was_missed_is_named():
    verdict = judge_move(game_of(f"{NINE_IN} e9", MIDFIELD), move("e9-f9"))
    assert verdict.best == move("e9-d4")
    assert verdict.best_lead - verdict.played_lead == 2


def test_an_illegal_move_and_a_finished_game_are_refused():
    with pytest.raises(IllegalMove):
        judge_move(Game.begin(Position.start()), move("q1-a1"))
    with pytest.raises(Refusal, match="over"):
        judge_move(game_of(f"{NINE_IN} d4", MIDFIELD), move("d4-e9"))
