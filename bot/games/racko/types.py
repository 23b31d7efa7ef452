"""Rack-O's constants and small data types. `views.py` decides which of these a player sees."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.games.types import Level

SLOTS = 10  # R2
SEATS = range(2, 5)
DEFAULT_TARGET = 500  # R8
PASSED_OVER_KEPT = 12
CHOICES_KEPT = 200
"""The maximum number of turns, from the start of a hand, that are recorded for a review."""

NO_CARD = 0
"""The placeholder for the held card in a move's arguments when the player holds no card."""

Rack = tuple[int, ...]
"""Ten cards, slot 1 first."""


def highest_card(seats: int) -> int:
    """R1: return the highest card number in play. Solitaire uses the two-player deck."""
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
    """Why a move is refused."""

    NOT_YOUR_TURN = "not_your_turn"
    NO_CARD_HELD = "no_card_held"
    MUST_SWAP = "must_swap"


@dataclass(frozen=True, slots=True)
class Held:
    """The card that the current player has picked up. `drawn` is False if it is the top discard."""

    card: int
    drawn: bool


@dataclass(frozen=True, slots=True)
class Turn:
    """The public record of a turn. It omits a card that was drawn from the pile and kept."""

    seat: int
    taken: int | None
    slot: int | None
    discarded: int
    stand_in: bool = False
    """True if a computer played this turn for a player who had left."""


class Choice(NamedTuple):
    """A player's decisions in one turn: which pile they used, and the slot (None to discard)."""

    drawn: bool
    slot: int | None


@dataclass(frozen=True, slots=True)
class Transcript:
    """The record of a hand's choices. With the game's seed, it is enough to replay the hand."""

    first_step: int
    choices: tuple[Choice, ...] = ()


class Why(StrEnum):
    """The reason why a hint recommends its move.

    The comment beside a member says what `Hint.before` and `Hint.after` hold for that reason.
    """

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
    """A recommended move, and the reason for it."""

    verb: Verb
    card: int
    """The card that the hint is about: the held card, or the top discard if none is held."""
    out: int | None
    """The rack card that `card` should replace, or None if `card` should not be used."""
    why: Why | None
    """The reason for the move, or None if no simple reason was found."""
    before: int = 0
    after: int = 0


DEALT, DRAWN = 0, -1


@dataclass(frozen=True, slots=True)
class SeatHistory:
    """The public information about one seat's play in this hand, which the computers use."""

    placed: tuple[int, ...] = (DEALT,) * SLOTS
    """For each slot, the number of its card if that was taken from the discard pile.

    A card that opponents have not seen is `DEALT` if it is from the deal, or `DRAWN` if it is from
    the draw pile.
    """
    passed_over: tuple[int, ...] = ()
    """The last few cards that the seat discarded or left on the discard pile, oldest first."""
    swaps: int = 0
    idle: int = 0
    """How many turns in a row, up to now, the seat has ended without putting a card in its rack."""


@dataclass(frozen=True, slots=True)
class Memory:
    """The public information about this hand so far, which the computers use to count cards."""

    seats: tuple[SeatHistory, ...] = (SeatHistory(),) * max(SEATS)
    turns: int = 0
    reshuffled: tuple[int, ...] = ()
    """The discards that were last reshuffled into the draw pile, sorted. Empty until then."""


@dataclass(frozen=True, slots=True)
class HandResult:
    number: int
    winner: int
    racks: tuple[Rack, ...]
    points: tuple[int, ...]
    totals: tuple[int, ...]
    stand_ins: tuple[int, ...] = ()
    """The seats whose player had left, so that a computer finished the hand."""
