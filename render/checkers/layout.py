"""Where things go in the picture of a board."""

import math

from engine.checkers.board import GRID, SEEN_FROM
from render.geometry import WIDTH, Pixel, Point

PITCH = 56
"""Pixels between neighbouring holes."""
ROW_HEIGHT = 48
SIZE = (WIDTH, 880)

CENTRES: tuple[Pixel, ...] = tuple(
    (SIZE[0] // 2 + (column - 12) * PITCH // 2, SIZE[1] // 2 + (row - 8) * ROW_HEIGHT)
    for row, column in GRID
)
CENTRES_FROM = {corner: [CENTRES[hole] for hole in holes] for corner, holes in SEEN_FROM.items()}
"""By the corner that is at the bottom."""

_ARCH, _LONG_ARCH = 30, 34


def offset(here: Pixel, there: Pixel) -> Pixel:
    return there[0] - here[0], there[1] - here[1]


def is_hop(leg: Point) -> bool:
    return math.hypot(*leg) > 1.5 * PITCH


def is_long_jump(leg: Point) -> bool:
    return math.hypot(*leg) > 3 * PITCH


def along(leg: Point, share: float) -> Point:
    """Return a marble's position at a fraction of one leg of its path. A hop follows an arc."""
    right, down = leg
    height = _LONG_ARCH if is_long_jump(leg) else _ARCH if is_hop(leg) else 0
    arch = math.copysign(height, right)  # the sign makes every arch rise
    lift = 4 * share * (1 - share) * arch / math.hypot(right, down)
    return right * share + down * lift, down * share - right * lift
