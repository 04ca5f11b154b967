"""Samples for the solo network from a beam search, which finds ladders that self-play does not.

A move can be played backwards. So a position that the beam reaches in so many moves from home is,
with the board turned round, at most that many from the goal, however far off it looks.
"""

import sys
from itertools import islice

import numpy as np

from engine.checkers.board import HOLES
from engine.checkers.rules import Position
from engine.checkers.search.compiler import Bytes, Floats, kernel
from engine.checkers.search.endgame import Endgame, Layer, beam, rate_moves_from
from engine.checkers.search.limits import Budget
from engine.checkers.search.network import FEATURE, MOVE, RULE_FEATURES, Network, Weights
from tools.training.selfplay import Samples

_WIDTH = 1024
_MAX_NOISE = 0.15
"""In moves. Chance shifts the value of each hole, so that no two beams go the same way."""


def add_crossings(
    start: Position, weights: Weights, random: np.random.Generator, samples: Samples
) -> None:
    """Fill `samples` with a beam's positions, each as it stands and turned round."""
    noise = random.normal(0, _MAX_NOISE * random.random(), len(weights.values)).astype(np.float32)
    explorer = _endgame(start, weights._replace(values=weights.values + noise))
    most_layers = len(samples.targets) // (2 * _WIDTH)
    layers = islice(beam(explorer, Layer.of(start), _WIDTH), most_layers)
    reached = [layer.marbles for layer in layers if not layer.has_arrived]
    moves_made = np.repeat(np.arange(len(reached)) + 1, list(map(len, reached)))
    upright = np.concatenate(reached)
    marbles = np.concatenate([upright, HOLES[-1] - upright])

    features, sizes, targets = samples.part(slice(len(marbles)))
    sizes[:] = size = 1 + start.rules.marbles
    features[:, 0], features[:, 1:size] = RULE_FEATURES[start.rules.corners], FEATURE[1, 1, marbles]
    _look_one_move_ahead(_endgame(start, weights), marbles, targets)
    targets[len(upright) :] = np.maximum(targets[len(upright) :], -moves_made)


def _endgame(start: Position, weights: Weights) -> Endgame:
    return Endgame.of(start, Network.of(weights), Budget.of(sys.maxsize))


@kernel
def _look_one_move_ahead(endgame: Endgame, positions: Bytes, targets: Floats) -> None:
    for index in range(len(positions)):
        count = rate_moves_from(endgame, positions[index])
        best = endgame.scores[np.argmax(endgame.scores[:count])]
        targets[index] = min(best / MOVE, 0) - 1
