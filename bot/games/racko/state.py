"""The state of a match of Rack-O, secrets included."""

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
    """One deal. The top of a pile is its last card."""

    number: int
    racks: tuple[Rack, ...]
    draw_pile: tuple[int, ...]
    discards: tuple[int, ...]
    turn: int
    held: Held | None = None
    """The card in hand. If taken, it is still on `discards`. If drawn, it has left its pile."""
    log: tuple[Turn, ...] = ()
    memory: Memory = field(default_factory=Memory)
    hint: Hint | None = None
    """The hint that the player on turn has asked for, until their next move."""
    transcript: Transcript | None = None
    """The hand's choices so far, kept for a review when only one person plays."""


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
    """That of the last hand in `history`."""
