import pytest

from engine.checkers.board import HOLE_NAMED
from engine.checkers.game import Game
from engine.checkers.notation import read_path
from engine.checkers.rules import Position
from engine.checkers.ruleset import Jumps, Ruleset
from harness.checkers.scenes import lettered_marbles, played
from render.checkers.scene import Scene
from render.checkers.text_board import board_text

CHARACTERS = dict(enumerate("сзбкфо", start=1))
GAME = Game.begin(Position.start(), map(read_path, ["n1-m6", "d1-e5", "p1-n1-l6"]))


def rows(scene):
    return {line[0]: line[1:].strip() for line in board_text(scene, CHARACTERS).splitlines()}


@pytest.mark.parametrize("viewpoint", [1, 4])
@pytest.mark.parametrize(
    ("players", "rules"), [(6, Ruleset()), (2, Ruleset(jumps=Jumps.LONG, marbles=15))]
)
def test_it_fits_a_phone_whatever_it_shows(players, rules, viewpoint):
    for turns in range(6, 30 * players, 7):
        game = played(players, turns, rules)
        marks = lettered_marbles(game.position)
        scene = Scene(game.position, game.turns[-players:], marks, viewpoint=viewpoint)
        assert max(map(len, board_text(scene, CHARACTERS).splitlines())) == 27


def test_marbles_have_their_players_characters_and_every_third_place_is_numbered():
    shown = rows(Scene(Position.start()))
    assert "".join(shown) == "abcdefghijklmnopq"
    assert (shown["b"], shown["n"]) == ("к к", "с с с с")
    assert shown["e"] == "· · 3 · · 6 · · 9 · · · ·"


def test_it_turns_with_the_viewpoint():
    upright, turned = (rows(Scene(GAME.position, viewpoint=corner)) for corner in (1, 4))
    assert list(turned.items()) == [(row, upright[row][::-1]) for row in reversed(upright)]


def test_the_last_move_shows_its_start_its_hops_and_its_marble():
    shown = rows(Scene(GAME.position, GAME.turns[-1:]))
    assert (shown["p"], shown["n"], shown["l"]) == ("~ с", "+ с с с", "· · 3 · ·>с · · 9 · · ·")


def test_places_give_way_to_marks_on_empty_holes():
    marks = {HOLE_NAMED["m5"]: "3"}
    shown = rows(Scene(Position.start(), marks=marks, picked=HOLE_NAMED["n1"]))
    assert (shown["m"], shown["n"]) == ("· · · · 3 · · · · · · · ·", "@ с с с")


def test_both_ends_of_a_suggestion_are_shown():
    shown = rows(Scene(Position.start(), suggestion=read_path("n1-m5")))
    assert (shown["m"], shown["n"]) == ("· · 3 · * 6 · · 9 · · · ·", "@ с с с")
