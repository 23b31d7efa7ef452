"""Cards and decks. White cards are prompts and black cards are answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.randomness import seeded_random

BLANK = "___"
CUSTOM_EMOJI = re.compile(r"<a?(:\w{2,32}:)\d{1,20}>", re.ASCII)
"""A server's own emoji, as a card holds it. The group is its `:name:`."""
MOST_PICKS = 3
MOST_BYTES = 8 * 2**20
MOST_CARDS = 50_000
SYMBOL_ODDS = 20
"""The odds of each symbol in `symbol_by_lot`: one prompt in this many."""


class DeckError(Exception):
    """A deck or a card cannot be read. The message names the cause and the fix."""


class Symbol(StrEnum):
    """The mark that a prompt may carry under the pro rules."""

    DOUBLE = "double"
    SWAP = "swap"
    PENALTY = "penalty"


def symbol_by_lot(seed: str, prompt: int) -> Symbol | None:
    """A symbol, or none, for a prompt of a deck that has no symbols of its own."""
    return dict(enumerate(Symbol)).get(seeded_random(seed, "symbol", prompt).randrange(SYMBOL_ODDS))


@dataclass(frozen=True, slots=True)
class Prompt:
    text: str
    pick: int = 1
    symbol: Symbol | None = None


def text_of(card: Prompt | str) -> str:
    return card if isinstance(card, str) else card.text


@dataclass(frozen=True, slots=True)
class Deck:
    prompts: tuple[Prompt, ...]
    answers: tuple[str, ...]

    @classmethod
    def of(cls, cards: Sequence[Prompt | str]) -> "Deck":
        prompts = tuple(card for card in cards if isinstance(card, Prompt))
        return cls(prompts, tuple(card for card in cards if isinstance(card, str)))

    @property
    def cards(self) -> tuple[Prompt | str, ...]:
        return (*self.prompts, *self.answers)


class Remark(NamedTuple):
    """Something in a file that was dropped, or that may have been misread."""

    where: str
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Reading:
    """What was read from a deck file."""

    deck: Deck
    dropped: tuple[Remark, ...]
    doubts: tuple[Remark, ...] = ()
    """The cards that were kept, but look wrong."""
    lowered: tuple[str, ...] = ()
    """The answers whose first letter was made small."""
    notes: tuple[Remark, ...] = ()
    """What was guessed about a whole file, and the signs that it was misread."""
