"""Where things go in the picture of a board."""

from engine.checkers.board import GRID

PITCH = 56
"""Pixels between neighbouring holes."""
ROW_HEIGHT = 48
SIZE = (816, 880)

CENTRES: tuple[tuple[int, int], ...] = tuple(
    (SIZE[0] // 2 + (column - 12) * PITCH // 2, SIZE[1] // 2 + (row - 8) * ROW_HEIGHT)
    for row, column in GRID
)
