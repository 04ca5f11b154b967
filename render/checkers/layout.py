"""Where things go in the picture of a board."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Self, TypeAlias

from engine.checkers.board import GRID, Hole

Point: TypeAlias = tuple[float, float]

PITCH = 56
"""Pixels between neighbouring holes."""
ROW_HEIGHT = 48
SIZE = (816, 880)

CENTRES: tuple[tuple[int, int], ...] = tuple(
    (SIZE[0] // 2 + (column - 12) * PITCH // 2, SIZE[1] // 2 + (row - 8) * ROW_HEIGHT)
    for row, column in GRID
)

_ARCH = 30


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, holes: Iterable[Hole], margin: int) -> Self:
        xs, ys = zip(*(CENTRES[hole] for hole in holes), strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def within(self, size: tuple[int, int]) -> "Box":
        width, height = size
        return Box(
            max(self.left, 0), max(self.top, 0), min(self.right, width), min(self.bottom, height)
        )

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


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
