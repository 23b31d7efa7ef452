"""Cards and decks. White cards are prompts and black cards are answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.randomness import seeded_random

BLANK = "___"
CUSTOM_EMOJI = re.compile(r"<a?(:\w{2,32}:)\d{1,20}>", re.ASCII)
"""Matches Discord's code for a custom emoji, `<:name:id>`. Group 1 is `:name:`."""
MOST_PICKS = 3
MOST_BYTES = 8 * 2**20
MOST_CARDS = 50_000
SYMBOL_ODDS = 20
"""In a deck that is given random special-rule symbols, one prompt in this many gets each symbol."""


class DeckError(Exception):
    """A deck or a card cannot be read. The message names the cause and the fix."""


class Symbol(StrEnum):
    """A mark on a prompt that gives its round a special rule, if the game's "pro" option is on."""

    DOUBLE = "double"
    SWAP = "swap"
    PENALTY = "penalty"


def symbol_by_lot(seed: str, prompt: int) -> Symbol | None:
    """Return a seeded random special-rule symbol, or usually None, for the prompt at index
    `prompt`.

    It is for decks that have no symbols of their own.
    """
    return dict(enumerate(Symbol)).get(seeded_random(seed, "symbol", prompt).randrange(SYMBOL_ODDS))


@dataclass(frozen=True, slots=True)
class Prompt:
    """A card that players answer. `pick` is how many answer cards it takes."""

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
    """A note about text in a deck file that was dropped, or that may have been misread."""

    where: str
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Reading:
    """The result of reading a deck file: the deck, and the warnings to show before it is stored."""

    deck: Deck
    dropped: tuple[Remark, ...]
    doubts: tuple[Remark, ...] = ()
    """Warnings about cards that were kept, but may have been misread."""
    lowered: tuple[str, ...] = ()
    """The answer cards whose first letter the import put in lower case, to fit mid-sentence."""
    notes: tuple[Remark, ...] = ()
    """Warnings about a whole file: what had to be guessed, and signs that it was misread."""
