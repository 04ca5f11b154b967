from io import BytesIO
from random import Random

import numpy as np
import pytest
from PIL import Image

from bot.views.marks import marble_marks
from engine.checkers.board import SEATING
from engine.checkers.game import Game
from engine.checkers.rules import Corners, Position
from render import sprites
from render.board import Scene, board_png, draw_board
from render.layout import CENTRES
from render.text import board_text
from render.theme import LOOKS


def midgame(players, corners=Corners.OPEN):
    random, game = Random(1), Game.begin(Position.start(players, corners))
    for _ in range(12 * players):
        advance, moves = game.position.advance, game.position.legal_moves()
        game = game.play(max(moves, key=lambda move: advance(move) + random.random()))
    return Scene(game.position, game.turns[-players:], marble_marks(game.position))


def pixels(png):
    return np.asarray(Image.open(BytesIO(png)).convert("RGB"), int)


@pytest.mark.parametrize("players", SEATING)
@pytest.mark.parametrize("corners", Corners)
def test_a_picture_is_small_and_its_palette_is_faithful(players, corners):
    scene = midgame(players, corners)
    png = board_png(scene)
    assert len(png) < 150_000
    assert np.abs(pixels(png) - np.asarray(draw_board(scene), int)).mean() < 2.5


def test_every_marble_is_drawn_in_its_hole_in_its_colour():
    position = midgame(6).position
    picture = pixels(board_png(Scene(position)))
    for player in position.players:
        for hole in position.marbles(player):
            x, y = CENTRES[hole]
            seen = picture[y - 16, x + 2]
            assert player == min(LOOKS, key=lambda each: np.abs(seen - LOOKS[each].colour).sum())


def test_a_trail_is_drawn_along_its_whole_path():
    scene = midgame(2)
    turn = max(scene.trails, key=lambda turn: len(turn.path))
    changed = pixels(board_png(Scene(scene.position, [turn]))) != pixels(
        board_png(Scene(scene.position))
    )
    assert len(turn.path) > 2
    for x, y in (CENTRES[hole] for hole in turn.path):
        assert changed[y - 28 : y + 28, x - 28 : x + 28].any()


def test_players_differ_in_the_shape_of_their_symbols():
    def symbol(player):
        middle = np.asarray(sprites.marble(player), int)[14:42, 14:42, :3]
        return np.abs(middle - LOOKS[player].ink).sum(axis=2) < 12

    shapes = [symbol(player) for player in LOOKS]
    assert all((one != other).sum() > 25 for i, one in enumerate(shapes) for other in shapes[:i])


def test_the_text_board_fits_a_phone_and_shows_every_hole():
    lines = board_text(Scene(Position.start())).splitlines()
    assert max(map(len, lines)) == 27
    cells = "".join(line[1:] for line in lines).replace(" ", "")
    assert cells == "r" * 10 + "·" * 101 + "b" * 10
