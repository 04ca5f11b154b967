import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from random import Random

import pytest

from engine.checkers.baselines import classic, greedy
from engine.checkers.board import HOLE_NAMED, HOLES, HOME, SEATING
from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.notation import read_path
from engine.checkers.rules import EMPTY, Corners, Move, Position
from engine.checkers.search import StopSignal, choose_move, warm_up
from engine.checkers.search.progress import repetitions
from engine.checkers.search.styles import STYLES
from engine.errors import Refusal

QUICK_LEVELS = [Level.BEGINNER, Level.EASY, Level.MEDIUM, Level.HARD]
NINE_IN = "a1 b1 b2 c1 c2 c3 d1 d2 d3"
MIDFIELD = "i1 i2 i3 i4 i5 i6 i7 i8 i9 j1"


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    warm_up()


def game_of(ours, theirs):
    owners = dict.fromkeys(ours.split(), 1) | dict.fromkeys(theirs.split(), 4)
    cells = {HOLE_NAMED[name]: owner for name, owner in owners.items()}
    return Game.begin(Position(bytes(cells.get(hole, EMPTY) for hole in HOLES), (1, 4), turn=1))


def playing(level):
    return lambda game, random: choose_move(game, level, seed=random.getrandbits(32)).move


def play_greedily(game, random):
    return greedy(game.position, random)


def sit_at_home(game, random):
    position, home = game.position, HOME[game.position.turn]
    return max(
        position.legal_moves(),
        key=lambda move: ((move.end in home) - (move.start in home), random.random()),
    )


def play_out(game, players, seed=0):
    """Play to the end. `Game.play` refuses any illegal move on the way."""
    random, seats = Random(seed), dict(zip(game.position.players, players, strict=True))
    while not game.outcome:
        game = game.play(seats[game.position.turn](game, random))
    return game


def wins(player, rival, games):
    start = [Game.begin(Position.start(first=first)) for first in SEATING[2]]
    ranks = (
        play_out(start[seed % 2], [player, rival], seed).outcome.ranks for seed in range(games)
    )
    return sum(rank[1] < rank[4] for rank in ranks)


@pytest.fixture(scope="module")
def middlegame():
    game, random = Game.begin(Position.start()), Random(0)
    for _ in range(24):
        game = game.play(play_greedily(game, random))
    return game


@pytest.mark.parametrize("corners", Corners)
@pytest.mark.parametrize("players", SEATING)
def test_every_kind_of_game_is_played_legally_to_a_win(players, corners):
    seats = [playing(Level.MEDIUM)] + [playing(Level.EASY)] * (players - 1)
    assert not play_out(Game.begin(Position.start(players, corners)), seats).outcome.stalled


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_sitting_at_home_does_not_stop_it_winning(level):
    game = play_out(Game.begin(Position.start()), [playing(level), sit_at_home])
    assert game.position.has_won(1)


@pytest.mark.parametrize("level", [*QUICK_LEVELS, Level.CLASSIC])
@pytest.mark.parametrize("straggler", ["e1", "m13", "e5"])
def test_the_last_marble_comes_home_without_dawdling(level, straggler):
    game = game_of(f"{NINE_IN} {straggler}", "n1 n2 n3 n4 o1 o2 o3 p1 p2 m1")
    distance = game.position.distance(1)

    def keep_out_of_the_way(game, random):
        return Move(*read_path("m1-m2" if len(game.turns) % 4 == 1 else "m2-m1"))

    game = play_out(game, [playing(level), keep_out_of_the_way])
    assert game.position.has_won(1)
    assert len(game.turns[::2]) <= distance + 4


@pytest.mark.parametrize("level", Level)
def test_a_win_in_one_is_taken_however_long_the_chain(level):
    game = game_of(f"{NINE_IN} j4", "i4 g6 e8 m1 m2 m3 m4 m5 m6 m7")
    assert {str(choose_move(game, level, seed=seed).move) for seed in range(3)} == {"j4-d4"}


@pytest.mark.parametrize("level", Level)
def test_it_wins_by_filling_a_goal_that_the_rival_sits_in(level):
    game = game_of("e9 j2 j3 j4 j5 j6 k3 k4 k5 k6", f"{NINE_IN} m1")
    assert game.play(choose_move(game, level, seed=0).move).position.has_won(1)


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD, Level.MASTER])
def test_it_takes_the_fastest_win(level):
    game = play_out(game_of(f"{NINE_IN} f8", MIDFIELD), [playing(level), play_greedily])
    assert game.position.has_won(1)
    assert len(game.turns[::2]) == 2


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_it_spoils_a_chain_that_would_win_for_the_rival(level):
    game = game_of("m8 k6 m1 l1 j1 h2 a1 b1 b2 c1", "q1 p1 p2 o1 o2 o3 n1 n2 n3 j5")
    threat = Move(*read_path("j5-n4"))
    assert threat in game.play(play_greedily(game, Random(0))).position.legal_moves()
    assert threat not in game.play(choose_move(game, level, seed=0).move).position.legal_moves()


def test_going_back_to_an_earlier_arrangement_counts_as_a_repetition():
    game = Game.begin(Position.start(), map(read_path, ["n1-m5", "d1-e5"]))
    assert repetitions(game) == {Move(*read_path("m5-n1")): 1}


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(QUICK_LEVELS)))
def test_a_level_beats_the_one_below(lower, higher):
    assert wins(playing(higher), playing(lower), games=8) >= 6


def test_master_looks_further_than_hard_and_keeps_to_its_budget(middlegame):
    master = choose_move(middlegame, Level.MASTER, seed=0)
    assert master.depth > choose_move(middlegame, Level.HARD, seed=0).depth
    assert master.nodes == pytest.approx(STYLES[Level.MASTER].nodes, rel=0.001)


def test_beginner_loses_to_greedy_without_moving_backwards(middlegame):
    assert wins(playing(Level.BEGINNER), play_greedily, games=8) < 4
    moves = [choose_move(middlegame, Level.BEGINNER, seed=seed).move for seed in range(100)]
    assert min(map(middlegame.position.advance, moves)) > 0


def test_the_classic_level_is_the_classic_baseline(middlegame):
    choice = choose_move(middlegame, Level.CLASSIC, seed=5)
    assert (choice.move, choice.depth) == (classic(middlegame.position, Random(5)), 3)


def test_a_seed_gives_the_same_choice_on_any_thread(middlegame):
    def choose(seed):
        return choose_move(middlegame, Level.HARD, seed=seed)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(choose, range(12))) == list(map(choose, range(12)))


def test_games_vary_without_a_seed():
    start = Game.begin(Position.start())
    assert len({choose_move(start, Level.MEDIUM).move for _ in range(50)}) > 1


def test_another_thread_can_stop_a_search(middlegame):
    stop = StopSignal()
    threading.Timer(0.05, stop.set).start()
    choice = choose_move(middlegame, Level.MASTER, seconds=60, stop=stop)
    assert choice.move in middlegame.position.legal_moves()
    assert choice.nodes < STYLES[Level.MASTER].nodes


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
