"""The sums over the ways to finish a rack, and their gradient.

`factors` are the gap weights' exponentials, so that a gap's weight is a product.
"""

from typing import NamedTuple

import numpy as np

from bot.games.racko.computer import features
from bot.games.racko.computer.learned_player import KEEP
from bot.games.racko.computer.network import SUMS, Floats
from bot.games.racko.types import SLOTS
from training.compiled import compiled
from training.observation import Observation
from training.tables import Ints

POSTS = SLOTS + 2


class Ways(NamedTuple):
    """Partial sums over the ways to finish the rack that each position's last choice leaves."""

    to: Floats
    """The ways from the low end to a post: [position, post, sum]."""
    onward: Floats
    """The ways from a post to the high end: [position, post, sum]."""


def walk(factors: Floats, obs: Observation) -> Ways:
    ways = Ways(*np.zeros((2, len(obs.posts), POSTS, SUMS), np.float32))
    ways.to[:, 0] = ways.onward[:, -1] = 1
    _walk(factors, obs, ways)
    return ways


def sums_by_choice(factors: Floats, obs: Observation) -> Floats:
    """The sums at [position, choice, sum]. A swap changes only the ways that keep its slot."""
    ways = walk(factors, obs)
    to, onward, skipping = np.zeros((3, len(obs.posts), KEEP + 1, SUMS), np.float32)
    _sums_by_choice(factors, obs, ways, to, onward, skipping)
    skipping[:, KEEP] = ways.to[:, -1]
    sums: Floats = to * onward + skipping
    return sums


@compiled
def _rows(obs: Observation, n: int, left: int, right: int, low: int, high: int) -> tuple[int, ...]:
    unseen = obs.unseen[n, high - 1] - obs.unseen[n, low]
    discarded = obs.discarded[n, high - 1] - obs.discarded[n, low]
    return features.gap_rows(left, right, low, high, unseen, discarded, obs.stage[n])


@compiled
def _extend(factors: Floats, rows: tuple[int, ...], ways: Floats, total: Floats) -> None:
    """Add to `total` the `ways`, each lengthened by one gap."""
    a, b, c = factors[rows[0]], factors[rows[1]], factors[rows[2]]
    d, e = factors[rows[3]], factors[rows[4]]
    for s in range(len(total)):
        total[s] += ways[s] * a[s] * b[s] * c[s] * d[s] * e[s]


@compiled
def _walk(factors: Floats, obs: Observation, ways: Ways) -> None:
    for n in range(len(obs.posts)):
        posts: Ints = obs.posts[n, -1]
        for step in range(1, POSTS):
            for before in range(step):
                i, j = before, step
                if posts[j] - posts[i] >= j - i:
                    rows = _rows(obs, n, i, j, posts[i], posts[j])
                    _extend(factors, rows, ways.to[n, i], ways.to[n, j])
                i, j = POSTS - 1 - step, POSTS - 1 - before
                if posts[j] - posts[i] >= j - i:
                    rows = _rows(obs, n, i, j, posts[i], posts[j])
                    _extend(factors, rows, ways.onward[n, j], ways.onward[n, i])


@compiled
def _sums_by_choice(
    factors: Floats, obs: Observation, ways: Ways, to: Floats, onward: Floats, skipping: Floats
) -> None:
    for n in range(len(obs.posts)):
        for slot in range(SLOTS):
            posts, new = obs.posts[n, slot], slot + 1
            for i in range(new):
                if posts[new] - posts[i] >= new - i:
                    rows = _rows(obs, n, i, new, posts[i], posts[new])
                    _extend(factors, rows, ways.to[n, i], to[n, slot])
            for j in range(new + 1, POSTS):
                if posts[j] - posts[new] >= j - new:
                    rows = _rows(obs, n, new, j, posts[new], posts[j])
                    _extend(factors, rows, ways.onward[n, j], onward[n, slot])
        _skip(factors, obs, n, ways, skipping[n])


@compiled
def _skip(factors: Floats, obs: Observation, n: int, ways: Ways, skipping: Floats) -> None:
    """Sum the ways that do not keep a slot, at [slot, sum]. The last row is used as scratch."""
    posts, across = obs.posts[n, -1], skipping[KEEP]
    for i in range(SLOTS):
        for j in range(i + 2, POSTS):
            if posts[j] - posts[i] >= j - i:
                across[:] = 0
                _extend(factors, _rows(obs, n, i, j, posts[i], posts[j]), ways.to[n, i], across)
                for slot in range(i, j - 1):
                    for s in range(len(across)):
                        skipping[slot, s] += across[s] * ways.onward[n, j, s]


@compiled
def add_gradient(factors: Floats, obs: Observation, ways: Ways, grads: Floats, out: Floats) -> None:
    """Add to `out` the gap weights' gradient, given that of the sums. Overwrites `ways.to`."""
    for n in range(len(obs.posts)):
        posts, across = obs.posts[n, -1], ways.to[n, -1]
        for i in range(POSTS - 1):
            for j in range(i + 1, POSTS):
                if posts[j] - posts[i] >= j - i:
                    rows = _rows(obs, n, i, j, posts[i], posts[j])
                    across[:] = 0
                    _extend(factors, rows, ways.to[n, i], across)
                    for row in rows:
                        for s in range(len(across)):
                            out[row, s] += across[s] * ways.onward[n, j, s] * grads[n, s]
