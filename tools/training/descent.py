"""Fitting a network's weights to samples, by gradient descent with Adam."""

import numpy as np

from engine.checkers.search.compiler import Floats, Integers, Shorts, Struct, field, kernel
from engine.checkers.search.network import MIRRORED, UNITS, Weights
from tools.training.selfplay import Samples

HALF = UNITS // 2
_BATCH = 2048
_LARGEST_ERROR = 2.0
"""In moves. Beyond it the loss grows linearly, so that a freak game cannot drag the weights."""
_MOMENTUM, _MEMORY = np.float32(0.9), np.float32(0.995)
_TINY = np.float32(1e-6)
_LARGEST_WEIGHT = np.float32(4.0)
"""Keeps the hidden sums well within 16 bits."""


class _Activity(Struct):
    """By half of the network and unit: its sum, and then the loss's slope with respect to that."""

    sums: Floats = field(np.float32, 2, HALF)


class Optimiser:
    """Changes `weights` in place. With a `focus`, scores further than that from 0 matter less."""

    def __init__(self, weights: Weights, focus: float) -> None:
        self._weights, self._focus = weights, focus
        self._slopes, self._means, self._squares = (
            Weights(*map(np.zeros_like, weights)) for _ in range(3)
        )
        self._activity = _Activity.zeros()

    def fit(self, samples: Samples, rows: Integers, rate: float) -> float:
        """Take a step for each batch of the rows, and give the mean error met, in moves."""
        error = 0.0
        for batch in np.array_split(rows, max(len(rows) // _BATCH, 1)):
            error += _add_slopes(
                self._weights, self._slopes, self._activity, samples, batch, self._focus
            )
            for arrays in zip(self._weights, self._slopes, self._means, self._squares, strict=True):
                weights, slopes, means, squares = (array.ravel() for array in arrays)
                _step(weights, slopes, means, squares, np.float32(rate))
        return error / len(rows)


@kernel
def _add_slopes(
    weights: Weights,
    slopes: Weights,
    activity: _Activity,
    samples: Samples,
    rows: Integers,
    focus: float,
) -> float:
    total_error = 0.0
    for row in rows:
        features = samples.features[row, : samples.sizes[row]]
        score = _forward(weights, activity, features)
        error = score - samples.targets[row]
        total_error += abs(error)
        slope = min(max(error, -_LARGEST_ERROR), _LARGEST_ERROR) / (1 + (score / focus) ** 2)
        _backward(weights, slopes, activity, features, np.float32(slope))
    return total_error


@kernel
def _forward(weights: Weights, activity: _Activity, features: Shorts) -> np.float32:
    score = np.float32(0)
    for half in range(2):
        sums = activity.sums[half]
        for unit in range(HALF):
            sums[unit] = 0
        for seen in features:
            feature = MIRRORED[seen] if half else seen
            score += weights.values[feature]
            for unit in range(HALF):
                sums[unit] += weights.hidden[feature, unit]
        for unit in range(HALF):
            score += max(sums[unit], np.float32(0)) * weights.output[unit]
    return score


@kernel
def _backward(
    weights: Weights, slopes: Weights, activity: _Activity, features: Shorts, slope: np.float32
) -> None:
    for half in range(2):
        sums = activity.sums[half]
        for unit in range(HALF):
            active_slope = slope * np.float32(sums[unit] > 0)
            slopes.output[unit] += active_slope * sums[unit]
            sums[unit] = active_slope * weights.output[unit]
        for seen in features:
            feature = MIRRORED[seen] if half else seen
            slopes.values[feature] += slope
            for unit in range(HALF):
                slopes.hidden[feature, unit] += sums[unit]


@kernel
def _step(
    weights: Floats, slopes: Floats, means: Floats, squares: Floats, rate: np.float32
) -> None:
    """Move the weights against the slopes, and clear those for the next batch."""
    for index in range(len(weights)):
        slope = slopes[index]
        mean = slope + _MOMENTUM * (means[index] - slope)
        square = slope * slope + _MEMORY * (squares[index] - slope * slope) + _TINY
        # Left to decay, a rare feature's mean would become denormal, which is slow to compute with.
        means[index], squares[index], slopes[index] = (
            mean * np.float32(abs(mean) > _TINY),
            square,
            0,
        )
        moved = weights[index] - rate * mean / np.sqrt(square)
        weights[index] = min(max(moved, -_LARGEST_WEIGHT), _LARGEST_WEIGHT)
