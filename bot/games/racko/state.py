"""The full state of a Rack-O match, including the hidden cards."""

from dataclasses import dataclass, field

from bot.games.racko.types import HandResult, Held, Hint, Memory, Options, Rack, Transcript, Turn
from bot.games.types import Presence


@dataclass(frozen=True, slots=True)
class Player:
    presence: Presence
    total_points: int = 0
    hands_won: int = 0
    best_consecutive_run: int = 0


@dataclass(frozen=True, slots=True)
class Hand:
    """The state of one hand (round) of a match. The last card of each pile is its top card."""

    number: int
    racks: tuple[Rack, ...]
    draw_pile: tuple[int, ...]
    discards: tuple[int, ...]
    turn: int
    held: Held | None = None
    """The card that the current player has picked up, if any.

    A card taken from `discards` is still listed there. A drawn card is no longer in `draw_pile`.
    """
    log: tuple[Turn, ...] = ()
    memory: Memory = field(default_factory=Memory)
    hint: Hint | None = None
    """The hint that the current player has asked for. It is cleared when their turn ends."""
    transcript: Transcript | None = None
    """The choices made so far in this hand, for a review. None unless exactly one person plays."""


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    seed: str
    players: tuple[Player, ...]
    hand: Hand
    step: int = 0
    history: tuple[HandResult, ...] = ()
    winners: tuple[int, ...] | None = None
    """The winning seats, or None until the match is over."""
    last_transcript: Transcript | None = None
    """The record of each turn in the last finished hand, from which a review replays it.

    It is kept only in a game with one person.
    """
