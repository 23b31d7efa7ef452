"""`Solitaire`: the optional interface for playing a round alone, and reviewing it afterwards."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple

from bot.games.types import O, S


class Deal(NamedTuple):
    """A deal for a one-player round, identified by the seed that shuffles its cards."""

    seed: str
    par: int
    """The number of turns that the strongest computer needs to finish this deal."""


class Solitaire(ABC, Generic[O, S]):
    """A game's one-player round, scored by the number of turns taken. The daily hand uses it."""

    options: O
    """The game's options for a one-player round."""

    @abstractmethod
    def choose_deal(self, secret: str) -> Deal:
        """Derive a deal of suitable difficulty from `secret`. This may be slow."""

    @abstractmethod
    def reviewable(self, state: S) -> int | None:
        """Return the number of the finished round that can be reviewed, or None.

        Only a game with a single human player can be reviewed.
        """

    @abstractmethod
    def review(self, state: S, seat: int) -> Any:
        """Compare a seat's moves with a computer's, in the round whose number `reviewable` returns.

        Each game defines the type of the result, which only that seat's player may see. This may be
        slow.
        """
