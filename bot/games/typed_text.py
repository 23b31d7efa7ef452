"""`TypedText`: the part of a game that shows what players type, which a moderator can strike."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from bot.games.types import O, S

PENALTY_KEY = "penalty-"
"""How the key of a penalty's `Quote` begins."""


class Quote(NamedTuple):
    """A sentence, a poem or a penalty that the table has been shown. It names no author."""

    answers: tuple[str, ...]
    prompt: str | None = None
    round: int = 0
    letter: int | None = None
    """Its place in the reading, if that is still going on."""
    is_penalty: bool = False
    option_fields: tuple[str, ...] = ()
    """If the text is an option of the game: its field, and any others that go with it."""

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
    seats: tuple[int, ...] = ()
    """The text's authors, by their seats."""
    users: tuple[int, ...] = ()
    """The same by their ids, for a text that takes no seat to give."""


class TypedText(ABC, Generic[O, S]):
    """Lists the texts that a table has been shown, and takes one out. A lobby has no state."""

    @abstractmethod
    def strikable(self, options: O, state: S | None) -> Iterable[Quote]:
        """What a moderator can strike, the newest first. `strike` takes their keys."""

    @abstractmethod
    def strike(self, options: O, state: S | None, key: str) -> Struck[O, S]:
        """Take the text of the `Quote` with this key out of the game."""

    @abstractmethod
    def take_back_writing(self, state: S, seat: int) -> S:
        """Drop what a struck author has typed and the table has not yet seen."""

    @abstractmethod
    def is_in_results(self, options: O, state: S) -> bool:
        """Whether the game's results show typed text, which can then be struck after the end."""
