"""Iterative deepening: search one move further each time, for as long as the budget lasts."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np

from engine.checkers.rules import Move
from engine.checkers.search.compiler import Integers
from engine.checkers.search.evaluation import DECISIVE, UNSEARCHED, SearchResult
from engine.checkers.search.limits import Budget
from engine.checkers.search.moves import as_move, pack_all


class Searcher(Protocol):
    @property
    def budget(self) -> Budget: ...

    def score_root(self, depth: int, moves: Integers, biases: Integers, scores: Integers) -> bool:
        """Score moves in order, each with its bias added, and say whether the budget lasted.

        Only the best score is exact, and the rest are upper bounds. Depth 1 always completes.
        """


def deepen(search: Searcher, biases: Mapping[Move, int], depths: range) -> SearchResult:
    """Choose among the moves in `biases`, each of which has its bias added to its score.

    The first depth that finds a win ends the search, so no slower win is ever preferred. One that
    finds every move lost leaves the move that held out longest.
    """
    moves, bonuses = pack_all(biases), np.array(list(biases.values()), np.int64)
    completed, score = 0, UNSEARCHED
    for depth in depths:
        search.budget.fit_to_deadline()
        scores = np.full_like(moves, UNSEARCHED)
        is_complete = search.score_root(depth, moves, bonuses, scores)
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
    return SearchResult(as_move(moves[0]), score, completed)
