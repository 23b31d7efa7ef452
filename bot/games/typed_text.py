"""`TypedText`: the part of a game that shows what players type, which a moderator can strike."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from bot.games.types import Move, O, S

PENALTY_KEY = "penalty-"
"""How the key of a penalty's `Quote` begins."""


class Quote(NamedTuple):
    """A sentence, a poem or a penalty. Only a penalty, which is signed, says whose it is."""

    answers: tuple[str, ...]
    prompt: str | None = None
    round: int = 0
    letter: int | None = None
    """Its place in the reading, if that is still going on."""
    typed: tuple[str, ...] = ()
    """Those of the answers that somebody typed. The others were dealt."""
    is_penalty: bool = False
    proposer: int | None = None
    """The user who proposed the penalty."""

    @property
    def key(self) -> str:
        """What a button calls it. It follows from the text alone, and so gives nothing away."""
        digest = hashlib.blake2s(repr(self.answers).encode(), digest_size=6).hexdigest()
        return PENALTY_KEY * self.is_penalty + digest


@dataclass(frozen=True, slots=True)
class Struck(Generic[O, S]):
    """A game after a text has been struck from it."""

    options: O
    state: S | None
    rounds: tuple[int, ...]
    """The rounds whose results showed the text."""


class TypedText(ABC, Generic[O, S]):
    """Lists the texts that a table has been shown, and takes one out. A lobby has no state."""

    option_fields: tuple[str, ...] = ()
    """The field of the options that holds a penalty, and then any that go with it."""
    sending_verbs: frozenset[str] = frozenset()
    """The moves that hand a seat's `draft` in, to be shown to the table."""

    @abstractmethod
    def strikable(self, options: O, state: S | None) -> Iterable[Quote]:
        """What a moderator can strike, the newest first. `strike` takes their keys."""

    @abstractmethod
    def strike(self, options: O, state: S | None, key: str) -> Struck[O, S]:
        """Take the text of the `Quote` with this key out of the game."""

    @abstractmethod
    def authors(self, state: S, quote: Quote) -> Iterable[int]:
        """The seats that played this sentence, or wrote the same cards for another prompt."""

    @abstractmethod
    def draft(self, state: S, seat: int) -> Quote | None:
        """What a seat has put together and the table has not yet seen, if anything."""

    @abstractmethod
    def sending_move(self, state: S, seat: int) -> Move | None:
        """The move that hands in a seat's draft, if the draft is complete and not yet handed in."""

    @abstractmethod
    def unread_writing(self, state: S, seat: int) -> tuple[str, ...]:
        """All that a seat has typed and the table has not seen, in its draft or kept for later."""

    @abstractmethod
    def take_back_writing(self, state: S, seat: int) -> S:
        """Drop a seat's `unread_writing`, in a way that the table cannot notice."""

    @abstractmethod
    def is_in_results(self, options: O, state: S) -> bool:
        """Whether the game's results show typed text, which can then be struck after the end."""
