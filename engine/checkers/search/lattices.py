"""The board as four bitboards, in which chains of hops can be followed all at once.

A hop, long or short, goes an even number of holes along an axis, so a marble that only hops keeps
to one of four lattices. The largest has 37 holes, which fit in a machine word, so a hop is a shift.
"""

from collections.abc import Callable
from typing import cast

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from engine.checkers.board import GRID, HOLES, HOPS, Hole
from engine.checkers.search.compiler import Integers, kernel

_lowest_bit = cast("Callable[[int], int]", trailing_zeros)

LATTICES = 4
_ROW_BITS = 8
_CENTRE_BIT = 31
_SHIFTS = (1, _ROW_BITS - 1, _ROW_BITS)
"""How many bits a hop covers along each axis: east, south-west and south-east."""
_OCCUPIED = len(_SHIFTS)
_LONGEST_HOP = 6
"""In short hops: from one end of a row of 13 to the other."""
LAYERS = len(_SHIFTS) + 1
"""A lattice has a bitboard for each axis, of the holes with a marble next along it, and then one
of the holes that are occupied."""


def _locate(hole: Hole) -> tuple[int, int]:
    """Return a hole's lattice, and its bit in that lattice's bitboards."""
    (row, column), (centre_row, centre_column) = GRID[hole], GRID[len(HOLES) // 2]
    south = row - centre_row
    east = (column - centre_column - south) // 2
    return east % 2 + 2 * (south % 2), _CENTRE_BIT + east // 2 + _ROW_BITS * (south // 2)


LATTICE, _BIT = np.array([_locate(hole) for hole in HOLES]).T.copy()
_HOLE_AT = np.zeros((LATTICES, 64), np.int64)
_HOLE_AT[LATTICE, _BIT] = HOLES


def _footprints() -> Integers:
    """By hole: the bits that a marble there sets, in every layer of every lattice."""
    footprints = np.zeros((len(HOLES), LATTICES, LAYERS), np.int64)
    for hole in HOLES:
        footprints[hole, LATTICE[hole], _OCCUPIED] = 1 << _BIT[hole]
        for over, landing in HOPS[hole]:
            if landing > hole:
                axis = _SHIFTS.index(_BIT[landing] - _BIT[hole])
                footprints[over, LATTICE[hole], axis] = 1 << _BIT[hole]
    return footprints


_FOOTPRINTS = _footprints()
_FULL_BOARD = _FOOTPRINTS.sum(axis=0)
"""The layers with a marble in every hole."""


def bitboards(chosen: NDArray[np.bool_]) -> Integers:
    """Pack the last axis, which has a flag for each hole, into a bitboard for each lattice."""
    packed: Integers = chosen @ _FOOTPRINTS[:, :, _OCCUPIED]
    return packed


@kernel
def toggle(layers: Integers, hole: Hole) -> None:
    """Put a marble in a hole, or take it out."""
    for lattice in range(LATTICES):
        for layer in range(LAYERS):
            layers[lattice, layer] ^= _FOOTPRINTS[hole, lattice, layer]


@kernel
def follow_hops(layers: Integers, start: Hole, may_enter: int) -> int:
    """Return the bitboard of the holes that chains of hops reach, on the start's lattice."""
    own = layers[LATTICE[start]]
    free = unreached = may_enter & ~own[_OCCUPIED]
    frontier = 1 << _BIT[start]
    while frontier:
        landings = 0
        for axis in range(len(_SHIFTS)):
            landings |= (frontier & own[axis]) << _SHIFTS[axis]
            landings |= (frontier >> _SHIFTS[axis]) & own[axis]
        frontier = landings & unreached
        unreached ^= frontier
    return int(free ^ unreached)


@kernel
def follow_long_hops(layers: Integers, start: Hole, may_enter: int) -> int:
    """Do as `follow_hops` does, under `jumps: long`."""
    own, full = layers[LATTICE[start]], _FULL_BOARD[LATTICE[start]]
    frontier = 1 << _BIT[start]
    others = own[_OCCUPIED] & ~frontier
    free = unreached = may_enter & ~own[_OCCUPIED]
    while frontier:
        landings = (
            _long_landings(frontier, others, own[0], full[0], _SHIFTS[0])
            | _long_landings(frontier, others, own[1], full[1], _SHIFTS[1])
            | _long_landings(frontier, others, own[2], full[2], _SHIFTS[2])
        )
        frontier = landings & unreached
        unreached ^= frontier
    return int(free ^ unreached)


@kernel
def _long_landings(frontier: int, occupied: int, hurdles: int, links: int, shift: int) -> int:
    """Hop once along an axis, either way and any distance.

    `links` are the holes that have another of their lattice next along the axis, and `hurdles` are
    those with a marble between the two. `hops` marks the near end of every hop of one span. Such a
    hop is one that is two spans shorter, with an empty stretch added at each end.
    """
    gaps, empty = links & ~hurdles, ~occupied
    run_ups, run_outs = gaps & empty, gaps & empty >> shift
    landings, shorter, hops = 0, occupied, hurdles & empty & empty >> shift
    for span in range(1, _LONGEST_HOP + 1):
        bits = span * shift
        landings |= (frontier & hops) << bits | frontier >> bits & hops
        shorter, hops = hops, run_ups & shorter >> shift & run_outs >> bits
    return landings


@kernel
def first_hole(lattice: int, bitboard: int) -> Hole:
    return int(_HOLE_AT[lattice, _lowest_bit(bitboard)])
