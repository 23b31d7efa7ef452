"""What a game gives the host."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Protocol, TypeVar

from bot.games.types import Level, Move, Outcome, Presence, Status

OptionsT = TypeVar("OptionsT")
StateT = TypeVar("StateT")


class TermsAnswer(StrEnum):
    YES = "yes"
    NO = "no"
    UNSURE = "unsure"


@dataclass(frozen=True, slots=True)
class Seat:
    user_id: int | None
    """None for a computer player."""
    name: str
    presence: Presence = Presence.HERE
    answer: TermsAnswer | None = None
    """To the game's `terms`."""


class WinningPlay(NamedTuple):
    round: int
    seat: int
    prompt: str | None
    answers: tuple[str, ...]


class Game(Protocol[OptionsT, StateT]):
    """Options and states are frozen dataclasses, which the host stores as JSON.

    Any method may raise `IllegalMoveError`, and nothing is then changed.
    """

    name: str
    seats: range
    fewest_people: int
    options_type: type[OptionsT]
    state_type: type[StateT]
    unpausable: frozenset[str]
    """The verbs that work during a pause too."""
    tip_verbs: frozenset[str]
    """The verbs whose first use is noted, so that a layout can explain until then."""

    def terms(self, options: OptionsT, state: StateT | None) -> str | None:
        """What players are asked to agree to, if anything. A latecomer has to."""

    def level(self, options: OptionsT) -> Level | None:
        """How well the computers play, if they can play more than one way."""

    def is_adult(self, options: OptionsT) -> bool:
        """Whether its cards may be shown only in an age-restricted channel."""

    def check(self, options: OptionsT, seats: int) -> None:
        """Refuse a lobby that could not be dealt with this many seats."""

    def start(self, options: OptionsT, seats: Sequence[Seat], seed: str) -> StateT: ...

    def apply(self, state: StateT, seat: int, move: Move) -> StateT: ...

    def reseat(self, state: StateT, presences: Sequence[Presence]) -> StateT:
        """Note who is at the table now. Newcomers are at the end."""

    def proceed(self, state: StateT) -> StateT | None:
        """Take one step that waits for no person, such as a computer's move, if there is one."""

    def timeout(self, state: StateT) -> StateT:
        """Go on without whoever is awaited."""

    def finish(self, state: StateT) -> StateT:
        """End the game now, so that the leader wins."""

    def enact(self, state: StateT, proposal: str) -> StateT:
        """Do something of the game's own that the table has agreed on."""

    def status(self, state: StateT) -> Status: ...

    def totals(self, state: StateT) -> tuple[int, ...]: ...

    def outcome(self, state: StateT) -> Outcome | None:
        """The result, once somebody has won."""

    def winning_plays(self, state: StateT) -> Sequence[WinningPlay]:
        """The latest of those that are worth keeping."""

    def public(self, state: StateT) -> Any: ...

    def private(self, state: StateT, seat: int) -> Any: ...

    def rematch(self, options: OptionsT, state: StateT) -> OptionsT:
        """The options that a rematch starts from."""
