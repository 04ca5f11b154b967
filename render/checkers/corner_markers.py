"""The markers beside the board: a marble at each player's home, and a flag at their goal."""

import cmath
import math
from functools import cache

from PIL import Image

from engine.checkers.board import TIPS, Corner, opposite
from render.checkers import sprites
from render.checkers.layout import CENTRES_FROM, SIZE
from render.checkers.looks import LOOKS
from render.checkers.symbols import draw_symbol
from render.geometry import Pixel, Point
from render.pen import Pen, Piece, top_left
from render.theme import BACKDROP, FAINT, WHITE

_MIDDLE_X, _MIDDLE_Y = SIZE[0] // 2, SIZE[1] // 2
_CLOTH = [(-22, -27), (30, -27), (22, -9), (30, 9), (-22, 9)]
_POLE = [(-24, -28), (-24, 28)]


@cache
def corner_markers(player: Corner, viewpoint: Corner, *, is_to_move: bool) -> tuple[Piece, Piece]:
    """Return the markers. Those of the player to move are larger, and edged in white."""
    home, goal = (CENTRES_FROM[viewpoint][TIPS[corner]] for corner in (player, opposite(player)))
    heading = math.atan2(goal[1] - home[1], goal[0] - home[0])
    return (
        (_home_marker(player, heading, is_to_move), _spots_beside(home)[0]),
        (_flag(player, is_to_move), _spots_beside(goal)[1]),
    )


def _spots_beside(tip: Pixel) -> tuple[Pixel, Pixel]:
    """Return positions for the marble and the flag, since a corner can be a home and a goal."""
    x, y = tip
    outwards = 1 if y > _MIDDLE_Y else -1
    if x == _MIDDLE_X:
        return (x - 138, y + 10 * outwards), (x + 134, y)
    inwards = 1 if x < _MIDDLE_X else -1
    return (x - 26 * inwards, y + 88 * outwards), (x + 102 * inwards, y + 80 * outwards)


def _home_marker(player: Corner, heading: float, is_to_move: bool) -> Image.Image:
    def ahead(forwards: float, sideways: float) -> Point:
        spot = complex(forwards, sideways) * cmath.rect(1, heading)
        return spot.real, spot.imag

    pen = Pen.centred(160)
    if is_to_move:
        pen.line([(0, 0), ahead(38, 0)], 36, BACKDROP)
        pen.disc((0, 0), 36, WHITE)
        pen.disc((0, 0), 30, BACKDROP)
    for reach in (54, 70) if is_to_move else (36, 50):
        chevron = [ahead(reach - 11, -13), ahead(reach, 0), ahead(reach - 11, 13)]
        pen.line(chevron, 8 if is_to_move else 5, WHITE if is_to_move else FAINT)
    marker = pen.finish()
    marble = sprites.marble(player) if is_to_move else sprites.small_marble(player)
    marker.alpha_composite(marble, top_left(marble, (marker.width / 2, marker.height / 2)))
    return marker


def _flag(player: Corner, is_to_move: bool) -> Image.Image:
    pen, look = Pen.centred(80), LOOKS[player]
    if is_to_move:
        pen.polygon(_CLOTH, WHITE, grow=9)
        pen.polygon(_CLOTH, BACKDROP, grow=4)
    pen.polygon(_CLOTH, look.colour, grow=1)
    pen.line(_POLE, 10 if is_to_move else 5, WHITE if is_to_move else FAINT)
    draw_symbol(pen, look.symbol, (1, -9), 13.5, look.ink)
    return pen.finish()
