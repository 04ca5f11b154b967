"""Rounds of self-play, over every kind of game that a network has to judge."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.checkers.rules import Position
from engine.checkers.ruleset import Corners, Ruleset
from engine.checkers.search.alphabeta import Line, Search
from engine.checkers.search.evaluation import EvaluatedBoard
from engine.checkers.search.limits import Budget
from engine.checkers.search.network import Network, NetworkKind, Weights
from engine.checkers.search.transposition import new_transposition_table
from tools.training.crossings import add_crossings
from tools.training.selfplay import Log, Samples, play_games

SEATS = {NetworkKind.SOLO: [1], NetworkKind.DUEL: [2], NetworkKind.CROWD: [3, 4, 6]}
_CORNERS = [Corners.OPEN] * 3 + [Corners.CLOSED] * 2 + [Corners.PASS]
"""One round's games, weighted by how much each rule is played."""
ROUND = 120_000
"""Positions played between updates of the network that plays."""
_PLAYED_ALONE = ROUND // 4
"""The rest of a round of solitaire is `crossings`."""
_ROUNDS_KEPT = 8
_TABLE_NODES = 1 << 20


class SelfPlay:
    """Plays rounds of games, and keeps the samples of the last few."""

    def __init__(
        self,
        kind: NetworkKind,
        rules: Ruleset,
        depth: int,
        random: np.random.Generator,
        solo: Path | None = None,
    ) -> None:
        """A duel is scored by the weights in `solo`, or else by the shipped solo network."""
        self.samples = Samples.empty(ROUND * _ROUNDS_KEPT)
        self._kind, self._depth, self._random = kind, depth, random
        self._solo = solo or NetworkKind.SOLO.path(rules)
        self._starts = [
            Position.start(seats, replace(rules, corners=corners))
            for seats in SEATS[kind]
            for corners in _CORNERS
        ]
        self._log = Log.zeros()

    def play_round(self, number: int, weights: Weights) -> None:
        first, network = number % _ROUNDS_KEPT * ROUND, Network.of(weights)
        samples, played = self.samples.part(slice(first, first + ROUND)), ROUND
        samples.sizes[:] = 0
        if self._kind is NetworkKind.SOLO:
            played = _PLAYED_ALONE
            add_crossings(self._starts[0], weights, self._random, samples.part(slice(played, None)))
        solo = Network.of(Weights.load(self._solo)) if self._kind is NetworkKind.DUEL else network
        share = played // len(self._starts)
        for index, start in enumerate(self._starts):
            part = samples.part(slice(index * share, (index + 1) * share))
            seed = int(self._random.integers(1 << 31))
            play_games(_search_from(start, network), solo, self._depth, seed, self._log, part)


def _search_from(start: Position, network: Network) -> Search:
    """Set up a search with no limit, which never sees a stall coming."""
    state = EvaluatedBoard.of(start, network, retreat=1)
    return Search(
        state, Line.zeros(), new_transposition_table(_TABLE_NODES), Budget.of(sys.maxsize)
    )
