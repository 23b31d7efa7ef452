"""A match of Rack-O, secrets included."""

from dataclasses import dataclass, field

from bot.games.racko.types import HandResult, Held, Memory, Options, Rack, Turn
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
    """A taken card stays on `discards` until it is swapped in. A drawn one has left its pile."""
    log: tuple[Turn, ...] = ()
    memory: Memory = field(default_factory=Memory)


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    seed: str
    players: tuple[Player, ...]
    hand: Hand
    step: int = 0
    history: tuple[HandResult, ...] = ()
    winners: tuple[int, ...] | None = None
    """None until the match is over."""
