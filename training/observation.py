"""What the player on turn sees at each table, as the learned player in the bot would see it."""

from typing import Any, NamedTuple

import numpy as np

from bot.games.racko.computer import features
from bot.games.racko.computer.features import MOVE_FEATURES, RIVAL_FEATURES, TABLE_FEATURES
from bot.games.racko.computer.learned_player import KEEP
from bot.games.racko.types import SLOTS, highest_card
from training.compiled import compiled
from training.tables import Ints, Tables


class Observation(NamedTuple):
    """The learned player's inputs for many positions. Arrays are indexed by position first."""

    posts: Ints
    """The rack that each choice leaves, between its imaginary cards: [position, choice, post]."""
    move_rows: Ints
    """The features of each choice: [position, choice, feature]."""
    shared_rows: Ints
    unseen: Ints
    """How many unseen cards are no higher, at [position, card]. `discarded` counts likewise."""
    discarded: Ints
    stage: Ints


def observe(tables: Tables, live: Ints, bonus: bool) -> Observation:
    def zeros(*shape: int) -> Ints:
        return np.zeros((len(live), *shape), np.int64)

    seats = tables.racks.shape[1]
    obs = Observation(
        posts=zeros(KEEP + 1, SLOTS + 2),
        move_rows=zeros(KEEP + 1, MOVE_FEATURES),
        shared_rows=zeros(TABLE_FEATURES + RIVAL_FEATURES * (seats - 1)),
        unseen=tables.pool[live],
        discarded=zeros(highest_card(seats) + 1),
        stage=zeros(),
    )
    _count_cards(tables, live, obs)
    _table_features(tables, live, obs)
    _choice_features(tables, live, bonus, obs)
    return obs


@compiled
def _count_cards(t: Tables, live: Ints, obs: Observation) -> None:
    seats = t.racks.shape[1]
    for n, table in enumerate(live):
        unseen, discarded = obs.unseen[n], obs.discarded[n]
        unseen[0] = unseen[t.drawn[table]] = 0
        for slot in range(SLOTS):
            unseen[t.racks[table, t.turns[table] % seats, slot]] = 0
            for seat in range(seats):
                unseen[max(t.placed[table, seat, slot], 0)] = 0
        for card in t.discards[table, : t.discards_size[table]]:
            unseen[card], discarded[card] = 0, 1
        for card in range(1, len(unseen)):
            unseen[card] += unseen[card - 1]
            discarded[card] += discarded[card - 1]


@compiled
def _table_features(t: Tables, live: Ints, obs: Observation) -> None:
    seats = t.racks.shape[1]
    for n, table in enumerate(live):
        pile, reshuffled, rows = t.pile_size[table], t.reshuffled[table], obs.shared_rows[n]
        obs.stage[n] = features.pile_stage(pile, reshuffled)
        rows[0], rows[1] = features.table_rows(t.turns[table] // seats, pile, reshuffled)
        for order in range(seats - 1):
            at = table, (t.turns[table] + 1 + order) % seats
            for k, row in enumerate(
                features.rival_rows(order, t.placed[at], t.swaps[at], t.idle[at])
            ):
                rows[TABLE_FEATURES + RIVAL_FEATURES * order + k] = row


@compiled
def _choice_features(t: Tables, live: Ints, bonus: bool, obs: Observation) -> None:
    seats, highest = t.racks.shape[1], t.pool.shape[1] - 1
    for n, table in enumerate(live):
        rack, drawn = t.racks[table, t.turns[table] % seats], t.drawn[table]
        card = drawn or t.discards[table, t.discards_size[table] - 1]
        rival = table, (t.turns[table] + 1) % seats
        for choice in range(KEEP + 1):
            posts = obs.posts[n, choice]
            for slot in range(SLOTS):
                posts[slot + 1] = card if slot == choice else rack[slot]
            posts[-1] = highest + 1
            discard = drawn if choice == KEEP else rack[choice]
            left: Any = posts[1:]  # an array serves as a sequence
            rows = features.rack_rows(left, bonus) + features.discard_rows(
                discard, t.placed[rival], t.passed_over[rival], highest
            )
            for k, row in enumerate(rows):
                obs.move_rows[n, choice, k] = row
