import json
from pathlib import Path
from random import Random

import pyspiel
import pytest

from engine.checkers.board import GOAL, HOLE_NAMED, HOLES, HOME, SEATING
from engine.checkers.game import Game
from engine.checkers.notation import read_path, read_position, read_whole_path, write_path
from engine.checkers.rules import Corners, IllegalMove, Move, Position
from tests.engine.checkers.games import wandering_game

CASES = Path(__file__).with_name("moves.jsonl").read_text().splitlines()
CROSSING = (
    "n3-m8 n1-l8 o1-k7 k7-j6 q1-i5 o3-k7 n4-h6 h6-g7 p1-n3 n2-f8 p2-h6 m8-e8 e8-d3 o2-c2 n3-m8 "
    "m8-e8 j6-b2 l8-d2 d3-d1 k7-j6 j6-d4 g7-c1 i5-a1 h6-g7 g7-c3 f8-b1 e8-d3"
)


def play(position, moves):
    return Game.begin(position, map(read_path, moves.split()))


def arrange(marbles, turn=1, corners=Corners.OPEN):
    """A position from each player's holes, given by name or by number."""
    cells = bytearray(len(HOLES))
    for player, holes in marbles.items():
        for hole in map(HOLE_NAMED.get, holes.split()) if isinstance(holes, str) else holes:
            cells[hole] = player
    return Position(bytes(cells), tuple(sorted(marbles)), turn, corners)


def perft(position, depth):
    if depth == 1:
        return sum(1 for _ in position.legal_moves())
    return sum(perft(position.after(move), depth - 1) for move in position.legal_moves())


def resumed(game):
    paths = [read_whole_path(write_path(turn.path)) for turn in game.turns]
    return Game.resume(game.turns[0].before, paths)


@pytest.mark.parametrize(
    ("players", "corners", "counts"),
    [
        (2, Corners.OPEN, [14, 196, 4760, 115_600]),
        (2, Corners.CLOSED, [14, 196, 4648, 110_224]),
        (3, Corners.OPEN, [14, 196, 2744, 66_640]),
        (4, Corners.OPEN, [14, 199, 2786, 39_601]),
        (6, Corners.OPEN, [14, 199, 2828, 40_189]),
    ],
)
def test_perft(players, corners, counts):
    start = Position.start(players, corners)
    assert [perft(start, depth) for depth in (1, 2, 3, 4)] == counts


@pytest.mark.parametrize("case", [json.loads(line) for line in CASES])
def test_reference_positions(case):
    position = read_position(case["position"], Corners(case["corners"]))
    assert sorted(map(str, position.legal_moves())) == sorted(case["moves"])


def open_spiel_moves(state):
    """Map each move to the state after it. OpenSpiel counts each hop as an action."""
    player, found = state.current_player(), {}

    def extend(state, start):
        for action in state.legal_actions():
            words = state.action_to_string(player, action)
            if words == "Pass":
                continue
            here, there = (120 - int(hole) for hole in words.replace("=>", "->").split("->"))
            move = Move(here if start is None else start, there)
            if move in found or move.start == move.end:
                continue
            after = state.child(action)
            is_mid_chain = after.current_player() == player
            found[move] = after.child(after.legal_actions()[-1]) if is_mid_chain else after
            if is_mid_chain:
                extend(after, move.start)

    extend(state, None)
    return found


@pytest.mark.parametrize("players", [2, 3, 4, 6])
@pytest.mark.parametrize("seed", range(3))
def test_moves_agree_with_open_spiel_over_a_game(players, seed):
    random = Random(seed)
    state = pyspiel.load_game("chinese_checkers", {"players": players}).new_initial_state()
    position = Position.start(players)
    for _ in range(40 * players):
        theirs = open_spiel_moves(state)
        assert set(position.legal_moves()) == set(theirs)
        move = max(sorted(theirs), key=lambda move: position.advance(move) + 4 * random.random())
        state, position = theirs[move], position.after(move)
        if state.is_terminal():
            assert any(map(position.has_won, position.players))
            break


@pytest.mark.parametrize("players", SEATING)
def test_everyone_starts_120_away(players):
    start = Position.start(players)
    assert {start.distance(player) for player in start.players} == {120}


def test_the_shortest_crossing_wins_on_its_last_move():
    game = play(Position.start(1), CROSSING)
    assert game.outcome == ({1: 1}, False)
    assert game.position.distance(1) == 0
    with pytest.raises(IllegalMove, match="over"):
        game.play(read_path("d3-e8"))


def test_a_marble_left_at_home_blocks_nobody():
    position = arrange({1: "b1 b2 c1 c2 c3 d1 d2 d3 e9 i5", 4: "a1"})
    assert play(position, "e9-d4").outcome == ({1: 1, 4: 2}, False)


def test_filling_an_opponents_goal_hands_them_the_win():
    position = arrange({1: GOAL[1] - {HOLE_NAMED["d4"]}, 4: "e9"}, turn=4)
    assert play(position, "e9-d4").outcome.ranks == {1: 1, 4: 2}


@pytest.mark.parametrize(("best_move", "ranks"), [("n1-m5", {1: 1, 4: 1}), ("o1-m5", {1: 1, 4: 2})])
def test_twenty_rounds_without_progress_end_the_game_by_distance(best_move, ranks):
    sideways = "m5-m6 e5-e6 m6-m5 e6-e5 " * 10
    game = play(Position.start(), f"{best_move} d1-e5 {sideways}".rsplit(maxsplit=1)[0])
    assert (game.outcome, game.turns_to_stall) == (None, 1)
    game = game.play(read_path("e6-e5"))
    assert game.outcome == resumed(game).outcome == (ranks, True)


def test_a_player_with_no_move_passes():
    walls = {3: "m5 m6 m7 m8 m9", 5: "l4 l5 l6 l7 l8 l9 i5"}
    game = play(arrange({1: HOME[1], **walls}, turn=5), "i5-i4")
    assert game.position.turn == 3
    game = game.play(read_path("m9-m10"))
    assert resumed(game) == game


@pytest.mark.parametrize("corners", Corners)
@pytest.mark.parametrize("players", SEATING)
def test_a_game_resumes_from_its_paths_as_it_was_played(players, corners):
    whole = wandering_game(players, corners)
    game = Game.begin(whole.turns[0].before)
    for turn in whole.turns:
        game = game.play(turn.path)
        if game.outcome or len(game.turns) % 10 == 1:
            assert resumed(game) == game


@pytest.mark.parametrize(
    ("corners", "reach"),
    [(Corners.OPEN, {"l3", "j3"}), (Corners.PASS, {"j3"}), (Corners.CLOSED, set())],
)
def test_the_corners_rule_decides_a_chain_through_a_side_corner(corners, reach):
    position = arrange({1: "l5", 4: "l4 k3"}, corners=corners)
    ends = position.paths_from(HOLE_NAMED["l5"])
    assert {name for name in ("l3", "j3") if HOLE_NAMED[name] in ends} == reach


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("l5-l3-j3", "l3 is in a side corner"),
        ("l5-l6-l7", "l5-l6 isn't a hop"),
        ("l5-l7-l9", "no marble to hop over on l6"),
        ("l5-l5", "where it began"),
    ],
)
def test_a_typed_path_is_checked_hop_by_hop(typed, why):
    position = arrange({1: "l5", 4: "l4 k3"}, corners=Corners.CLOSED)
    with pytest.raises(IllegalMove, match=why):
        position.checked_path(read_path(typed))
