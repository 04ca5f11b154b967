"""The empty board."""

from functools import cache
from itertools import combinations

from PIL import Image

from engine.checkers.board import (
    FOREIGN,
    GOAL,
    HOLES,
    NAMES,
    ROWS,
    TIPS,
    Corner,
    Hole,
    steps_between,
)
from engine.checkers.rules import Corners
from render.checkers.layout import CENTRES, SIZE
from render.checkers.looks import LOOKS
from render.geometry import Point
from render.pen import Pen
from render.theme import BACKDROP, FAINT, INK, RIM, SUNKEN, SURFACE, Colour, mix

_BORDER = 32
_HOLE_RADIUS = 19


@cache
def empty_board(players: tuple[Corner, ...], corners: Corners) -> Image.Image:
    """The star, with each goal in the colour of the player who is heading for it."""
    pen = Pen(SIZE, zoom=3, ground=BACKDROP)
    triangles = [[CENTRES[TIPS[corner]] for corner in trio] for trio in ((1, 3, 5), (2, 4, 6))]
    for drop, grow, colour in ((7, _BORDER + 3, INK), (0, _BORDER + 3, RIM), (0, _BORDER, SURFACE)):
        for triangle in triangles:
            pen.polygon([(x, y + drop) for x, y in triangle], colour, grow)

    ground = dict.fromkeys(HOLES, SURFACE)
    for player in players:
        tint = mix(SURFACE, LOOKS[player].colour, 0.3)
        pen.polygon(_outline(GOAL[player]), tint, grow=24.5)
        ground.update(dict.fromkeys(GOAL[player], tint))

    for hole in HOLES:
        if corners is not Corners.OPEN and all(hole in FOREIGN[player] for player in players):
            pen.disc(CENTRES[hole], 9 if corners is Corners.PASS else 3, SUNKEN)
        else:
            _draw_hole(pen, hole, ground[hole])

    for row in ROWS:
        _draw_row_letters(pen, row)

    return pen.finish()


def _draw_row_letters(pen: Pen, row: tuple[Hole, ...]) -> None:
    letter = NAMES[row[0]][0]
    (left, y), (right, _) = CENTRES[row[0]], CENTRES[row[-1]]
    y += {"d": -10, "n": 4}.get(letter, 0)  # these two rows are crowded by the star's arms
    reach = 53 if letter in "em" else 59
    for x in (left - reach, right + reach):
        pen.text((x, y), letter, 29, FAINT)


def _draw_hole(pen: Pen, hole: Hole, ground: Colour) -> None:
    x, y = CENTRES[hole]
    pen.disc((x, y + 1.5), _HOLE_RADIUS, mix(ground, FAINT, 0.25))
    pen.disc((x, y), _HOLE_RADIUS, mix(SUNKEN, ground, 0.2))
    pen.text((x, y), NAMES[hole][1:], 25, mix(ground, FAINT, 0.75))


def _outline(triangle: frozenset[Hole]) -> list[Point]:
    vertices = next(
        trio
        for trio in combinations(triangle, 3)
        if all(steps_between(*pair) == 3 for pair in combinations(trio, 2))
    )
    return [CENTRES[hole] for hole in vertices]
