"""The checkers opponent.

`opponent` decides what to search for, as `styles` says each level should, and `deepening` runs the
search. Under them are the compiled kernels: `alphabeta`, on `moves`, `evaluation` and `table`.
"""

from engine.checkers.search.deepening import Choice
from engine.checkers.search.limits import StopSignal
from engine.checkers.search.opponent import choose_move, warm_up

__all__ = ["Choice", "StopSignal", "choose_move", "warm_up"]
