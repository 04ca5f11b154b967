from math import dist

import numpy as np
import pytest

from engine.checkers.board import SEATING, TIPS, opposite
from engine.checkers.rules import Position
from engine.checkers.ruleset import DEFAULT_RULES
from harness.checkers.scenes import played
from render.checkers.board import board_png
from render.checkers.corner_markers import corner_markers
from render.checkers.empty_board import empty_board
from render.checkers.layout import CENTRES_FROM, SIZE
from render.checkers.looks import LOOKS
from render.checkers.scene import Scene
from render.pen import top_left
from render.theme import BACKDROP, WHITE
from tests.render.pictures import pixels, where


def spots(player, viewpoint=1):
    return [centre for _, centre in corner_markers(player, viewpoint, is_to_move=False)]


def near(picture, spot):
    x, y = spot
    return picture[max(y - 40, 0) : y + 40, max(x - 40, 0) : x + 40]


@pytest.mark.parametrize(("players", "viewpoint"), [*((count, 1) for count in SEATING), (2, 4)])
def test_both_of_two_or_the_mover_among_more_are_marked_beside_home_and_goal(players, viewpoint):
    position, centres = played(players, 12 * players).position, CENTRES_FROM[viewpoint]
    picture = pixels(board_png(Scene(position, viewpoint=viewpoint)))
    for player in position.players if players <= 2 else [position.turn]:
        for spot, corner in zip(spots(player, viewpoint), (player, opposite(player)), strict=True):
            assert min(TIPS, key=lambda each: dist(spot, centres[TIPS[each]])) == corner
            assert where(near(picture, spot), LOOKS[player].colour, 40).sum() > 200
            assert where(near(picture, spot), LOOKS[player].ink, 6).sum() > 30


@pytest.mark.parametrize("mover", LOOKS)
def test_only_the_player_to_move_stands_out_and_nobody_once_it_is_over(mover):
    position = Position.start(6, first=mover)
    playing, over = (pixels(board_png(Scene(position, is_over=flag))) for flag in (False, True))
    edging = where(playing, WHITE, 6) & ~where(over, WHITE, 6)
    for player in position.players:
        for spot in spots(player):
            assert (near(edging, spot).sum() > 500) == (player == mover)


@pytest.mark.parametrize("player", LOOKS)
def test_the_markers_of_the_player_to_move_are_whole_and_cover_nobody_else(player):
    others = tuple(each for each in LOOKS if each != player)
    ground = np.asarray(empty_board(others, DEFAULT_RULES, 1))
    for marker, centre in corner_markers(player, 1, is_to_move=True):
        shown = np.abs(np.asarray(marker.convert("RGB"), int) - BACKDROP).max(axis=2) > 60
        rows, columns = np.nonzero(shown)
        left, top = top_left(marker, centre)
        assert 0 <= left + columns.min() < left + columns.max() < SIZE[0]
        assert 0 <= top + rows.min() < top + rows.max() < SIZE[1]
        assert where(ground[top + rows, left + columns], BACKDROP).all()


@pytest.mark.parametrize("viewpoint", TIPS)
def test_the_markers_of_every_mover_fit_in_the_picture(viewpoint):
    for mover in SEATING[6]:
        picture = pixels(board_png(Scene(Position.start(6, first=mover), viewpoint=viewpoint)))
        edges = [*picture[0], *picture[-1], *picture[:, 0], *picture[:, -1]]
        assert len(set(map(tuple, edges))) == 1
