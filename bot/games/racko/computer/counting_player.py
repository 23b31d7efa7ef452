"""The Normal computer player, which values a rack by counting the ways to complete it.

A *post* is one of twelve positions: the ten slots, and an imaginary card at either end. A *way* to
complete the rack keeps the cards at some posts and refills the *gaps* between them. A way's weight
is the product of its gaps' weights, and a rack's value is the sum of its ways' weights.
"""

import numpy as np
from numpy.typing import NDArray

from bot.games.racko.computer import card_counting
from bot.games.racko.scoring import score
from bot.games.racko.types import SEATS, SLOTS, highest_card
from bot.games.racko.views import SeatView
from bot.games.types import put

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

UNSEEN_WEIGHT = 5
"""An unseen card, which may be drawn, counts this many times as much as a discarded card."""
_POSTS = np.arange(SLOTS + 2)
_BETWEEN = _POSTS - _POSTS[:, None] - 1  # [i, j]: how many slots lie between two posts
_ROUNDING = 1e-9


def gap_weights(cards: Floats) -> Floats:
    """Return a table of how easy each gap (a run of rack slots to refill) is to fill in order.

    `cards[n]` is the supply of cards whose numbers fit gap n. Entry [k, n] is that gap's weight if
    it is k slots long. A higher weight means easier.
    """
    nth = np.arange(1, SLOTS + 1)[:, None]
    each = 0.05 * (np.maximum(cards - nth + 1, 0) + 0.1) / np.sqrt(nth)
    return np.vstack([np.ones_like(cards), each.cumprod(axis=0)])


_WEIGHTS = gap_weights(np.arange(UNSEEN_WEIGHT * highest_card(max(SEATS)) + 1) / UNSEEN_WEIGHT)


def slot_for(view: SeatView, card: int, drawn: bool) -> int | None:
    """Return the slot in which `card` improves the rack most, or None to pass the card up."""
    if winning_slots := card_counting.winning_slots(view.rack, card):
        bonus = view.public.options.bonus_racko
        return max(winning_slots, key=lambda slot: score(put(view.rack, slot, card), bonus=bonus))

    unseen = card_counting.unseen(view, card)
    supply = np.zeros(view.public.highest + 2, np.int64)
    supply[list(view.public.discards)] = 1
    supply[unseen] = UNSEEN_WEIGHT
    now, swapped = _rack_values(view, np.array([card] if drawn else [card, *unseen]), supply)
    best = swapped.max(axis=1)
    if best[0] <= now * (1 + _ROUNDING):
        return None
    # Take the top discard only if it is at least as good as an average draw.
    if len(best) > 1 and np.log(best[0]) < np.log(np.maximum(best[1:], now)).mean():
        return None
    return int(swapped[0].argmax())


def _rack_values(view: SeatView, cards: Ints, supply: Ints) -> tuple[float, Floats]:
    """Return the rack's value, and an array [card, slot] of it after swapping in each of `cards`.

    A higher value means that the rack is easier to put in order. `supply` gives the weight of each
    card number, by how available that card is.
    """
    up_to = supply.cumsum()
    below = up_to - supply

    def weigh(slots: Ints, low: Ints, high: Ints) -> Floats:
        room = (slots >= 0) & (high - low > slots)
        weights: Floats = _WEIGHTS[slots * room, below[high] - up_to[low]] * room
        return weights

    posts = np.array([0, *view.rack, view.public.highest + 1])
    gaps = weigh(_BETWEEN, posts[:, None], posts)
    ways = np.linalg.inv(np.eye(len(posts)) - gaps)  # [i, j]: all the ways from post i to post j
    to, onward = ways[0], ways[:, -1]

    new = cards[:, None, None]
    to_new = weigh(_BETWEEN.T[1:-1], posts, new) @ to
    from_new = weigh(_BETWEEN[1:-1], new, posts) @ onward
    skipping = np.triu((to[:, None] * gaps * onward).cumsum(axis=0), 2).sum(axis=1)[:SLOTS]
    return float(to[-1]), skipping + to_new * from_new
