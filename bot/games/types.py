"""The types and helpers that all games share: seats, moves, waits and results."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeVar

T = TypeVar("T")
O = TypeVar("O")  # noqa: E741
"""The type of a game's options."""
S = TypeVar("S")
"""The type of a game's state."""

CROWD = 8
"""The most players that a game can have before it counts as large.

A large game's lobby suggests a shorter length, its reading aloud is faster, and a newcomer may take
an absent player's seat when it is full.
"""
RESULTS_KEPT = 3
"""How many finished rounds' results a game's state keeps, in case posting them is delayed."""


class Presence(StrEnum):
    """The status of a seat's player.

    A player who is `AWAY` has missed deadlines, and is not waited for. One who is `GONE` has left.
    """

    HERE = "here"
    AWAY = "away"
    GONE = "gone"
    COMPUTER = "computer"


class Level(StrEnum):
    """How well a computer plays."""

    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


class TermsAnswer(StrEnum):
    """A player's answer when asked to agree to `Game.terms`, such as an optional rule."""

    YES = "yes"
    NO = "no"
    UNSURE = "unsure"


@dataclass(frozen=True, slots=True)
class Seat:
    """One player's place in a game. Elsewhere, a `seat: int` is an index into the seats."""

    user_id: int | None
    """The Discord user's id, or None for a computer player."""
    name: str
    presence: Presence = Presence.HERE
    answer: TermsAnswer | None = None


class Move(NamedTuple):
    """A player's action in a game.

    The arguments identify cards rather than positions, so a double click is harmless.
    """

    verb: str
    args: tuple[int, ...] = ()
    text: str = ""
    """What the player typed, if the move came from a form."""


class Ballot(StrEnum):
    """The verbs of the moves made by reacting to the *ballot*, the message that players vote on.

    The arguments are *letters*: indexes of the choices on the ballot, where 0 is A.
    """

    REACT = "react"  # a letter
    UNREACT = "unreact"  # a letter
    RECOUNT = "recount"  # every letter on which the seat has a reaction
    KEEP = "keep"  # the seat's letters on a reposted ballot, which count without reactions


class IllegalMoveError(Exception):
    """The rules forbid the move. `reason` is a member of the game's `Reason` enum."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class StaleMoveError(Exception):
    """The move no longer applies, because the game has changed since its button was shown."""


class WaitKind(StrEnum):
    """The kind of action that a game is waiting for, which determines the time limit."""

    TURN = "turn"
    THINK = "think"
    BRIEF = "brief"


@dataclass(frozen=True, slots=True)
class Wait:
    """A period in which a game waits for some seats to move.

    The deadline restarts whenever `key` changes.
    """

    key: str
    seats: tuple[int, ...]
    kind: WaitKind
    can_pause: bool = True
    """True if the game pauses during this wait when too few players are present.

    If False, the wait runs to its end however many have left.
    """
    can_skip: bool = False
    """True if the host may end this wait early, and continue without the awaited players."""
    on_board: bool = False
    """True if players make this move, such as a vote, on the round's public message.

    They then need no private view for it.
    """
    urgent: bool = False
    """True if the awaited players are reminded immediately, even at the live (fast) pace."""
    extra_seconds: int = 0
    """Seconds added to the usual time limit for this kind of wait, at the live (fast) pace."""
    goes_on_in: int | None = None
    """The seconds after which `Game.go_on` ends this wait automatically, if set.

    At the relaxed (slow) pace this applies only when no seat is awaited.
    """


@dataclass(frozen=True, slots=True)
class Status:
    """A game's current round, the seats that it waits for, and which buttons are still valid."""

    round: int
    """The number of the round or hand, from 1. Each round has its own board and private views."""
    step: int
    """A number included in button ids. The game changes it to make older buttons stop working."""
    wait: Wait | None
    """The current wait for players' moves, or None when the game is over."""

    @property
    def wait_key(self) -> str | None:
        return self.wait.key if self.wait else None


@dataclass(frozen=True, slots=True)
class Standing:
    """One seat's final result in a game."""

    won: bool
    total_points: int
    stats: dict[str, int] = field(default_factory=dict)
    rated: bool = True
    """True if the player took part in enough of the game for it to affect their rating."""
    forfeited: bool = False
    """True if the seat is ranked last regardless of its points, as when its player has left."""


@dataclass(frozen=True, slots=True)
class Outcome:
    params: dict[str, int | bool | str | None]
    """The options that the game was played with, for the history and the exports."""
    standings: tuple[Standing, ...]
    length: int
    """How many rounds were played."""
    rated: bool
    """True if the game's options allow it to change ratings: no hints, and not too short a game."""
    long_enough: bool = True
    """True if enough was played for the game to change ratings even though it was cut short.

    It is ignored if the game reached its end. `rated` must be True in either case.
    """


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return a copy of the tuple with the item at `index` replaced."""
    return (*items[:index], item, *items[index + 1 :])


def leaders(scores: Mapping[int, int]) -> tuple[int, ...]:
    """Return the keys that have the highest score."""
    best = max(scores.values(), default=0)
    return tuple(key for key, score in scores.items() if score == best)


def after(first: T, circle: Iterable[T]) -> list[T]:
    """Return the items in turn order, starting after `first` and ending with `first`."""
    items = list(circle)
    start = items.index(first) + 1
    return items[start:] + items[:start]
