"""The Expert computer's neural network, which turns features into a value, and its weights."""

from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

SUMS = 16
AFTER_MOVE, BEFORE_DRAW = 0, 1
"""The indexes of the network's two outputs, which rate how good a position is for the player.

The first applies just after their move, and the second when they are about to draw a card.
"""


class Weights(NamedTuple):
    gaps: Floats
    """Learned numbers that rate how easily a gap (slots between two kept cards) can be refilled.

    The shape is [feature, `SUMS`]. Adding the rows of a gap's features gives the logarithms of
    `SUMS` separate ratings of that gap.
    """
    rows: Floats
    """The weights of all features except the gaps', as [feature row, unit of the first layer]."""
    first: Floats
    second: Floats
    second_bias: Floats
    last: Floats


def file_name(seats: int, bonus: bool) -> str:
    return f"{seats}-seats{'-bonus' if bonus else ''}.npz"


@cache
def load_weights(seats: int, bonus: bool) -> Weights:
    path = resources.files("data") / "racko" / file_name(seats, bonus)
    with path.open("rb") as file, np.load(file) as arrays:
        return Weights(*(arrays[name].astype(np.float32) for name in Weights._fields))


def layers(weights: Weights, sums: Floats, embedded: Floats) -> tuple[Floats, ...]:
    """Run the network, and return its inputs, its two hidden layers and its outputs.

    For each rack, `sums` holds `SUMS` ratings of how easily it can be completed, one per column of
    `weights.gaps`. `embedded` is the sum of the rows of `weights.rows` for the rack's features.
    """
    inputs = (np.log(sums) / 4 + 1).astype(np.float32, copy=False)
    first = np.maximum(inputs @ weights.first + embedded, 0)
    second = np.maximum(first @ weights.second + weights.second_bias, 0)
    return inputs, first, second, second @ weights.last
