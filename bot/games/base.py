"""`Game`: the rules that every game has, as a table calls them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, Generic

from bot.games.decks import Decks
from bot.games.solitaire import Solitaire
from bot.games.typed_text import TypedText
from bot.games.types import (
    Level,
    Move,
    O,
    Outcome,
    Presence,
    S,
    Seat,
    StaleMoveError,
    Status,
)


class Game(ABC, Generic[O, S]):
    """The rules of one game. A subclass writes the abstract methods, and the rest have defaults.

    Options and states are frozen dataclasses, stored as JSON. Any method may raise
    `IllegalMoveError`, and nothing is then changed.
    """

    name: str
    """The game's slash command, and its key in the database."""
    seats: range
    options_type: type[O]
    state_type: type[S]

    joins_late: bool = False
    """Whether people may join, or come back, after the deal. If so, override `reseat`."""
    unpausable: frozenset[str] = frozenset()
    """The verbs that work during a pause too."""
    tip_verbs: frozenset[str] = frozenset()
    """The verbs whose first use is noted, so that a layout can show a tip until then."""
    ending_proposals: frozenset[str] = frozenset()
    """The proposals of its own that end it soon, with a rated result.

    Not even a moderator decides one alone. With too few players to go on, it ends the game at once.
    """
    fills_to: int = 0
    """The size to which computers fill a table that has too few people. With 0, none do."""
    one_round: O | None = None
    """The options of a game of one round, if two people can play one. A challenge uses them."""

    # The optional parts. A game that has no use for one leaves it as None.
    decks: Decks[O, S] | None = None
    typed_text: TypedText[O, S] | None = None
    solitaire: Solitaire[O, S] | None = None

    @property
    def fewest_people(self) -> int:
        """How many of the seats must be people's. With 1, the game can be played in a DM."""
        return self.seats[0]

    @abstractmethod
    def start(self, options: O, seats: Sequence[Seat], seed: str) -> S:
        """Deal."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: Move) -> S:
        """Make a move. One that no longer fits the state raises `StaleMoveError`."""

    @abstractmethod
    def timeout(self, state: S) -> S:
        """Go on without whoever is awaited."""

    @abstractmethod
    def finish(self, state: S) -> S:
        """End the game now, so that the leader wins."""

    @abstractmethod
    def status(self, state: S) -> Status:
        """Which round it is, and who is awaited."""

    @abstractmethod
    def totals(self, state: S) -> tuple[int, ...]:
        """Each seat's points."""

    @abstractmethod
    def public(self, state: S) -> Any:
        """The view that everyone may see."""

    @abstractmethod
    def private(self, state: S, seat: int) -> Any:
        """The view that one seat may see."""

    def outcome(self, state: S) -> Outcome | None:
        """The result, once somebody has won. With None at the end, the most points win."""
        return None

    def proceed(self, state: S) -> S | None:
        """Take one step that waits for no person, such as a computer's move, if there is one."""
        return None

    def go_on(self, state: S) -> S:
        """End a wait before its deadline: by its `goes_on_in`, or because the host says so."""
        return self.timeout(state)

    def cheer(self, state: S, user_id: int, seat: int | None, move: Move) -> S:
        """Make a move that needs no seat and scores nothing, such as a spectator's reaction."""
        raise StaleMoveError

    def audience(self, state: S) -> Collection[int]:
        """The users whose cheers the state holds."""
        return ()

    def reseat(self, state: S, presences: Sequence[Presence]) -> S:
        """Note who is here, away or gone. Newcomers are at the end."""
        return state

    def disqualify(self, state: S, seat: int) -> S:
        """Note that a seat's player is kicked. A game that a leaver can win must override it."""
        return state

    def check(self, options: O, seats: int) -> None:
        """Refuse a lobby that could not be dealt with this many seats."""

    def terms(self, options: O, state: S | None) -> str | None:
        """What players are asked to agree to, if anything. A latecomer has to."""
        return None

    def enact(self, state: S, proposal: str) -> S:
        """Carry out a proposal of the game's own, which the table has agreed to."""
        raise StaleMoveError

    def level(self, options: O) -> Level | None:
        """How well the computers play, if they can play more than one way."""
        return None
