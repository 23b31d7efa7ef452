"""The model in training: its first weights, forward pass, gradient and optimiser."""

import numpy as np

from bot.games.racko.computer import counting_player, network
from bot.games.racko.computer.features import BLOCK, COUNTS, FEATURES, GAP_BLOCK, GAP_FEATURES
from bot.games.racko.computer.network import SUMS, Floats, Weights
from training import ways
from training.compiled import compiled
from training.observation import Observation
from training.tables import Ints

FIRST, SECOND = 64, 32
RATE_FACTORS = Weights._make(np.float32(factor) for factor in (4, 0.5, 1, 1, 1, 0.5))
"""What the learning rate is multiplied by, for each array."""


def untrained(rng: np.random.Generator) -> Weights:
    """The first weights. Each sum starts as the counting player's, with noise to set it apart."""
    gaps = np.zeros((GAP_FEATURES * GAP_BLOCK, SUMS))
    counted = np.log(counting_player.gap_weights(np.arange(COUNTS, dtype=np.float64) + 0.3)).ravel()
    gaps[: 2 * len(counted)] = np.tile(counted, 2)[:, None] * rng.uniform(0.7, 1.3, SUMS)
    gaps[3 * GAP_BLOCK :][: ways.POSTS**2] = rng.normal(0, 0.2, (ways.POSTS**2, SUMS))
    arrays = (
        gaps,
        np.zeros((FEATURES * BLOCK, FIRST)),
        rng.normal(0, SUMS**-0.5, (SUMS, FIRST)),
        rng.normal(0, FIRST**-0.5, (FIRST, SECOND)),
        np.full(SECOND, 0.1),
        np.tile(rng.normal(0, 0.1, (SECOND, 1)), 2),
    )
    return Weights._make(array.astype(np.float32) for array in arrays)


def layers(weights: Weights, obs: Observation, sums: Floats) -> tuple[Floats, ...]:
    """Run `network.layers` on a batch, with a row for each choice of each position."""
    embedded = np.zeros((*obs.posts.shape[:2], FIRST), np.float32)
    _gather(weights.rows, obs, embedded)
    return network.layers(weights, sums.reshape(-1, SUMS), embedded.reshape(-1, FIRST))


def gradient(weights: Weights, obs: Observation, outputs: Ints, targets: Floats) -> Weights:
    """The gradient of half the mean squared error, for positions that each have one choice."""
    factors = np.exp(weights.gaps)
    walked = ways.walk(factors, obs)
    sums = walked.to[:, -1].copy()
    inputs, first, second, values = layers(weights, obs, sums)

    asked = np.arange(len(targets)), outputs
    d_values = np.zeros_like(values)
    d_values[asked] = (values[asked] - targets) / len(targets)
    d_second = (d_values @ weights.last.T) * (second > 0)
    d_first = (d_second @ weights.second.T) * (first > 0)
    gaps, rows = np.zeros_like(weights.gaps), np.zeros_like(weights.rows)
    ways.add_gradient(factors, obs, walked, (d_first @ weights.first.T) / (4 * sums), gaps)
    _scatter(d_first, obs, rows)
    return Weights(
        gaps, rows, inputs.T @ d_first, first.T @ d_second, d_second.sum(0), second.T @ d_values
    )


class Adam:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._moments = [np.zeros((2, array.size), np.float32) for array in weights]
        self._steps = 0

    def step(self, grads: Weights, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5
        for array, grad, (mean, square), factor in zip(
            self._weights, grads, self._moments, RATE_FACTORS, strict=True
        ):
            _adam(array.ravel(), grad.ravel(), mean, square, np.float32(rate * factor))


@compiled
def _adam(array: Floats, grad: Floats, mean: Floats, square: Floats, rate: np.float32) -> None:
    for i in range(len(array)):
        # The tiny term keeps the moments of unused rows from fading into slow subnormal numbers.
        g = grad[i] + np.float32(1e-15)
        mean[i] += np.float32(0.1) * (g - mean[i])
        square[i] += np.float32(0.001) * (g * g - square[i])
        array[i] -= rate * mean[i] / (np.sqrt(square[i]) + np.float32(1e-5))


@compiled
def _gather(table: Floats, obs: Observation, embedded: Floats) -> None:
    for n in range(len(embedded)):
        last = embedded[n, -1]
        for row in obs.shared_rows[n]:
            _add(table[row], last)
        for choice in range(embedded.shape[1] - 1):
            _add(last, embedded[n, choice])
        for choice in range(embedded.shape[1]):
            for row in obs.move_rows[n, choice]:
                _add(table[row], embedded[n, choice])


@compiled
def _scatter(grads: Floats, obs: Observation, table: Floats) -> None:
    for n in range(len(grads)):
        for row in obs.shared_rows[n]:
            _add(grads[n], table[row])
        for row in obs.move_rows[n, 0]:
            _add(grads[n], table[row])


@compiled
def _add(part: Floats, total: Floats) -> None:
    for i in range(len(total)):
        total[i] += part[i]
