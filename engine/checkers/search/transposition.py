"""The transposition table: what is known of positions that another order of moves has reached."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.checkers.search.compiler import kernel
from engine.checkers.search.moves import NO_MOVE, PackedMove

TranspositionTable: TypeAlias = NDArray[np.void]

_ENTRY = np.dtype(
    [("key", "i8"), ("score", "i4"), ("move", "i2"), ("depth", "i1"), ("bound", "i1")], align=True
)
_EXACT, _AT_LEAST, _AT_MOST = range(3)
_MAX_ENTRIES = 1 << 20  # 16 MB
_NODES_PER_ENTRY = 128


def new_transposition_table(nodes: int) -> TranspositionTable:
    """Make a table for a search of so many nodes. Its length is a power of two."""
    return np.zeros(min(1 << (int(nodes) // _NODES_PER_ENTRY).bit_length(), _MAX_ENTRIES), _ENTRY)


@kernel
def probe(
    table: TranspositionTable, key: int, depth: int, alpha: int, beta: int
) -> tuple[PackedMove, int, bool]:
    """Return a position's best move and score so far, and whether they make a search needless."""
    entry = table[key & (len(table) - 1)]
    if entry["key"] != key:
        return NO_MOVE, 0, False
    score, bound = entry["score"], entry["bound"]
    is_tight = (
        bound == _EXACT
        or (bound == _AT_LEAST and score >= beta)
        or (bound == _AT_MOST and score <= alpha)
    )
    return entry["move"], score, is_tight and entry["depth"] >= depth


@kernel
def store(
    table: TranspositionTable,
    key: int,
    depth: int,
    alpha: int,
    beta: int,
    move: PackedMove,
    score: int,
) -> None:
    """Record the result of a search between `alpha` and `beta`, over whatever was there."""
    entry = table[key & (len(table) - 1)]
    entry["key"], entry["depth"], entry["move"], entry["score"] = key, depth, move, score
    entry["bound"] = _AT_MOST if score <= alpha else _AT_LEAST if score >= beta else _EXACT
