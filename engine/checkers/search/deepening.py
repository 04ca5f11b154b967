"""Iterative deepening: search one move further each time, for as long as the budget lasts."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.checkers.rules import Move
from engine.checkers.search.alphabeta import UNSEARCHED, WIN, Search, score_root
from engine.checkers.search.moves import pack, unpack

_DECISIVE = WIN // 2
"""No bias takes a win below this, and no evaluation comes near it."""


class Choice(NamedTuple):
    move: Move
    nodes: int
    """How many positions were scored."""
    depth: int
    """How many moves ahead the last complete search looked."""


def deepen(search: Search, biases: Mapping[Move, int], depths: range) -> Choice:
    """Choose among the moves in `biases`, each of which has its bias added to its score.

    The first depth that finds a win ends the search, so no slower win is ever preferred. One that
    finds every move lost is ignored, which leaves the move that held out longest.
    """
    moves = np.array([pack(*move) for move in biases], np.int64)
    bonuses = np.array(list(biases.values()), np.int64)
    completed = 0
    for depth in depths:
        scores = np.full_like(moves, UNSEARCHED)
        is_complete = score_root(search, depth, moves, bonuses, scores)
        completed += is_complete
        best = scores.max()
        # Even an unfinished depth counts: it began with the best move so far.
        if best > -_DECISIVE:
            order = np.argsort(-scores, kind="stable")
            moves, bonuses = moves[order], bonuses[order]
        if not is_complete or abs(best) > _DECISIVE or len(moves) == 1:
            break
    return Choice(Move(*unpack(moves[0])), int(search.budget.nodes_spent[0]), completed)
