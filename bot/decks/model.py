"""Cards and decks. White cards are prompts and black cards are answers."""

from dataclasses import dataclass
from enum import StrEnum

BLANK = "___"
MOST_PICKS = 3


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
