"""The Expert computer player, which values each choice with a small neural network.

The network's inputs are those in `features.py`, and the rack's value as `counting_player.py`
computes it, under several sets of learned weights. Solitaire is treated as a two-player game
against an opponent who never moves.
"""

import numpy as np

from bot.games.racko.computer import card_counting, features, network
from bot.games.racko.computer.network import AFTER_MOVE, BEFORE_DRAW, SUMS, Floats, Weights
from bot.games.racko.types import SEATS, SLOTS, Rack
from bot.games.racko.views import SeatView
from bot.games.types import put

KEEP = SLOTS
"""The index of the choice to leave the rack unchanged. Indexes 0 to 9 swap the card into a slot."""
_POSTS = SLOTS + 2
_LEFT, _RIGHT = np.triu_indices(_POSTS, 1)


def slot_for(view: SeatView, card: int, drawn: bool) -> int | None:
    bonus = view.public.options.bonus_racko
    worth = values(weights_for(view), view, card, drawn)
    # With `bonus_racko`, waiting for a run can score more. Otherwise always win if possible.
    choices = (not bonus and card_counting.winning_slots(view.rack, card)) or range(KEEP + 1)
    best = max(choices, key=worth.tolist().__getitem__)
    return None if best == KEEP else best


def _seats(view: SeatView) -> int:
    return max(view.public.seats, SEATS[0])


def weights_for(view: SeatView) -> Weights:
    return network.load_weights(_seats(view), view.public.options.bonus_racko)


def values(weights: Weights, view: SeatView, card: int, drawn: bool) -> Floats:
    """Return the network's rating, higher being better, of `card` in each slot and then of `KEEP`.

    `drawn` is True if `card` came from the draw pile, and False if it is the top discard.
    """
    memory, seats, highest = view.public.memory, _seats(view), view.public.highest
    rivals = [memory.seats[(view.seat + step) % seats] for step in range(1, seats)]
    held = 1 if drawn else 0
    pile = max(0, highest - seats * SLOTS - len(view.public.discards) - held)
    reshuffled = bool(memory.reshuffled)

    shared = [*features.table_rows(card_counting.turns_each(view), pile, reshuffled)]
    for order, rival in enumerate(rivals):
        shared += features.rival_rows(order, rival.placed, rival.swaps, rival.idle)
    racks = [*(put(view.rack, slot, card) for slot in range(SLOTS)), view.rack]
    discards = [*view.rack, card if drawn else features.NO_DISCARD]
    rows = [
        features.rack_rows(rack, view.public.options.bonus_racko)
        + features.discard_rows(discard, rivals[0].placed, rivals[0].passed_over, highest)
        for rack, discard in zip(racks, discards, strict=True)
    ]
    embedded = weights.rows[rows].sum(axis=1) + weights.rows[shared].sum(axis=0)

    sums = _sums(weights, view, card, racks, features.pile_stage(pile, reshuffled))
    outputs = network.layers(weights, sums, embedded)[-1]
    if not drawn:
        outputs[KEEP, AFTER_MOVE] = outputs[KEEP, BEFORE_DRAW]
    return outputs[:, AFTER_MOVE]


def _sums(weights: Weights, view: SeatView, card: int, racks: list[Rack], stage: int) -> Floats:
    """Return an array [rack, weight set] that rates how easily each rack can be put in order.

    Each value sums the weights of all ways to keep some cards and refill the other slots. `stage`
    is from `features.pile_stage`.
    """
    end = view.public.highest + 1
    posts = np.array([(0, *rack, end) for rack in racks])
    rack, pair = np.nonzero(posts[:, _RIGHT] - posts[:, _LEFT] >= _RIGHT - _LEFT)
    left, right = _LEFT[pair], _RIGHT[pair]
    low, high = posts[rack, left], posts[rack, right]
    unseen, discarded = (
        np.bincount(np.array(cards, np.int64), minlength=end).cumsum()
        for cards in (card_counting.unseen(view, card), view.public.discards)
    )
    in_gap = unseen[high - 1] - unseen[low], discarded[high - 1] - discarded[low]
    rows = features.gap_rows(left, right, low, high, *in_gap, stage)
    gaps = np.zeros((_POSTS, _POSTS, len(racks), SUMS), np.float32)
    gaps[right, left, rack] = np.exp(weights.gaps.take(rows, axis=0).sum(axis=0))

    ways = np.ones((_POSTS, len(racks), SUMS), np.float32)
    for post in range(1, _POSTS):
        ways[post] = (ways[:post] * gaps[post, :post]).sum(axis=0)
    total: Floats = ways[-1]
    return total
