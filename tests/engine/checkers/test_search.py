import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from engine.checkers.board import HOME, SEATING
from engine.checkers.game import STALL_ROUNDS, Game
from engine.checkers.levels import Level
from engine.checkers.notation import read_path, read_position
from engine.checkers.rules import Move, Position
from engine.checkers.ruleset import Jumps, Ruleset
from engine.checkers.search import StopSignal, choose_move, judge_move
from engine.checkers.search.evaluation import DECISIVE
from engine.checkers.search.level_params import LEVEL_PARAMS
from engine.checkers.search.limits import Budget
from engine.checkers.search.network import MOVE
from engine.checkers.search.progress import repetitions
from engine.errors import Refusal
from harness.checkers.players import classic
from tests.engine.checkers.games import (
    EVERY_PAIR,
    MIDFIELD,
    NINE_IN,
    game_of,
    greedy_game,
    play_greedily,
    play_out,
    playing,
    wandering_game,
)

GLANCE = 0.002
"""An effort at which `master` plays a whole game in a blink."""
QUICK = 0.02
"""An effort at which `hard` does."""
QUICK_LEVELS = [Level.BEGINNER, Level.EASY, Level.MEDIUM, Level.HARD]


def sit_at_home(game, random):
    position, home = game.position, HOME[game.position.turn]
    return max(
        position.legal_moves(),
        key=lambda move: ((move.end in home) - (move.start in home), random.random()),
    )


def keep_out_of_the_way(game, random):
    return Move(*read_path("m1-m2" if len(game.turns) % 4 == 1 else "m2-m1"))


@pytest.fixture(scope="module")
def middlegame():
    return greedy_game(turns=24)


@pytest.mark.parametrize(("players", "rules"), EVERY_PAIR)
def test_every_kind_of_game_is_played_legally_to_a_win(players, rules):
    seats = [playing(Level.MEDIUM)] + [playing(Level.EASY)] * (players - 1)
    assert not play_out(Game.begin(Position.start(players, rules)), seats).outcome.stalled


@pytest.mark.parametrize(("players", "rules"), EVERY_PAIR)
def test_every_level_moves_and_is_judged_late_in_every_kind_of_game(players, rules):
    turns = wandering_game(players, rules).turns
    game = Game.resume(turns[0].before, [turn.path for turn in turns[:-4]])
    for level in [*LEVEL_PARAMS, *[Level.CLASSIC] * (players == 2)]:
        move = choose_move(game, level, seed=0, effort=GLANCE, seconds=0.01).move
        assert move in game.position.legal_moves()
    verdict = judge_move(game, move)
    assert -DECISIVE < MOVE * verdict.played_lead <= MOVE * verdict.best_lead < DECISIVE


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_sitting_at_home_does_not_stop_it_winning(level):
    game = play_out(Game.begin(Position.start()), [playing(level, QUICK), sit_at_home])
    assert game.position.has_won(1)


@pytest.mark.parametrize("level", [*QUICK_LEVELS, Level.CLASSIC])
@pytest.mark.parametrize("straggler", ["e1", "m13", "e5"])
def test_the_last_marble_comes_home_without_dawdling(level, straggler):
    game = game_of(f"{NINE_IN} {straggler}", "n1 n2 n3 n4 o1 o2 o3 p1 p2 m1")
    distance = game.position.distance(1)

    game = play_out(game, [playing(level, QUICK), keep_out_of_the_way])
    assert game.position.has_won(1)
    assert len(game.turns[::2]) <= distance + 6


@pytest.mark.parametrize("level", Level)
def test_a_win_in_one_is_taken_however_long_the_chain(level):
    game = game_of(f"{NINE_IN} j4", "i4 g6 e8 m1 m2 m3 m4 m5 m6 m7")
    assert {str(choose_move(game, level, seed=seed).move) for seed in range(3)} == {"j4-d4"}


@pytest.mark.parametrize("level", Level)
def test_it_wins_by_filling_a_goal_that_the_rival_sits_in(level):
    game = game_of("e9 j2 j3 j4 j5 j6 k3 k4 k5 k6", f"{NINE_IN} m1")
    assert game.play(choose_move(game, level, seed=0).move).position.has_won(1)


def test_master_takes_the_fastest_win():
    game = play_out(game_of(f"{NINE_IN} f8", MIDFIELD), [playing(Level.MASTER), play_greedily])
    assert game.position.has_won(1)
    assert len(game.turns[::2]) == 2


def test_master_spoils_a_chain_that_would_win_for_the_rival():
    game = game_of("m8 k6 m1 l1 j1 h2 a1 b1 b2 c1", "q1 p1 p2 o1 o2 o3 n1 n2 n3 j5")
    threat = Move(*read_path("j5-n4"))
    assert threat in game.play(play_greedily(game, Random(0))).position.legal_moves()
    spoiler = choose_move(game, Level.MASTER, seed=0, effort=GLANCE).move
    assert threat not in game.play(spoiler).position.legal_moves()


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_against_a_walled_off_hole_it_gets_as_close_as_can_be_and_wins_the_stall(level):
    wall = "b1 b2 c1 c3"
    game = game_of("e5 e6 e7 e8 e9 g3 g8 i5 j2 k6", f"{wall} q1 p1 p2 o1 o2 m1")
    game = play_out(game, [playing(level, QUICK), keep_out_of_the_way])
    assert game.outcome == ({1: 1, 4: 2}, True)
    # One marble in c2, four in row d and five in row e.
    assert game.best_distances[1] == 2 + 4 * 3 + 5 * 4 - 20


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_it_lets_out_marbles_that_it_has_shut_in_around_an_empty_hole(level):
    shut_in = "./44/414/1111/....11111..../...11111..../.........../........../........./"
    rest = "........../.........../............/........4..../4444/444/44/4 4"
    position = read_position(shut_in + rest, Ruleset(jumps=Jumps.LONG, marbles=15))
    game = play_out(Game.begin(position), [playing(level, QUICK), play_greedily])
    assert game.position.has_won(1)


def test_a_leader_does_not_shuffle_to_run_down_the_stall_count():
    game = game_of("a1 b1 b2 c1 c2 c3 d1 d2 i1 i9", "e1 e2 e12 e13 f1 f12 g1 g11 d4 m1")
    game = replace(game, quiet_turns=2 * STALL_ROUNDS - 6)
    game = play_out(game, [playing(Level.MASTER, GLANCE), keep_out_of_the_way])
    assert game.position.has_won(1)


def test_going_back_to_an_earlier_arrangement_counts_as_a_repetition():
    game = Game.begin(Position.start(), map(read_path, ["n1-m5", "d1-e5"]))
    assert repetitions(game) == {Move(*read_path("m5-n1")): 1}


@pytest.mark.parametrize("effort", [0.01, 0.05])
def test_effort_scales_the_budget_of_nodes(middlegame, effort):
    nodes = choose_move(middlegame, Level.MASTER, seed=0, effort=effort).nodes
    assert nodes == pytest.approx(effort * LEVEL_PARAMS[Level.MASTER].nodes, rel=0.01)


def test_far_ahead_master_thinks_less_and_far_behind_it_does_not():
    ahead = Game.begin(Position.start())
    for shuffle in ["d1-e5", "e5-d1"] * 3:
        ahead = ahead.play(play_greedily(ahead, Random(0))).play(read_path(shuffle))
    behind = ahead.play(play_greedily(ahead, Random(0)))
    nodes = [choose_move(game, Level.MASTER, seed=0, effort=0.02).nodes for game in (ahead, behind)]
    assert nodes == pytest.approx([50_000, 500_000], rel=0.02)


@pytest.mark.parametrize("effort", [0, -1, 1.5, float("nan")])
def test_an_effort_out_of_range_is_an_error(middlegame, effort):
    with pytest.raises(ValueError, match="effort"):
        choose_move(middlegame, Level.MASTER, effort=effort)


@pytest.mark.parametrize("players", SEATING)
def test_the_least_effort_still_gives_a_move_that_advances(players):
    game = greedy_game(turns=6 * players, players=players)
    move = choose_move(game, Level.MASTER, seed=0, effort=1e-9).move
    assert move in game.position.legal_moves()
    assert game.position.advance(move) > 0


def test_beginner_does_not_move_backwards(middlegame):
    moves = [choose_move(middlegame, Level.BEGINNER, seed=seed).move for seed in range(100)]
    assert min(map(middlegame.position.advance, moves)) > 0


def test_the_classic_level_is_the_classic_baseline(middlegame):
    choice = choose_move(middlegame, Level.CLASSIC, seed=5)
    assert (choice.move, choice.depth) == (classic(middlegame.position, Random(5)), 3)


def test_a_seed_gives_the_same_choice_on_any_thread(middlegame):
    def choose(seed):
        return choose_move(middlegame, Level.HARD, seed=seed, effort=QUICK)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(choose, range(12))) == list(map(choose, range(12)))


def test_games_vary_without_a_seed():
    start = Game.begin(Position.start())
    assert len({choose_move(start, Level.MEDIUM).move for _ in range(50)}) > 1


def test_a_budget_that_is_behind_the_clock_is_cut_to_fit():
    budget = Budget.of(1_000_000)
    budget.nodes.spent, budget.nodes.seconds = 1_000, 2_000
    budget.nodes.began -= 1_000
    budget.fit_to_deadline()
    assert budget.nodes.allowed == pytest.approx(2_000, rel=0.2)


def test_a_slow_start_is_not_taken_for_a_slow_pace():
    budget = Budget.of(1_000_000)
    budget.nodes.seconds = 3_000
    budget.nodes.began -= 1_000
    budget.fit_to_deadline()
    budget.nodes.spent = 1_000
    budget.nodes.began -= 1_000
    budget.fit_to_deadline()
    assert budget.nodes.allowed == pytest.approx(2_000, rel=0.2)


def test_another_thread_can_stop_a_search(middlegame):
    stop = StopSignal()
    threading.Timer(0.05, stop.set).start()
    choice = choose_move(middlegame, Level.MASTER, seconds=60, stop=stop)
    assert choice.move in middlegame.position.legal_moves()
    assert choice.nodes < LEVEL_PARAMS[Level.MASTER].nodes


@pytest.mark.parametrize("level", Level)
def test_a_search_that_is_stopped_before_it_starts_still_gives_a_move(middlegame, level):
    stop = StopSignal()
    stop.set()
    choice = choose_move(middlegame, level, seed=0, stop=stop)
    assert choice.move in middlegame.position.legal_moves()
    assert choice.depth == 1


@pytest.mark.parametrize("level", [Level.MASTER, Level.CLASSIC])
def test_no_time_means_no_look_ahead(middlegame, level):
    assert choose_move(middlegame, level, seed=0, seconds=0).depth == 1


def test_a_finished_game_is_refused():
    with pytest.raises(Refusal, match="over"):
        choose_move(game_of(f"{NINE_IN} d4", MIDFIELD), Level.EASY)


@pytest.mark.parametrize("players", [1, 3, 4, 6])
def test_classic_needs_two_players(players):
    with pytest.raises(Refusal, match="two-player"):
        choose_move(Game.begin(Position.start(players)), Level.CLASSIC)
