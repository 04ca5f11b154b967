"""Which move a search should try next."""

from engine.checkers.board import TIPS
from engine.checkers.search.compiler import Integers, kernel
from engine.checkers.search.evaluation import UNSEARCHED
from engine.checkers.search.moves import MAX_MOVES, PackedMove

_INDEX_BITS = (MAX_MOVES * len(TIPS)).bit_length()


@kernel
def take_best(
    moves: Integers, scores: Integers, count: int, preferred: PackedMove
) -> tuple[PackedMove, int]:
    """Remove `preferred` from the first `count` moves or, failing that, the best rated.

    Most positions are cut off after a move or two, so this is cheaper than sorting.
    """
    top = UNSEARCHED << _INDEX_BITS
    for index in range(count):  # With the index in its low bits, a plain maximum finds it.
        priority = -UNSEARCHED if moves[index] == preferred else scores[index]
        top = max(top, priority << _INDEX_BITS | index)
    best = top & ((1 << _INDEX_BITS) - 1)
    taken = moves[best], scores[best]
    moves[best], scores[best] = moves[count - 1], scores[count - 1]
    return taken
