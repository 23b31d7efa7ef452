"""Rack-O's constants, options, moves and records. `views` decides who sees which."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.games.types import Level

SLOTS = 10  # R2
SEATS = range(2, 5)
DEFAULT_TARGET = 500  # R8
PASSED_OVER_KEPT = 12
CHOICES_KEPT = 200
"""How many of a hand's first turns are kept for a review."""

NO_CARD = 0
"""In a move: stands for the card in hand, when there is none."""

Rack = tuple[int, ...]
"""Ten cards, slot 1 first."""


def highest_card(seats: int) -> int:
    """R1. Solitaire, which has one seat, uses the cards of two."""
    return 20 + 10 * max(seats, SEATS[0])


@dataclass(frozen=True, slots=True)
class Options:
    points_target: int = DEFAULT_TARGET
    bonus_racko: bool = False
    hands_played: int | None = None
    level: Level = Level.NORMAL
    """How well the computer players play."""
    hints: bool = False


ONE_HAND = Options(hands_played=1)


class Verb(StrEnum):
    DRAW = "draw"
    TAKE = "take"
    CANCEL = "cancel"
    SWAP = "swap"  # the card in hand, then the card that it replaces
    DISCARD = "discard"  # the card in hand


class Reason(StrEnum):
    NOT_YOUR_TURN = "not_your_turn"
    NO_CARD_HELD = "no_card_held"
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
    stand_in: bool = False
    """Whether a computer played it for someone who had left."""


class Choice(NamedTuple):
    """What a player decided in a turn: the pile, and the slot, or None to discard."""

    drawn: bool
    slot: int | None


@dataclass(frozen=True, slots=True)
class Transcript:
    """What it takes, besides the secret seed, to play a hand again."""

    first_step: int
    choices: tuple[Choice, ...] = ()


class Why(StrEnum):
    """The reason for a move. Beside each is what a hint's `before` and `after` count."""

    WINS = "wins"
    CLOSER = "closer"  # the fewest swaps that could finish the rack
    RUN = "run"  # the longest run that a finished rack could hold
    MORE_HELP = "more_help"  # the unseen cards that would bring the rack a swap closer
    IN_ORDER = "in_order"  # the cards that ascend from slot 1
    NEARER = "nearer"  # `after` is the middle of the slot's tenth of the numbers
    NO_HELP = "no_help"
    WORTH_A_DRAW = "worth_a_draw"  # `after` of the `before` unseen cards would help


@dataclass(frozen=True, slots=True)
class Hint:
    """A move to make, and why."""

    verb: Verb
    card: int
    """The card in hand, or else the top discard."""
    out: int | None
    """The card that it should replace."""
    why: Why | None
    """None if no simple count supports the move."""
    before: int = 0
    after: int = 0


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
    stand_ins: tuple[int, ...] = ()
    """The seats that a computer finished for someone who had left."""
