"""The star: its 121 holes, which of them touch, and its six corners."""

from itertools import count, takewhile
from string import ascii_lowercase
from typing import TypeAlias

Hole: TypeAlias = int
"""0 to 120, row by row from the top."""

Corner: TypeAlias = int
"""1 to 6, clockwise from the bottom. A player is known by their home corner."""

ROW_LENGTHS = (1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1)
MARBLES = 10
"""How many a player has, unless a house rule says otherwise."""

GRID: tuple[tuple[int, int], ...] = tuple(
    (row, 13 - length + 2 * place)
    for row, length in enumerate(ROW_LENGTHS)
    for place in range(length)
)
"""Each hole's row and column on a 17 by 25 grid, where neighbours in a row are two apart."""

NAMES = tuple(
    f"{ascii_lowercase[row]}{place + 1}"
    for row, length in enumerate(ROW_LENGTHS)
    for place in range(length)
)
HOLES = range(len(GRID))
HOLE_NAMED = {name: hole for hole, name in enumerate(NAMES)}
ROWS = tuple(
    tuple(hole for hole in HOLES if GRID[hole][0] == row) for row in range(len(ROW_LENGTHS))
)

_HOLE_AT = {cell: hole for hole, cell in enumerate(GRID)}
_DIRECTIONS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))


def _ray(hole: Hole, down: int, right: int) -> tuple[Hole, ...]:
    row, column = GRID[hole]
    cells = ((row + steps * down, column + steps * right) for steps in count(1))
    return tuple(_HOLE_AT[cell] for cell in takewhile(_HOLE_AT.__contains__, cells))


RAYS: tuple[tuple[tuple[Hole, ...], ...], ...] = tuple(
    tuple(ray for direction in _DIRECTIONS if (ray := _ray(hole, *direction))) for hole in HOLES
)
"""From each hole, the holes in each straight line to the edge of the board, nearest first."""

NEIGHBOURS: tuple[tuple[Hole, ...], ...] = tuple(tuple(ray[0] for ray in rays) for rays in RAYS)

HOPS: tuple[tuple[tuple[Hole, Hole], ...], ...] = tuple(
    tuple((ray[0], ray[1]) for ray in rays if len(ray) > 1) for rays in RAYS
)
"""From each hole, every pair of the hole hopped over and the hole landed in."""


def steps_between(one: Hole, other: Hole) -> int:
    """Count the single steps between two holes, as the crow flies."""
    rows = abs(GRID[one][0] - GRID[other][0])
    columns = abs(GRID[one][1] - GRID[other][1])
    return max(rows, (rows + columns) // 2)


def holes_between(one: Hole, other: Hole) -> tuple[Hole, ...]:
    """List the holes on the straight line from one to the other. Without a line there are none."""
    return next((ray[: ray.index(other)] for ray in RAYS[one] if other in ray), ())


def opposite(corner: Corner) -> Corner:
    return (corner + 2) % 6 + 1


_TURNED = [
    _HOLE_AT[8 + (row - 8 - column + 12) // 2, 12 + (column - 12 + 3 * (row - 8)) // 2]
    for row, column in GRID
]
"""Where each hole goes when the board makes a sixth of a turn anticlockwise."""
SEEN_FROM: dict[Corner, tuple[Hole, ...]] = {1: tuple(HOLES)}
"""Where each hole goes when the board is turned to put a corner at the bottom."""
for _corner in range(2, 7):
    SEEN_FROM[_corner] = tuple(SEEN_FROM[_corner - 1][hole] for hole in _TURNED)

TIPS: dict[Corner, Hole] = {
    corner: HOLE_NAMED[name]
    for corner, name in enumerate(("q1", "m1", "e1", "a1", "e13", "m13"), start=1)
}
HOMES: dict[int, dict[Corner, frozenset[Hole]]] = {
    marbles: {
        corner: frozenset(hole for hole in HOLES if steps_between(hole, tip) < rows)
        for corner, tip in TIPS.items()
    }
    for marbles, rows in ((MARBLES, 4), (15, 5))
}
"""By the number of marbles a side, and corner: the holes that they start in."""
HOME = HOMES[MARBLES]
"""The ten holes of each corner."""

FOREIGN: dict[Corner, frozenset[Hole]] = {
    corner: frozenset().union(*HOME.values()) - HOME[corner] - HOME[opposite(corner)]
    for corner in TIPS
}
"""The holes of the four corners that are neither a player's home nor their goal."""

STEPS_TO_GOAL: dict[Corner, tuple[int, ...]] = {
    corner: tuple(steps_between(hole, TIPS[opposite(corner)]) for hole in HOLES) for corner in TIPS
}
"""For each player, every hole's step count to the tip of their goal."""

SEATING: dict[int, tuple[Corner, ...]] = {
    1: (1,),
    2: (1, 4),
    3: (1, 3, 5),
    4: (1, 2, 4, 5),
    6: (1, 2, 3, 4, 5, 6),
}
"""The corners in use for each number of players, in turn order."""
