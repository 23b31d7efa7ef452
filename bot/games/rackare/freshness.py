"""Ordering a new game's draw piles so that cards the server has not seen lately come first."""

import random
from collections.abc import Sequence

from bot.decks.memory import Freshest, Memory
from bot.decks.model import Deck
from bot.games.rackare.pile import Pile
from bot.games.rackare.types import HAND_SIZE
from bot.randomness import seeded_random


def piles(deck: Deck, memory: Memory | None, seats: int, seed: str) -> tuple[Pile, Pile]:
    """Return the prompt pile and the answer pile, with the least recently seen cards on top."""
    prompts: tuple[int, ...] = ()
    answers: tuple[int, ...] = ()
    if memory:
        rng = seeded_random(seed, "freshness")
        prompts = (*_unheard(memory.prompts, rng), *memory.prompts.heard)
        answers = _answers(memory.answers, HAND_SIZE * seats, rng)
    return (
        Pile(f"{seed}:prompts", len(deck.prompts), top=prompts),
        Pile(f"{seed}:answers", len(deck.answers), top=answers),
    )


def _shuffled(cards: Sequence[int], rng: random.Random) -> list[int]:
    return rng.sample(cards, len(cards))


def _unheard(cards: Freshest, rng: random.Random) -> list[int]:
    groups = cards.new, cards.imported, cards.unheard
    return [card for group in groups for card in _shuffled(group, rng)]


def _answers(cards: Freshest, deal: int, rng: random.Random) -> tuple[int, ...]:
    """Return the answer pile: unseen cards, shuffled, and then the least recently seen first.

    `deal` is the number of cards in all hands. The top `deal` cards are shuffled together, as is
    each later group of `deal` seen cards. Players know which cards are new and when the others were
    seen, so a strict order would reveal who holds which card.
    """
    order = _unheard(cards, rng)
    starts = (0, *range(max(deal, len(order)), len(order) + len(cards.heard), deal))
    order += cards.heard
    for start in starts:
        order[start : start + deal] = _shuffled(order[start : start + deal], rng)
    return tuple(order)
