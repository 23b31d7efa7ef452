"""The weights in training: how they start, what they say, and how they improve."""

import numpy as np

from bot.games.racko.computer import counting, network
from bot.games.racko.computer.features import BLOCK, COUNTS, FEATURES, GAP_BLOCK, GAP_FEATURES
from bot.games.racko.computer.network import SUMS, Floats, Weights
from training import ways
from training.compiled import compiled
from training.observation import Sight
from training.tables import Ints

FIRST, SECOND = 64, 32
PACE = Weights._make(np.float32(pace) for pace in (4, 0.5, 1, 1, 1, 0.5))
"""Each array's share of the learning rate."""


def untrained(chance: np.random.Generator) -> Weights:
    """Every sum starts as the counting player's, with a little noise to set them apart."""
    gaps = np.zeros((GAP_FEATURES * GAP_BLOCK, SUMS))
    counted = np.log(counting.gap_weights(np.arange(COUNTS, dtype=np.float64) + 0.3)).ravel()
    gaps[: 2 * len(counted)] = np.tile(counted, 2)[:, None] * chance.uniform(0.7, 1.3, SUMS)
    gaps[3 * GAP_BLOCK :][: ways.POSTS**2] = chance.normal(0, 0.2, (ways.POSTS**2, SUMS))
    arrays = (
        gaps,
        np.zeros((FEATURES * BLOCK, FIRST)),
        chance.normal(0, SUMS**-0.5, (SUMS, FIRST)),
        chance.normal(0, FIRST**-0.5, (FIRST, SECOND)),
        np.full(SECOND, 0.1),
        np.tile(chance.normal(0, 0.1, (SECOND, 1)), 2),
    )
    return Weights._make(array.astype(np.float32) for array in arrays)


def layers(weights: Weights, sight: Sight, sums: Floats) -> tuple[Floats, ...]:
    """As `network.layers`, with a row for each choice of each position."""
    noticed = np.zeros((*sight.posts.shape[:2], FIRST), np.float32)
    _gather(weights.rows, sight, noticed)
    return network.layers(weights, sums.reshape(-1, SUMS), noticed.reshape(-1, FIRST))


def gradient(weights: Weights, sight: Sight, outputs: Ints, targets: Floats) -> Weights:
    """That of half the mean squared error, for positions that each have one choice."""
    factors = np.exp(weights.gaps)
    walked = ways.walk(factors, sight)
    sums = walked.to[:, -1].copy()
    inputs, first, second, values = layers(weights, sight, sums)

    asked = np.arange(len(targets)), outputs
    d_values = np.zeros_like(values)
    d_values[asked] = (values[asked] - targets) / len(targets)
    d_second = (d_values @ weights.last.T) * (second > 0)
    d_first = (d_second @ weights.second.T) * (first > 0)
    gaps, rows = np.zeros_like(weights.gaps), np.zeros_like(weights.rows)
    ways.blame(factors, sight, walked, (d_first @ weights.first.T) / (4 * sums), gaps)
    _scatter(d_first, sight, rows)
    return Weights(
        gaps, rows, inputs.T @ d_first, first.T @ d_second, d_second.sum(0), second.T @ d_values
    )


class Adam:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._moments = [np.zeros((2, array.size), np.float32) for array in weights]
        self._steps = 0

    def step(self, slopes: Weights, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5
        for array, slope, (mean, square), pace in zip(
            self._weights, slopes, self._moments, PACE, strict=True
        ):
            _adam(array.ravel(), slope.ravel(), mean, square, np.float32(rate * pace))


@compiled
def _adam(array: Floats, slope: Floats, mean: Floats, square: Floats, rate: np.float32) -> None:
    for i in range(len(array)):
        # The tiny term keeps the moments of unused rows from fading into slow subnormal numbers.
        g = slope[i] + np.float32(1e-15)
        mean[i] += np.float32(0.1) * (g - mean[i])
        square[i] += np.float32(0.001) * (g * g - square[i])
        array[i] -= rate * mean[i] / (np.sqrt(square[i]) + np.float32(1e-5))


@compiled
def _gather(table: Floats, sight: Sight, noticed: Floats) -> None:
    for n in range(len(noticed)):
        last = noticed[n, -1]
        for row in sight.shared_rows[n]:
            _add(table[row], last)
        for choice in range(noticed.shape[1] - 1):
            _add(last, noticed[n, choice])
        for choice in range(noticed.shape[1]):
            for row in sight.move_rows[n, choice]:
                _add(table[row], noticed[n, choice])


@compiled
def _scatter(slopes: Floats, sight: Sight, table: Floats) -> None:
    for n in range(len(slopes)):
        for row in sight.shared_rows[n]:
            _add(slopes[n], table[row])
        for row in sight.move_rows[n, 0]:
            _add(slopes[n], table[row])


@compiled
def _add(part: Floats, total: Floats) -> None:
    for i in range(len(total)):
        total[i] += part[i]
