"""A shuffled draw pile that is stored as a seed and a position, however large its deck is."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, replace

_FEISTEL_ROUNDS = 8


@dataclass(frozen=True, slots=True)
class Pile:
    """A draw pile of the cards `0` to `size - 1`, shuffled by `seed`. `lap` counts reshuffles."""

    seed: str
    size: int
    lap: int = 0
    position: int = 0
    withheld: tuple[int, ...] = ()
    """The cards that were in use at the last reshuffle, and are skipped until the next."""
    top: tuple[int, ...] = ()
    """Cards to draw first, in this order, before any shuffled card.

    `from_top` counts those drawn.
    """
    from_top: int = 0
    hidden: tuple[int, ...] = ()
    """The cards that the server has hidden during the game. They are never drawn again."""

    @property
    def playable(self) -> int:
        return self.size - len(self.hidden)


def draw(pile: Pile, count: int, in_use: Collection[int] = ()) -> tuple[tuple[int, ...], Pile]:
    """Draw `count` cards, and return them with the remaining pile.

    When the pile runs out, all cards except those `in_use` are reshuffled.
    """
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
    """Advance the pile by one position, and return the card there and the new pile.

    The card is None if it must be skipped, because it was in use at the last reshuffle (`withheld`)
    or was already drawn ahead of the shuffled cards (`top`).
    """
    if pile.from_top < len(pile.top):
        return pile.top[pile.from_top], replace(pile, from_top=pile.from_top + 1)
    card = _card_at(pile)
    elsewhere = card in pile.withheld or card in pile.top
    return None if elsewhere else card, replace(pile, position=pile.position + 1)


def _card_at(pile: Pile) -> int:
    """Return the card at the pile's current position, using a permutation keyed by the seed.

    The permutation is a Feistel network, applied repeatedly until its result is below `pile.size`.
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
