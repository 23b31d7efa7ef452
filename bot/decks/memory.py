"""What a server remembers of its cards, as it bears on one mix: which are fresh, and which win."""

import hashlib
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.decks.model import Deck
from bot.randomness import seeded_random
from bot.text import folded

MOST_PROMPTS, MOST_ANSWERS = 200, 1000
"""How many cards a game deals by freshness. Any more come at random, so that its state is small."""
NEW = 0
"""The `heard` of a card that has been added to the server's own, and not heard since."""
NOTHING_HEARD = -1
"""The `latest` of a server that remembers no card."""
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
    imported: tuple[int, ...] = ()
    """Unheard cards that no shipped deck has. They come after `new`, and before `unheard`."""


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


def recall(deck: Deck, known: Mapping[int, Remembered], shipped: Container[str] = ()) -> Memory:
    """The memory of a mix, from all that the server remembers by fingerprint.

    `shipped` has the texts of the shipped cards, which wait until the server's own are heard.
    """
    latest = max((each.heard for each in known.values()), default=NOTHING_HEARD)
    texts = [prompt.text for prompt in deck.prompts]
    prompts = _freshest(texts, _look_up(texts, known), shipped, MOST_PROMPTS, latest)
    answers = _look_up(deck.answers, known)
    freshest = _freshest(deck.answers, answers, shipped, MOST_ANSWERS, latest)
    appeal = {
        card: round(100 * answers[card].credit / (answers[card].plays + PRESUMED_PLAYS))
        for card in freshest.heard
    }
    return Memory(latest, prompts, freshest, appeal)


def _look_up(cards: Iterable[str], known: Mapping[int, Remembered]) -> dict[int, Remembered]:
    if not known:  # Then no card needs hashing.
        return {}
    found = map(known.get, map(fingerprint, cards))
    return {card: each for card, each in enumerate(found) if each}


def _freshest(
    texts: Sequence[str],
    known: Mapping[int, Remembered],
    shipped: Container[str],
    most: int,
    latest: int,
) -> Freshest:
    def some(cards: list[int], room: int) -> list[int]:
        """As many as there is room for. The game's secret seed shuffles whichever are taken."""
        return seeded_random(str(latest)).sample(cards, room) if len(cards) > room else cards

    new = [card for card, each in known.items() if each.heard == NEW][-most:]
    unknown = [card for card in range(len(texts)) if card not in known]
    imported = some([card for card in unknown if texts[card] not in shipped], most - len(new))
    room = most - len(new) - len(imported)
    unheard = some([card for card in unknown if texts[card] in shipped], room)
    heard = sorted((each.heard, card) for card, each in known.items() if each.heard != NEW)
    oldest = tuple(card for _heard, card in heard[: room - len(unheard)])
    return Freshest(tuple(new), tuple(unheard), oldest, tuple(imported))
