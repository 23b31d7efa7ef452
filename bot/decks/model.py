"""Cards and decks. White cards are prompts and black cards are answers."""

from dataclasses import dataclass
from enum import StrEnum

BLANK = "___"
MOST_PICKS = 3
MOST_BYTES = 8 * 2**20
MOST_CARDS = 50_000


class DeckError(Exception):
    """A deck or a card cannot be read. The message names the cause and the fix."""


class Symbol(StrEnum):
    """The mark that a prompt may carry under the pro rules."""

    DOUBLE = "double"
    SWAP = "swap"
    PENALTY = "penalty"


@dataclass(frozen=True, slots=True)
class Prompt:
    text: str
    pick: int = 1
    symbol: Symbol | None = None


@dataclass(frozen=True, slots=True)
class Deck:
    prompts: tuple[Prompt, ...]
    answers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Dropped:
    """Something in a file that did not become a card."""

    where: str
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Reading:
    deck: Deck
    dropped: tuple[Dropped, ...]
