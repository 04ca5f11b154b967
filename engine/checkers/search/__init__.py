"""The checkers opponent.

`opponent` decides what to search for, from the level's entry in `styles` and the game's `progress`,
and `deepening` runs the search within its `limits`. Under them are the compiled kernels:
`alphabeta`, built on `moves`, `evaluation` and `table`.
"""

from engine.checkers.search.deepening import Choice
from engine.checkers.search.limits import StopSignal
from engine.checkers.search.opponent import choose_move, warm_up

__all__ = ["Choice", "StopSignal", "choose_move", "warm_up"]
