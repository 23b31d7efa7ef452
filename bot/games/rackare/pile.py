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
    top: tuple[int, ...] = ()
    """Cards that the first lap begins with, in this order. `from_top` counts those drawn."""
    from_top: int = 0
    hidden: tuple[int, ...] = ()
    """The cards that are never drawn again."""

    @property
    def playable(self) -> int:
        return self.size - len(self.hidden)


def draw(pile: Pile, count: int, in_use: Collection[int] = ()) -> tuple[tuple[int, ...], Pile]:
    """Take cards from the top. When the pile runs out, all but those in use are shuffled in."""
    if len(in_use) + count > pile.playable:
        raise ValueError("the deck is too small for this draw")
    cards: list[int] = []
    while len(cards) < count:
        if pile.size in {pile.position, pile.from_top}:
            withheld = (*in_use, *cards)
            pile = Pile(pile.seed, pile.size, pile.lap + 1, 0, withheld, hidden=pile.hidden)
        card, pile = _take(pile)
        if card is not None and card not in pile.hidden:
            cards.append(card)
    return tuple(cards), pile


def _take(pile: Pile) -> tuple[int | None, Pile]:
    """The card at the next place in the lap, or None if that card is elsewhere."""
    if pile.from_top < len(pile.top):
        return pile.top[pile.from_top], replace(pile, from_top=pile.from_top + 1)
    card = _card_at(pile)
    elsewhere = card in pile.withheld or card in pile.top
    return None if elsewhere else card, replace(pile, position=pile.position + 1)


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
