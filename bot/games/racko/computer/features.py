"""The input features of the Expert computer's network, as row numbers in two weight tables.

Each feature has its own block of rows in a table, and its value selects one row in that block.
Training compiles these functions with numba, so they use only loops, integers and tuples.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bot.games.racko.types import DEALT, DRAWN, SEATS, SLOTS

GAP_BLOCK, GAP_FEATURES = 1536, 5
BLOCK = 128
MOVE_FEATURES, TABLE_FEATURES, RIVAL_FEATURES = 7, 2, 3
FEATURES = MOVE_FEATURES + TABLE_FEATURES + RIVAL_FEATURES * (max(SEATS) - 1)
COUNTS = 32
NO_DISCARD = 0


def pile_stage(pile: int, reshuffled: bool) -> int:
    """Return 3 after a reshuffle, or else 0, 1 or 2 for a draw pile of 0-4, 5-9 or more cards."""
    return 3 if reshuffled else min(pile // 5, 2)


def gap_rows(
    left: Any, right: Any, low: Any, high: Any, unseen: Any, discarded: Any, stage: int
) -> tuple[Any, Any, Any, Any, Any]:
    """Return the weight-table rows for the gap between two cards that stay in the rack.

    The cards `low` and `high` are at positions `left` and `right`, where 0 and 11 are the rack's
    ends. `unseen` and `discarded` count the cards that fit the gap and may be drawn, or are in the
    discard pile. `stage` is from `pile_stage`. The arguments can be integers or arrays.
    """
    slots = right - left - 1
    at_end = (left == 0) | (right == SLOTS + 1)
    return (
        (at_end * (SLOTS + 1) + slots) * COUNTS + np.minimum(unseen, COUNTS - 1),
        GAP_BLOCK
        + (stage * (SLOTS + 1) + slots) * COUNTS
        + np.minimum(unseen + discarded, COUNTS - 1),
        2 * GAP_BLOCK + slots * COUNTS + np.minimum(high - low - 1 - slots, COUNTS - 1),
        3 * GAP_BLOCK + left * (SLOTS + 2) + right,
        4 * GAP_BLOCK + high * (SLOTS + 2) + right,
    )


def rack_rows(rack: Sequence[int], bonus: bool) -> tuple[int, int, int]:
    """Return the weight-table rows for how many of a rack's cards ascend, and for its runs.

    Runs (consecutive numbers in adjacent slots) count only with `bonus`, the `bonus_racko` option.
    """
    ascending = 1
    while ascending < SLOTS and rack[ascending] > rack[ascending - 1]:
        ascending += 1
    longest, near = runs(rack) if bonus else (0, 0)
    finished = 8 if ascending == SLOTS else 0
    return ascending, BLOCK + finished + longest, 2 * BLOCK + near


def runs(rack: Sequence[int]) -> tuple[int, int]:
    """Return the longest run's length minus one (at most 5), and the best partial run's bit mask.

    A run is consecutive numbers in adjacent slots. A partial run may have wrong cards in it, as in
    7, 30, 9. Bit i is set if the card i + 1 slots after its first is i + 1 higher: here, 0b10.
    """
    longest = best = near = 0
    for first in range(SLOTS - 1):
        run = pattern = worth = 0
        for step in range(1, min(6, SLOTS - first)):
            if rack[first + step] == rack[first] + step:
                if run == step - 1:
                    run += 1
                pattern += 1 << (step - 1)
                worth += 10 - step
        longest = max(longest, run)
        if worth > best:
            best, near = worth, pattern
    return longest, near


def discard_rows(
    card: int, placed: Sequence[int], passed_over: Sequence[int], highest: int
) -> tuple[int, int, int, int]:
    """Return four weight-table rows for how much discarding `card` may help the next player.

    `placed` and `passed_over` come from that player's `SeatHistory`.
    """
    if card == NO_DISCARD:
        return 3 * BLOCK, 5 * BLOCK - 1, 6 * BLOCK - 1, 7 * BLOCK - 1
    home = (card - 1) * SLOTS // highest
    around = 0
    for slot in range(home - 1, home + 2):
        around = 5 * around + (1 + slot_clue(placed[slot], card) if 0 <= slot < SLOTS else 0)

    # Count the nearby slots where `card` could go, given the discards that the player took.
    untouched = drawn = 0
    for slot in range(SLOTS):
        if placed[slot] > card:
            break
        if placed[slot] > 0:
            untouched = drawn = 0
        elif abs(slot - home) <= 2:
            untouched += placed[slot] == DEALT
            drawn += placed[slot] == DRAWN

    under = over = 8  # The distance from `card` to the nearest cards that the player passed over.
    for other in passed_over:
        if 0 < other < card:
            under = min(under, card - other)
        elif other >= card:
            over = min(over, other - card)
    return (
        3 * BLOCK + card,
        4 * BLOCK + around,
        5 * BLOCK + 6 * untouched + drawn,
        6 * BLOCK + 9 * under + over,
    )


def slot_clue(placed: int, card: int) -> int:
    """Encode what is known about one slot of an opponent's rack, from its `SeatHistory.placed`.

    0: it holds the dealt card. 1: it holds an unknown drawn card. 2: it holds a known card that is
    at most `card`. 3: it holds a known card above `card`.
    """
    if placed > 0:
        return 3 if placed > card else 2
    return int(placed == DRAWN)


def table_rows(rounds: int, pile: int, reshuffled: bool) -> tuple[int, int]:
    """Return the weight-table rows for the hand's progress.

    `rounds` is how many turns every player has had, and `pile` is the draw pile's size.
    """
    first = MOVE_FEATURES * BLOCK
    return first + min(rounds, 24), first + BLOCK + 2 * pile + reshuffled


def rival_rows(order: int, placed: Sequence[int], swaps: int, idle: int) -> tuple[int, int, int]:
    """Return the weight-table rows for how close an opponent seems to finishing.

    `order` is 0 for the opponent who plays next, 1 for the one after, and so on. The other
    arguments come from that opponent's `SeatHistory`.
    """
    changed = taken = 0
    for card in placed:
        changed += card != DEALT
        taken += card > 0
    first = (MOVE_FEATURES + TABLE_FEATURES + RIVAL_FEATURES * order) * BLOCK
    return (
        first + (SLOTS + 1) * changed + taken,
        first + BLOCK + (SLOTS + 1) * min(idle, 6) + changed,
        first + 2 * BLOCK + min(swaps, 15),
    )
