"""The learned player's features, each given as a row number in one of two tables of weights.

Each feature owns one block of a table's rows, and picks one row in it. Training compiles these
same functions with numba, so they keep to loops, integers and tuples.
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
    """How near the next reshuffle is, from 0 to 2, or 3 once there has been one."""
    return 3 if reshuffled else min(pile // 5, 2)


def gap_rows(
    left: Any, right: Any, low: Any, high: Any, unseen: Any, discarded: Any, stage: int
) -> tuple[Any, Any, Any, Any, Any]:
    """The features of a gap between `low` at post `left` and `high` at post `right`.

    `unseen` and `discarded` count the cards between them that may be drawn, and that are discarded.
    Takes integers or arrays.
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
    """The features of a rack: its cards in order and, under Bonus, its best run and near-run."""
    ascending = 1
    while ascending < SLOTS and rack[ascending] > rack[ascending - 1]:
        ascending += 1
    longest, near = runs(rack) if bonus else (0, 0)
    return ascending, BLOCK + 8 * (ascending == SLOTS) + longest, 2 * BLOCK + near


def runs(rack: Sequence[int]) -> tuple[int, int]:
    """The longest run, and as bits the fullest pattern of a run that may have holes."""
    longest = best = near = 0
    for first in range(SLOTS - 1):
        run = pattern = worth = 0
        for step in range(1, min(6, SLOTS - first)):
            if rack[first + step] == rack[first] + step:
                run += run == step - 1
                pattern += 1 << (step - 1)
                worth += 10 - step
        longest = max(longest, run)
        if worth > best:
            best, near = worth, pattern
    return longest, near


def discard_rows(
    card: int, placed: Sequence[int], passed_over: Sequence[int], highest: int
) -> tuple[int, int, int, int]:
    """The features of a discard: how it may suit the next player, by that seat's history."""
    if card == NO_DISCARD:
        return 3 * BLOCK, 5 * BLOCK - 1, 6 * BLOCK - 1, 7 * BLOCK - 1
    home = (card - 1) * SLOTS // highest
    around = 0
    for slot in range(home - 1, home + 2):
        around = 5 * around + (1 + slot_clue(placed[slot], card) if 0 <= slot < SLOTS else 0)

    untouched = drawn = 0  # of the slots that the cards it was seen to take leave open to this one
    for slot in range(SLOTS):
        if placed[slot] > card:
            break
        if placed[slot] > 0:
            untouched = drawn = 0
        elif abs(slot - home) <= 2:
            untouched += placed[slot] == DEALT
            drawn += placed[slot] == DRAWN

    under = over = 8  # how near to this one are the cards that it had no use for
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
    """What is known of a rival's slot: 0 as dealt, 1 drawn, 2 at most `card`, 3 above it."""
    if placed > 0:
        return 2 + (placed > card)
    return int(placed == DRAWN)


def table_rows(rounds: int, pile: int, reshuffled: bool) -> tuple[int, int]:
    first = MOVE_FEATURES * BLOCK
    return first + min(rounds, 24), first + BLOCK + 2 * pile + reshuffled


def rival_rows(order: int, placed: Sequence[int], swaps: int, idle: int) -> tuple[int, int, int]:
    """The features of a rival: how near to finishing they look. The next to play is `order` 0."""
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
