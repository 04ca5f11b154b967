"""Strength as one number."""

import pytest

from engine.checkers.game import Game
from engine.checkers.levels import ELO, Level, anchors
from engine.checkers.rules import Position
from engine.checkers.ruleset import Jumps, Ruleset
from engine.checkers.search import choose_at_strength, choose_move
from engine.checkers.strength import STRONGEST, WEAKEST, Estimate, between, rating_of


def test_a_strength_lies_between_two_levels():
    assert between(WEAKEST) == (None, Level.BEGINNER, 0)
    assert between(790) == (Level.BEGINNER, Level.EASY, 0.5)
    assert between(STRONGEST) == (Level.HARD, Level.MASTER, 1)


def test_a_strength_is_rated_only_where_the_levels_around_it_are():
    long_jumps = anchors(Ruleset(jumps=Jumps.LONG))
    assert [rating_of(790, each) for each in (ELO, long_jumps, {})] == [790, 1035, None]
    assert rating_of(2000, long_jumps) is None


@pytest.mark.parametrize(("lead", "limit"), [(-100, WEAKEST), (100, STRONGEST)])
def test_five_games_reach_either_end_and_none_goes_past_it(lead, limit):
    estimate = Estimate()
    for _ in range(5):
        estimate = estimate.after(lead)
    assert estimate.strength == estimate.after(lead).strength == limit


def test_the_weakest_play_still_finishes_a_game(compiled):
    game = Game.begin(Position.start())
    while not game.outcome:
        game = game.play(choose_at_strength(game, WEAKEST, seed=len(game.turns)).move)
    assert not game.outcome.stalled


def test_a_search_says_when_the_clock_cut_it_short(compiled, monkeypatch):
    game = Game.begin(Position.start())
    assert not choose_move(game, Level.MASTER, effort=0.01).is_cut_short
    monkeypatch.setattr("engine.checkers.search.limits._SAFETY_SECONDS", 0)
    assert choose_move(game, Level.MASTER).is_cut_short
