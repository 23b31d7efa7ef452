"""Rack-O's constants, options, moves and public records. Nothing here is secret."""

from dataclasses import dataclass
from enum import StrEnum

from bot.games.types import Level

SLOTS = 10  # R2
SEATS = range(2, 5)
DEFAULT_TARGET = 500  # R8
PASSED_OVER_KEPT = 12

Rack = tuple[int, ...]
"""Ten cards, slot 1 first."""


def highest_card(seats: int) -> int:
    return 20 + 10 * seats  # R1


@dataclass(frozen=True, slots=True)
class Options:
    points_target: int = DEFAULT_TARGET
    bonus_racko: bool = False
    hands_played: int | None = None
    level: Level = Level.NORMAL
    """How well the computer players play."""
    hints: bool = False


class Verb(StrEnum):
    DRAW = "draw"
    TAKE = "take"
    CANCEL = "cancel"
    SWAP = "swap"  # the card in hand, then the card that it replaces
    DISCARD = "discard"  # the card in hand


class Reason(StrEnum):
    NOT_YOUR_TURN = "not_your_turn"
    MUST_SWAP = "must_swap"


@dataclass(frozen=True, slots=True)
class Held:
    """The card in the hand of the player whose turn it is."""

    card: int
    drawn: bool


@dataclass(frozen=True, slots=True)
class Turn:
    """What the table saw of a turn. A card drawn from the pile and kept is not part of it."""

    seat: int
    taken: int | None
    slot: int | None
    discarded: int


DEALT, DRAWN = 0, -1


@dataclass(frozen=True, slots=True)
class SeatHistory:
    """What anyone who watched a seat this hand could remember of it."""

    placed: tuple[int, ...] = (DEALT,) * SLOTS
    """Each slot's card if it came from the discard pile, and otherwise `DEALT` or `DRAWN`."""
    passed_over: tuple[int, ...] = ()
    """The latest cards that the seat left on the discard pile or put there."""
    swaps: int = 0
    idle: int = 0
    """How many turns the seat has had since its last swap."""


@dataclass(frozen=True, slots=True)
class Memory:
    """What anyone who watched the hand could remember of it."""

    seats: tuple[SeatHistory, ...] = (SeatHistory(),) * max(SEATS)
    turns: int = 0
    reshuffled: tuple[int, ...] = ()
    """The discards that last became the draw pile, in numerical order."""


@dataclass(frozen=True, slots=True)
class HandResult:
    number: int
    winner: int
    racks: tuple[Rack, ...]
    points: tuple[int, ...]
    totals: tuple[int, ...]
