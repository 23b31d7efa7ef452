"""`TypedText`: the optional interface for a game that shows text typed by players.

It lets a moderator *strike* such a text, which deletes the text from the game.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from bot.games.types import Move, O, S

PENALTY_KEY = "penalty-"
"""The prefix of `Quote.key` for a penalty (a task that a round's winner has to do)."""


class Quote(NamedTuple):
    """A text that a moderator could remove: a sentence, a poem or a penalty (a winner's task).

    Sentences and poems do not name their author here. A penalty does, as its proposer is public.
    """

    answers: tuple[str, ...]
    prompt: str | None = None
    round: int = 0
    letter: int | None = None
    """The sentence's index in the current round's reading (0 is A). None after that round."""
    typed: tuple[str, ...] = ()
    """The answers that a player typed. The other answers were dealt from the deck."""
    is_penalty: bool = False
    proposer: int | None = None
    """If the quote is a penalty (a task for a round's winner), the id of the user who typed it."""

    @property
    def key(self) -> str:
        """The quote's id in buttons. It is a hash of the text, so it does not reveal the author."""
        digest = hashlib.blake2s(repr(self.answers).encode(), digest_size=6).hexdigest()
        return PENALTY_KEY + digest if self.is_penalty else digest


@dataclass(frozen=True, slots=True)
class Struck(Generic[O, S]):
    """A game's options and state after a moderator has removed a text from it."""

    options: O
    state: S | None
    rounds: tuple[int, ...]
    """The numbers of the rounds whose results showed the text."""


class TypedText(ABC, Generic[O, S]):
    """Lists the texts that a game has shown, and removes them for a moderator.

    A `state` of None means that the game is still in its lobby.
    """

    option_fields: tuple[str, ...] = ()
    """The options to clear when a moderator removes a penalty (a typed task for a round's winner).

    The first name is the option that holds its text. The others hold related data, such as who
    proposed it.
    """
    sending_verbs: frozenset[str] = frozenset()
    """The verbs of the moves that submit a seat's `draft`, to be shown to the other players."""

    @abstractmethod
    def strikable(self, options: O, state: S | None) -> Iterable[Quote]:
        """Return the texts that a moderator can remove, newest first. `strike` takes their keys."""

    @abstractmethod
    def strike(self, options: O, state: S | None, key: str) -> Struck[O, S]:
        """Remove the text of the `Quote` with this key from the game."""

    @abstractmethod
    def authors(self, state: S, quote: Quote) -> Iterable[int]:
        """Return the seats that played the quote's answers.

        If any answer was typed by a player, the prompt may differ. Otherwise it must match too.
        """

    @abstractmethod
    def draft(self, state: S, seat: int) -> Quote | None:
        """Return the sentence that a seat is composing and the others have not seen, or None."""

    @abstractmethod
    def submitting_move(self, state: S, seat: int) -> Move | None:
        """Return the move that submits the sentence that a seat is composing.

        None if the sentence is incomplete or already submitted.
        """

    @abstractmethod
    def unread_writing(self, state: S, seat: int) -> tuple[str, ...]:
        """Return the answers that a seat's player has typed and the other players have not seen.

        They are those in the sentence being composed, and any handed back when the round's prompt
        was replaced.
        """

    @abstractmethod
    def take_back_writing(self, state: S, seat: int) -> S:
        """Delete the texts that a seat has typed and nobody has seen, in a way that nobody can
        notice.
        """

    @abstractmethod
    def is_in_results(self, options: O, state: S) -> bool:
        """True if the game has shown an answer that a player typed, or a result with a typed
        penalty.

        A moderator may then need to remove that text after the game has ended.
        """
