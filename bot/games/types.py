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
"""A table of more than this many is a crowd, for which a game is made shorter and brisker."""
RESULTS_KEPT = 3
"""How many finished rounds a state remembers, so that a late board can still show them."""


class Presence(StrEnum):
    """Who is in a seat. Someone who is away has missed deadlines, and is not waited for."""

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
    """A player's answer to the game's `terms`."""

    YES = "yes"
    NO = "no"
    UNSURE = "unsure"


@dataclass(frozen=True, slots=True)
class Seat:
    user_id: int | None
    """The Discord user, or None for a computer player."""
    name: str
    presence: Presence = Presence.HERE
    answer: TermsAnswer | None = None


class Move(NamedTuple):
    """What a seat does. It names cards, not positions, so making it twice is harmless."""

    verb: str
    args: tuple[int, ...] = ()
    text: str = ""
    """What the player typed, if the move came from a form."""


class Ballot(StrEnum):
    """The moves that reactions make. A *letter* is a place on the ballot, counted from 0."""

    REACT = "react"  # a letter
    UNREACT = "unreact"  # a letter
    RECOUNT = "recount"  # every letter on which the seat has a reaction
    KEEP = "keep"  # the seat's letters on a replaced ballot. Its votes stand without reactions


class IllegalMoveError(Exception):
    """The rules forbid the move. `reason` is a member of the game's `Reason`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class StaleMoveError(Exception):
    """The move was made on a view that the game has left behind."""


class WaitKind(StrEnum):
    """What is being waited for, which decides how long it may take."""

    TURN = "turn"
    THINK = "think"
    BRIEF = "brief"


@dataclass(frozen=True, slots=True)
class Wait:
    """Whom a game is waiting for. The clock starts afresh whenever `key` changes."""

    key: str
    seats: tuple[int, ...]
    kind: WaitKind
    can_pause: bool = True
    """Whether the game may pause here for lack of players."""
    can_skip: bool = False
    """Whether the host may stop waiting."""
    on_board: bool = False
    """Whether the move is made on the board, as a vote is, and so takes no private view."""
    urgent: bool = False
    """Whether, at the live pace, those who are awaited are called at once."""
    extra_seconds: int = 0
    """Time on top of what its kind gets at the live pace."""
    goes_on_in: int | None = None
    """The seconds until `Game.go_on` ends it. The relaxed pace still waits for anyone awaited."""


@dataclass(frozen=True, slots=True)
class Status:
    """Where a game stands."""

    round: int
    """The round or hand, counted from 1. Each has its own board and private views."""
    step: int
    """A number that buttons carry. They are stale once it has changed."""
    wait: Wait | None
    """Who is awaited, or None when the game is over."""

    @property
    def wait_key(self) -> str | None:
        return self.wait.key if self.wait else None


@dataclass(frozen=True, slots=True)
class Standing:
    won: bool
    total_points: int
    stats: dict[str, int] = field(default_factory=dict)
    rated: bool = True
    """Whether the seat played enough of the game to be rated by it."""
    forfeited: bool = False
    """Whether the seat is placed last whatever its points."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of a game."""

    params: dict[str, int | bool | str | None]
    """The options that it was played with, for the history and the exports."""
    standings: tuple[Standing, ...]
    length: int
    """How many rounds were played."""
    rated: bool
    """Whether it was a fair test of skill, and set to be long enough for one."""
    long_enough: bool = True
    """Whether enough of it was played for it to be rated even if it was cut short."""


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])


def leaders(scores: Mapping[int, int]) -> tuple[int, ...]:
    """The keys that share the highest score."""
    best = max(scores.values(), default=0)
    return tuple(key for key, score in scores.items() if score == best)


def after(first: T, circle: Iterable[T]) -> list[T]:
    """The items in turn order: from the one after `first`, round to `first` itself."""
    items = list(circle)
    start = items.index(first) + 1
    return items[start:] + items[:start]
