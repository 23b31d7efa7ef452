"""The sums over the ways to finish a rack, and their gradient.

`factors` are the gap weights' exponentials, so that a gap's weight is a product.
"""

from typing import NamedTuple

import numpy as np

from bot.games.racko.computer import features
from bot.games.racko.computer.learned import KEEP
from bot.games.racko.computer.network import SUMS, Floats
from bot.games.racko.types import SLOTS
from training.compiled import compiled
from training.observation import Sight
from training.tables import Ints

POSTS = SLOTS + 2


class Ways(NamedTuple):
    """For the rack that each position's last choice leaves."""

    to: Floats
    """[position, post, sum]: the ways from the low end to a post."""
    onward: Floats
    """[position, post, sum]: the ways from a post to the high end."""


def walk(factors: Floats, sight: Sight) -> Ways:
    ways = Ways(*np.zeros((2, len(sight.posts), POSTS, SUMS), np.float32))
    ways.to[:, 0] = ways.onward[:, -1] = 1
    _walk(factors, sight, ways)
    return ways


def price(factors: Floats, sight: Sight) -> Floats:
    """[position, choice, sum]. A swap changes only the ways that keep its slot."""
    ways = walk(factors, sight)
    to, onward, skipping = np.zeros((3, len(sight.posts), KEEP + 1, SUMS), np.float32)
    _price(factors, sight, ways, to, onward, skipping)
    skipping[:, KEEP] = ways.to[:, -1]
    sums: Floats = to * onward + skipping
    return sums


@compiled
def _rows(sight: Sight, n: int, left: int, right: int, low: int, high: int) -> tuple[int, ...]:
    unseen = sight.unseen[n, high - 1] - sight.unseen[n, low]
    thrown = sight.thrown[n, high - 1] - sight.thrown[n, low]
    return features.gap_rows(left, right, low, high, unseen, thrown, sight.stage[n])


@compiled
def _extend(factors: Floats, rows: tuple[int, ...], ways: Floats, total: Floats) -> None:
    """Add to `total` the `ways`, each lengthened by one gap."""
    a, b, c = factors[rows[0]], factors[rows[1]], factors[rows[2]]
    d, e = factors[rows[3]], factors[rows[4]]
    for s in range(len(total)):
        total[s] += ways[s] * a[s] * b[s] * c[s] * d[s] * e[s]


@compiled
def _walk(factors: Floats, sight: Sight, ways: Ways) -> None:
    for n in range(len(sight.posts)):
        posts: Ints = sight.posts[n, -1]
        for step in range(1, POSTS):
            for before in range(step):
                i, j = before, step
                if posts[j] - posts[i] >= j - i:
                    rows = _rows(sight, n, i, j, posts[i], posts[j])
                    _extend(factors, rows, ways.to[n, i], ways.to[n, j])
                i, j = POSTS - 1 - step, POSTS - 1 - before
                if posts[j] - posts[i] >= j - i:
                    rows = _rows(sight, n, i, j, posts[i], posts[j])
                    _extend(factors, rows, ways.onward[n, j], ways.onward[n, i])


@compiled
def _price(
    factors: Floats, sight: Sight, ways: Ways, to: Floats, onward: Floats, skipping: Floats
) -> None:
    for n in range(len(sight.posts)):
        for slot in range(SLOTS):
            posts, new = sight.posts[n, slot], slot + 1
            for i in range(new):
                if posts[new] - posts[i] >= new - i:
                    rows = _rows(sight, n, i, new, posts[i], posts[new])
                    _extend(factors, rows, ways.to[n, i], to[n, slot])
            for j in range(new + 1, POSTS):
                if posts[j] - posts[new] >= j - new:
                    rows = _rows(sight, n, new, j, posts[new], posts[j])
                    _extend(factors, rows, ways.onward[n, j], onward[n, slot])
        _skip(factors, sight, n, ways, skipping[n])


@compiled
def _skip(factors: Floats, sight: Sight, n: int, ways: Ways, skipping: Floats) -> None:
    """[slot, sum]: the ways that do not keep a slot. The last row is used as scratch."""
    posts, across = sight.posts[n, -1], skipping[KEEP]
    for i in range(SLOTS):
        for j in range(i + 2, POSTS):
            if posts[j] - posts[i] >= j - i:
                across[:] = 0
                _extend(factors, _rows(sight, n, i, j, posts[i], posts[j]), ways.to[n, i], across)
                for slot in range(i, j - 1):
                    for s in range(len(across)):
                        skipping[slot, s] += across[s] * ways.onward[n, j, s]


@compiled
def blame(factors: Floats, sight: Sight, ways: Ways, slopes: Floats, out: Floats) -> None:
    """Add to `out` the gradient of the gap weights, given that of the sums. Spoils `ways.to`."""
    for n in range(len(sight.posts)):
        posts, across = sight.posts[n, -1], ways.to[n, -1]
        for i in range(POSTS - 1):
            for j in range(i + 1, POSTS):
                if posts[j] - posts[i] >= j - i:
                    rows = _rows(sight, n, i, j, posts[i], posts[j])
                    across[:] = 0
                    _extend(factors, rows, ways.to[n, i], across)
                    for row in rows:
                        for s in range(len(across)):
                            out[row, s] += across[s] * ways.onward[n, j, s] * slopes[n, s]
