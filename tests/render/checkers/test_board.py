import numpy as np
import pytest

from engine.checkers.board import HOLE_NAMED, HOPS, NEIGHBOURS, SEATING
from engine.checkers.rules import Corners, Position
from harness.checkers.scenes import lettered_marbles, played
from render.checkers import sprites
from render.checkers.board import Scene, board_png, draw_board
from render.checkers.layout import CENTRES, offset
from render.checkers.looks import LOOKS
from render.checkers.text_board import board_text
from render.theme import WHITE, YELLOW
from tests.render.pictures import pixels, where

CHARACTERS = {1: "b", 4: "r"}


def midgame(players, corners=Corners.OPEN):
    game = played(players, 12 * players, corners)
    return Scene(game.position, game.turns[-players:], lettered_marbles(game.position))


@pytest.mark.parametrize("players", SEATING)
@pytest.mark.parametrize("corners", Corners)
def test_a_picture_is_small_and_its_palette_is_faithful(players, corners):
    scene = midgame(players, corners)
    png = board_png(scene)
    assert np.abs(pixels(png) - np.asarray(draw_board(scene), int)).mean() < 2.5


def test_every_marble_is_drawn_in_its_hole_in_its_colour():
    position = midgame(6).position
    picture = pixels(board_png(Scene(position)))
    for player in position.players:
        for hole in position.marbles(player):
            x, y = CENTRES[hole]
            seen = picture[y, x - 19]
            assert player == min(LOOKS, key=lambda each: np.abs(seen - LOOKS[each].colour).sum())


def test_a_trail_is_drawn_along_its_whole_path():
    scene = midgame(6)
    turn = max(scene.trails, key=lambda turn: len(turn.path))
    changed = pixels(board_png(Scene(scene.position, [turn]))) != pixels(
        board_png(Scene(scene.position))
    )
    assert len(turn.path) > 2
    for x, y in (CENTRES[hole] for hole in turn.path):
        assert changed[y - 28 : y + 28, x - 28 : x + 28].any()


def test_no_leg_is_cut_off_by_the_edge_of_its_sprite():
    middle = HOLE_NAMED["i5"]
    for there in (*NEIGHBOURS[middle], *(landing for _, landing in HOPS[middle])):
        for at_the_ends in (False, True):
            leg = sprites.leg(offset(middle, there), WHITE, first=at_the_ends, last=at_the_ends)
            left, top, right, bottom = leg.getbbox()
            assert 0 < left < right < leg.width
            assert 0 < top < bottom < leg.height


def test_trails_hide_no_marble():
    scene = midgame(6)
    bare, trailed = (np.asarray(draw_board(Scene(scene.position, t))) for t in ((), scene.trails))
    for (x, y), player in zip(CENTRES, scene.position.cells, strict=True):
        face = np.s_[y - 15 : y + 15, x - 15 : x + 15]
        assert not player or (bare[face] == trailed[face]).all()


def test_a_lettered_marble_wears_its_symbol_on_its_shoulder():
    def shoulder(player):
        position = Position.start(6, first=player)
        marks = lettered_marbles(position)
        x, y = CENTRES[min(marks)]
        picture = np.asarray(draw_board(Scene(position, marks=marks)))
        return where(picture[y - 26 : y - 10, x + 16 : x + 32], WHITE)

    shoulders = [shoulder(player) for player in LOOKS]
    assert all(symbol.sum() > 40 for symbol in shoulders)
    assert len({symbol.tobytes() for symbol in shoulders}) == len(LOOKS)


def test_a_suggestion_rings_the_marble_and_leads_to_a_yellow_hole():
    before, path = max(played(2, 24).turns, key=lambda turn: len(turn.path))
    yellow = where(pixels(board_png(Scene(before, suggestion=path))), YELLOW)
    (x, y), *landings, (end_x, end_y) = (CENTRES[hole] for hole in path)
    assert landings
    assert yellow[y, x - 28]
    assert not yellow[y, x]
    assert all(yellow[y, x] for x, y in landings)
    assert yellow[end_y - 18 : end_y + 18, end_x - 18 : end_x + 18].mean() > 0.75


def test_the_text_board_shows_both_ends_of_a_suggestion():
    before, path = played(2, 24).turns[-1]
    lines = board_text(Scene(before, suggestion=path), CHARACTERS).splitlines()
    cells = "".join(line[1:] for line in lines).replace(" ", "")
    assert (cells.index("@"), cells.index("*")) == (path[0], path[-1])


def test_the_text_board_fits_a_phone_and_shows_every_hole():
    lines = board_text(Scene(Position.start()), CHARACTERS).splitlines()
    assert max(map(len, lines)) == 27
    cells = "".join(line[1:] for line in lines).replace(" ", "")
    assert cells == "r" * 10 + "·" * 101 + "b" * 10
