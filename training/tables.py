"""Many hands of Rack-O at once, in arrays: the rules again, but fast enough to learn from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.games.racko.computer.learned_player import KEEP
from bot.games.racko.types import DRAWN, PASSED_OVER_KEPT, SLOTS, highest_card
from training.compiled import compiled

Ints = NDArray[np.int64]


class Tables(NamedTuple):
    """A batch of hands, indexed by table first. The top of a pile is its last card."""

    racks: Ints
    pile: Ints
    pile_size: Ints
    discards: Ints
    discards_size: Ints
    drawn: Ints
    """The card in hand, or 0."""
    turns: Ints
    placed: Ints
    passed_over: Ints
    swaps: Ints
    idle: Ints
    reshuffled: Ints
    pool: Ints
    """For each card, 1 if it was in the latest shuffle."""


def deal(count: int, seats: int, rng: np.random.Generator) -> Tables:
    def zeros(*shape: int) -> Ints:
        return np.zeros((count, *shape), np.int64)

    highest, dealt = highest_card(seats), seats * SLOTS
    cards = rng.permuted(zeros(highest) + np.arange(1, highest + 1), axis=1)
    return Tables(
        racks=cards[:, :dealt].reshape(count, seats, SLOTS).copy(),
        pile=cards[:, dealt:].copy(),
        pile_size=zeros() + highest - dealt - 1,
        discards=zeros(highest - dealt) + cards[:, -1:],
        discards_size=zeros() + 1,
        drawn=zeros(),
        turns=zeros(),
        placed=zeros(seats, SLOTS),
        passed_over=zeros(seats, PASSED_OVER_KEPT),
        swaps=zeros(seats),
        idle=zeros(seats),
        reshuffled=zeros(),
        pool=zeros(highest + 1) + 1,
    )


def play(tables: Tables, live: Ints, choices: Ints, rng: np.random.Generator) -> None:
    """At each live table, put the card in question in the chosen slot, or draw, or discard it."""
    _play(tables, live, choices)
    for table in np.flatnonzero((tables.pile_size == 0) & (tables.drawn == 0)):
        *beneath, top = tables.discards[table, : tables.discards_size[table]]
        tables.pile[table, : len(beneath)] = rng.permutation(beneath)
        tables.pile_size[table] = len(beneath)
        tables.discards[table, 0], tables.discards_size[table] = top, 1
        tables.reshuffled[table], tables.pool[table] = 1, 0
        tables.pool[table, beneath] = 1


@compiled
def _play(t: Tables, live: Ints, choices: Ints) -> None:
    for n, table in enumerate(live):
        slot, card, seat = choices[n], t.drawn[table], t.turns[table] % t.racks.shape[1]
        offered = t.discards[table, t.discards_size[table] - 1]
        if not card and slot == KEEP:
            t.pile_size[table] -= 1
            t.drawn[table] = t.pile[table, t.pile_size[table]]
            continue
        if card:
            _pass_over(t.passed_over[table, seat], offered)
        else:
            card = offered
            t.discards_size[table] -= 1
        t.idle[table, seat] += 1
        if slot != KEEP:
            t.placed[table, seat, slot] = DRAWN if t.drawn[table] else card
            card, t.racks[table, seat, slot] = t.racks[table, seat, slot], card
            t.swaps[table, seat] += 1
            t.idle[table, seat] = 0
        _pass_over(t.passed_over[table, seat], card)
        t.discards[table, t.discards_size[table]] = card
        t.discards_size[table] += 1
        t.drawn[table] = 0
        t.turns[table] += 1


@compiled
def _pass_over(passed_over: Ints, card: int) -> None:
    for place in range(PASSED_OVER_KEPT - 1):
        passed_over[place] = passed_over[place + 1]
    passed_over[-1] = card
