"""A shuffled pile that takes a few numbers to store, however large its deck is."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, replace

_FEISTEL_ROUNDS = 8


@dataclass(frozen=True, slots=True)
class Pile:
    """The cards `0` to `size - 1`, shuffled by the seed. Each reshuffle begins a new `lap`."""

    seed: str
    size: int
    lap: int = 0
    position: int = 0
    withheld: tuple[int, ...] = ()
    """The cards that were in use when this lap was shuffled, and so are not in it."""


def draw(pile: Pile, count: int, in_use: Collection[int] = ()) -> tuple[tuple[int, ...], Pile]:
    """Take cards from the top. When the pile runs out, all but those in use are shuffled in."""
    if len(in_use) + count > pile.size:
        raise ValueError("the deck is too small for this draw")
    cards: list[int] = []
    while len(cards) < count:
        if pile.position == pile.size:
            pile = Pile(pile.seed, pile.size, pile.lap + 1, withheld=(*in_use, *cards))
        card = _card_at(pile)
        pile = replace(pile, position=pile.position + 1)
        if card not in pile.withheld:
            cards.append(card)
    return tuple(cards), pile


def _card_at(pile: Pile) -> int:
    """The card at the pile's position, by a keyed permutation.

    That is a Feistel network, applied again until its result is a card of the deck.
    """
    bits = (max(pile.size - 1, 1).bit_length() + 1) // 2
    mask = (1 << bits) - 1
    card = pile.position
    while True:
        left, right = card >> bits, card & mask
        for turn in range(_FEISTEL_ROUNDS):
            noise = hashlib.blake2s(f"{pile.seed}:{pile.lap}:{turn}:{right}".encode()).digest()
            left, right = right, (left + int.from_bytes(noise[:4])) & mask
        card = left << bits | right
        if card < pile.size:
            return card
