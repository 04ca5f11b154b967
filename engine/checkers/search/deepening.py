"""Iterative deepening: search one move further each time, for as long as the budget lasts."""

from collections.abc import Mapping

import numpy as np

from engine.checkers.rules import Move
from engine.checkers.search.alphabeta import Search, score_root
from engine.checkers.search.evaluation import DECISIVE, UNSEARCHED, Finding
from engine.checkers.search.moves import as_move, pack_all


def deepen(search: Search, biases: Mapping[Move, int], most_depth: int) -> Finding:
    """Choose among the moves in `biases`, each of which has its bias added to its score.

    The first depth that finds a win ends the search, so no slower win is ever preferred. One that
    finds every move lost leaves the move that held out longest.
    """
    moves, bonuses = pack_all(biases), np.array(list(biases.values()), np.int64)
    completed, score = 0, UNSEARCHED
    for depth in range(1, most_depth + 1):
        scores = np.full_like(moves, UNSEARCHED)
        is_complete = score_root(search, depth, moves, bonuses, scores)
        best = int(scores.max())
        # Even an unfinished depth counts: it began with the best move so far.
        if best > -DECISIVE:
            order = np.argsort(-scores, kind="stable")
            moves, bonuses = moves[order], bonuses[order]
        if not is_complete:
            break
        completed, score = depth, best
        if abs(best) > DECISIVE:
            break
    return Finding(as_move(moves[0]), score, completed)
