"""`Game`: the interface that every game implements, and through which a table runs the game."""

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
    """The rules of one game. A subclass implements the abstract methods. The others have defaults.

    Options and states are frozen dataclasses, stored as JSON, so a method that changes the game
    returns a new state. Any method may raise `IllegalMoveError`, and nothing is then changed.
    """

    name: str
    """The game's slash command, and its key in the database."""
    seats: range
    """The numbers of players that the game allows, counting computers."""
    options_type: type[O]
    state_type: type[S]

    joins_late: bool = False
    """True if people may join or rejoin after the deal. Such a game must override `reseat`."""
    unpausable: frozenset[str] = frozenset()
    """The verbs of the moves that are allowed even while the game is paused."""
    ending_proposals: frozenset[str] = frozenset()
    """The game's own proposals that end it early with a rated result, such as "last round".

    The players must agree: not even a moderator can decide such a proposal alone. If too few
    players are left to continue, an agreed proposal ends the game at once.
    """
    fills_to: int = 0
    """If too few people join, computers are added until the table has this many seats. 0: never."""
    one_round: O | None = None
    """The options for a two-person game of one round, as used by challenges.

    None if unsupported.
    """

    # The optional parts. A game leaves those that it does not implement as None.
    decks: Decks[O, S] | None = None
    typed_text: TypedText[O, S] | None = None
    solitaire: Solitaire[O, S] | None = None

    @property
    def fewest_people(self) -> int:
        """The minimum number of human players. If it is 1, the game can be played in a DM."""
        return self.seats[0]

    @abstractmethod
    def start(self, options: O, seats: Sequence[Seat], seed: str) -> S:
        """Deal the cards, and return the first state. All randomness must come from `seed`."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: Move) -> S:
        """Return the state after a seat's move. Raise `StaleMoveError` if the move is outdated."""

    @abstractmethod
    def timeout(self, state: S) -> S:
        """Continue the game without the awaited players, because their deadline has passed."""

    @abstractmethod
    def finish(self, state: S) -> S:
        """End the game now, so that the leader wins."""

    @abstractmethod
    def status(self, state: S) -> Status:
        """Return the current round and step, and which seats the game is waiting for."""

    @abstractmethod
    def totals(self, state: S) -> tuple[int, ...]:
        """Return each seat's points."""

    @abstractmethod
    def public(self, state: S) -> Any:
        """Return the part of the state that everyone may see."""

    @abstractmethod
    def private(self, state: S, seat: int) -> Any:
        """Return the part of the state that the player in `seat` may see."""

    def outcome(self, state: S) -> Outcome | None:
        """Return the game's result, or None if nobody has won.

        If this still returns None when the game is over, the seats with the most points win.
        """
        return None

    def proceed(self, state: S) -> S | None:
        """Return the state after one automatic change, such as a computer's move.

        Return None if no such change is due, as the default always does.
        """
        return None

    def go_on(self, state: S) -> S:
        """Continue the game without the awaited players, before the deadline.

        The default is `timeout`.

        Called when `Wait.goes_on_in` seconds have passed, or when the host chooses to stop waiting.
        """
        return self.timeout(state)

    def cheer(self, state: S, user_id: int, seat: int | None, move: Move) -> S:
        """Return the state after a *cheer*: a move that needs no seat and gives no points.

        An example is marking an answer as funny. `seat` is None for a spectator. The default raises
        `StaleMoveError`.
        """
        raise StaleMoveError

    def audience(self, state: S) -> Collection[int]:
        """Return the ids of the users whose cheers the state records. The default returns none.

        A cheer is a move that needs no seat and gives no points, such as marking an answer as
        funny.
        """
        return ()

    def reseat(self, state: S, presences: Sequence[Presence]) -> S:
        """Return the state updated with whether each seat is here, away, gone or a computer.

        Extra entries at the end of `presences` are players who just joined. The default changes
        nothing.
        """
        return state

    def disqualify(self, state: S, seat: int) -> S:
        """Return the state after a seat's player was kicked, and so can no longer win.

        The default changes nothing. A game must override it if a player who has left can still win.
        """
        return state

    def check(self, options: O, seats: int) -> None:
        """Raise `IllegalMoveError` if a game with these options and this many seats cannot be
        dealt.

        The default never raises.
        """

    def terms(self, options: O, state: S | None) -> str | None:
        """Return the terms that players are asked to agree to, or None if there are none.

        An example is an optional rule under which a round's winner may have to do a
        task. A person who joins after the deal must agree.
        """
        return None

    def enact(self, state: S, proposal: str) -> S:
        """Return the state after a game-specific proposal that players agreed to, such as "last
        round".

        The default raises `StaleMoveError`, for games that have no proposals of their own.
        """
        raise StaleMoveError

    def level(self, options: O) -> Level | None:
        """Return the computers' skill level, or None if the game has no levels."""
        return None
