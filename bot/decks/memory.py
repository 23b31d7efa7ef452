"""What a server remembers of its cards, as it bears on one mix: which are fresh, and which win."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.decks.model import Deck
from bot.randomness import seeded_random
from bot.text import folded

MOST_PROMPTS, MOST_ANSWERS = 200, 1000
"""How many cards a game deals by freshness. Any more come at random, so that its state is small."""
NEW = 0
"""The `heard` of a card that has been added to the server's own, and not heard since."""
PRESUMED_PLAYS = 2
"""How many average plays are counted in with a card's own, so that one win proves little."""


class Remembered(NamedTuple):
    heard: int
    """Its place among all the cards that the server has heard. The latest has the highest."""
    plays: int
    credit: float
    """The sum of how much better than the rest of its round each play did."""


@dataclass(frozen=True, slots=True)
class Freshest:
    """The freshest cards of one kind, by their index in the mix."""

    new: tuple[int, ...]
    unheard: tuple[int, ...]
    heard: tuple[int, ...]
    """The longest ago first."""


@dataclass(frozen=True, slots=True)
class Memory:
    """Which cards of a mix a server has heard least lately, and how well its answers have done."""

    latest: int
    """The highest `heard` that it knows of."""
    prompts: Freshest
    answers: Freshest
    appeal: dict[int, int]
    """How much better than average those answers have done, in hundredths of a win for a play."""


def fingerprint(card: str) -> int:
    """The number by which a card is known, in whichever deck it is."""
    return int.from_bytes(hashlib.blake2s(folded(card).encode(), digest_size=7).digest())


def recall(deck: Deck, known: Mapping[int, Remembered]) -> Memory:
    """The memory of a mix, from all that the server remembers by fingerprint."""
    latest = max(each.heard for each in known.values())
    prompts = _look_up((prompt.text for prompt in deck.prompts), known)
    answers = _look_up(deck.answers, known)
    freshest = _freshest(answers, len(deck.answers), MOST_ANSWERS, latest)
    appeal = {
        card: round(100 * answers[card].credit / (answers[card].plays + PRESUMED_PLAYS))
        for card in freshest.heard
    }
    return Memory(
        latest, _freshest(prompts, len(deck.prompts), MOST_PROMPTS, latest), freshest, appeal
    )


def _look_up(cards: Iterable[str], known: Mapping[int, Remembered]) -> dict[int, Remembered]:
    found = map(known.get, map(fingerprint, cards))
    return {card: each for card, each in enumerate(found) if each}


def _freshest(known: Mapping[int, Remembered], size: int, most: int, latest: int) -> Freshest:
    new = [card for card, each in known.items() if each.heard == NEW][-most:]
    unheard = [card for card in range(size) if card not in known]
    if len(unheard) > most - len(new):  # The game's secret seed shuffles whichever are taken.
        unheard = seeded_random(str(latest)).sample(unheard, most - len(new))
    heard = sorted((each.heard, card) for card, each in known.items() if each.heard != NEW)
    oldest = tuple(card for _heard, card in heard[: most - len(new) - len(unheard)])
    return Freshest(tuple(new), tuple(unheard), oldest)
