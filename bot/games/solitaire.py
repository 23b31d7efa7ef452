"""`Solitaire`: the part of a game that one person plays alone, and then has reviewed."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple

from bot.games.types import O, S


class Deal(NamedTuple):
    """A deal for one seat."""

    seed: str
    par: int
    """The turns that the strongest computer takes on it."""


class Solitaire(ABC, Generic[O, S]):
    """One round with one seat, scored by the steps that it takes. It gives the daily hand."""

    options: O
    """The options that the round is played with."""

    @abstractmethod
    def choose_deal(self, secret: str) -> Deal:
        """Choose a deal that is worth playing. It may be slow."""

    @abstractmethod
    def reviewable(self, state: S) -> int | None:
        """The finished round that the only person in a game can have reviewed, if any."""

    @abstractmethod
    def review(self, state: S, seat: int) -> Any:
        """The review of the round that `reviewable` names, for that seat alone. It may be slow."""
