"""`Game`: the rules of a game, as a table calls them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.decks.model import Deck
from bot.games.text_cards import Heard, Quote, WinningPlay
from bot.games.types import DailyDeal, Level, Move, Outcome, Presence, Seat, StaleMoveError, Status

O = TypeVar("O")  # noqa: E741
"""The type of a game's options."""
S = TypeVar("S")
"""The type of a game's state."""


@dataclass(frozen=True, slots=True)
class Struck(Generic[O, S]):
    """A game after a text has been struck from it."""

    options: O
    state: S | None
    rounds: tuple[int, ...]
    """The rounds whose results showed the text."""
    seats: tuple[int, ...] = ()
    """The text's authors, by their seats."""
    users: tuple[int, ...] = ()
    """The same by their ids, for a text that takes no seat to give."""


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
    always_asked: frozenset[str] = frozenset()
    """The proposals of its own that not even a moderator decides alone."""
    one_round: O | None = None
    """The options of the shortest game, with which a challenge and the daily hand are played."""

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

    def daily_deal(self, secret: str) -> DailyDeal:
        """Choose a deal for one seat, whose score is the steps that it takes. It may be slow."""
        raise NotImplementedError

    def reviewable(self, state: S) -> int | None:
        """The finished round that the only person in the game can have reviewed, if any."""
        return None

    def review(self, state: S, seat: int) -> Any:
        """The review of the round that `reviewable` names, for that seat alone. It may be slow."""
        raise NotImplementedError

    def deck_version(self, options: O) -> str | None:
        """The stored mix of decks that the game is dealt from, which is kept while it lasts."""
        return None

    def is_adult(self, options: O) -> bool:
        """Whether its cards may be shown only in an age-restricted channel."""
        return False

    def winning_plays(self, state: S) -> Sequence[WinningPlay]:
        """The plays that won the latest rounds, to be kept for `/scores best`."""
        return ()

    def options_after_deal(self, options: O) -> O:
        """The options less whatever only `start` needed."""
        return options

    def has_enough_cards(self, deck: Deck) -> bool:
        """Whether the smallest game can be dealt from a mix of decks."""
        return True

    def heard(self, before: S | None, after: S) -> Sequence[Heard]:
        """The cards that a change has shown the table, for the server to remember."""
        return ()

    def hide(self, state: S, prompts: Sequence[int], answers: Sequence[int]) -> S:
        """Take cards out of play, by their index in the mix."""
        return state

    def strikable(self, options: O, state: S | None) -> Iterable[Quote]:
        """What a moderator can strike, the newest first. `strike` takes their keys."""
        return ()

    def strike(self, options: O, state: S | None, key: str) -> Struck[O, S]:
        """Take the text of the `Quote` with this key out of the game."""
        raise StaleMoveError

    def take_back_writing(self, state: S, seat: int) -> S:
        """Drop what a struck author has typed and the table has not yet seen."""
        return state

    def has_typed_text(self, options: O, state: S) -> bool:
        """Whether its results show users' text, which can then be struck after the end too."""
        return False
