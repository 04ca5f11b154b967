"""Where things go in the picture of a board."""

import math
from collections.abc import Iterable

from engine.checkers.board import GRID, Hole
from render.geometry import WIDTH, Box, Point

PITCH = 56
"""Pixels between neighbouring holes."""
ROW_HEIGHT = 48
SIZE = (WIDTH, 880)

CENTRES: tuple[tuple[int, int], ...] = tuple(
    (SIZE[0] // 2 + (column - 12) * PITCH // 2, SIZE[1] // 2 + (row - 8) * ROW_HEIGHT)
    for row, column in GRID
)

_ARCH = 30


def box_around(holes: Iterable[Hole], margin: int) -> Box:
    xs, ys = zip(*(CENTRES[hole] for hole in holes), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys)).grown(margin)


def offset(here: Hole, there: Hole) -> tuple[int, int]:
    (x, y), (next_x, next_y) = CENTRES[here], CENTRES[there]
    return next_x - x, next_y - y


def is_hop(leg: Point) -> bool:
    return math.hypot(*leg) > 1.5 * PITCH


def along(leg: Point, share: float) -> Point:
    """How far a marble has got after a share of one leg of its path. A hop is arched."""
    right, down = leg
    arch = math.copysign(_ARCH, right) if is_hop(leg) else 0  # the sign makes every arch rise
    lift = 4 * share * (1 - share) * arch / math.hypot(right, down)
    return right * share + down * lift, down * share - right * lift
