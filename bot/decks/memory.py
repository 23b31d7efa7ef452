"""Working out which cards of a mix are fresh for a server, and which answers tend to win there.

A mix is the combined decks of one game. A card is *heard* when a game deals or shows it, and
*fresh* if the server has not heard it lately.
"""

import hashlib
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.decks.model import Deck
from bot.randomness import seeded_random
from bot.text import folded

MOST_PROMPTS, MOST_ANSWERS = 200, 1000
"""How many prompts and answers a game orders by how long ago the server saw them.

The rest are in random order, to keep the game's state small.
"""
NEW = 0
"""The `Remembered.heard` value of a card added to a server's deck and not yet dealt or shown."""
NOTHING_HEARD = -1
"""The `Memory.latest` value for a server that has no record of any card."""
PRESUMED_PLAYS = 2
"""Added to a card's number of plays when averaging its wins, so that one win counts for little."""


class Remembered(NamedTuple):
    """A server's stored history of one card."""

    heard: int
    """A sequence number for when the card was last dealt or shown on the server.

    Higher is more recent.
    """
    plays: int
    credit: float
    """The card's wins above average: the sum, over its plays, of its score minus the round's mean.

    A win scores 1.
    """


@dataclass(frozen=True, slots=True)
class Freshest:
    """The prompts or answers that a server has seen least recently.

    Each card is an index into a game's combined decks.
    """

    new: tuple[int, ...]
    """Cards that the server has added or edited, and not dealt or shown since.

    They are dealt first.

    The cards of a large upload are in `imported` instead.
    """
    unheard: tuple[int, ...]
    """Cards of the built-in decks that have not been dealt or shown on the server."""
    heard: tuple[int, ...]
    """Cards that have been dealt or shown on the server, least recent first."""
    imported: tuple[int, ...] = ()
    """The server's own cards that have no stored history, such as those of a large upload.

    They are dealt after `new`, and before `unheard`.
    """


@dataclass(frozen=True, slots=True)
class Memory:
    """Which of a game's cards a server has seen least recently, and how often each answer wins."""

    latest: int
    """The sequence number of the last card that the server had seen when this was built.

    Once the server has a higher one, this `Memory` is stale.
    """
    prompts: Freshest
    answers: Freshest
    appeal: dict[int, int]
    """By answer index, how much better than average the card has done, in wins per 100 plays."""


def fingerprint(card: str) -> int:
    """Return a hash of a card's text, which identifies the card in any deck."""
    return int.from_bytes(hashlib.blake2s(folded(card).encode(), digest_size=7).digest())


def recall(deck: Deck, known: Mapping[int, Remembered], shipped: Container[str] = ()) -> Memory:
    """Return which of `deck`'s cards the server has seen least recently, and how often answers win.

    `known` is the server's history of each card, by `fingerprint`. `shipped` has the texts of the
    built-in cards. Among unseen cards, those are dealt after the server's own.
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
    def at_most(cards: list[int], room: int) -> list[int]:
        """Return at most `room` of the cards, chosen at random.

        The seed here need not be secret, as the game shuffles them again with its secret seed.
        """
        return seeded_random(str(latest)).sample(cards, room) if len(cards) > room else cards

    new = [card for card, each in known.items() if each.heard == NEW][-most:]
    unknown = [card for card in range(len(texts)) if card not in known]
    imported = at_most([card for card in unknown if texts[card] not in shipped], most - len(new))
    room = most - len(new) - len(imported)
    unheard = at_most([card for card in unknown if texts[card] in shipped], room)
    heard = sorted((each.heard, card) for card, each in known.items() if each.heard != NEW)
    oldest = tuple(card for _heard, card in heard[: room - len(unheard)])
    return Freshest(tuple(new), tuple(unheard), oldest, tuple(imported))
