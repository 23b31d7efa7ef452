"""`Decks`: the part of a game that is dealt from a server's decks of prompts and answers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple

from bot.decks.model import Deck
from bot.games.types import O, S


class WinningPlay(NamedTuple):
    round: int
    seat: int
    prompt: str | None
    answers: tuple[str, ...]
    laughs: int = 0
    written: tuple[str, ...] = ()
    """Those of the answers that the player wrote."""


class Heard(NamedTuple):
    """A card of the deck that has been dealt, or shown to the whole table."""

    text: str
    credit: float | None = None
    """In a round's result: how much better than the average play it did, where a win is 1."""


class Decks(ABC, Generic[O, S]):
    """Says which cards a game uses and has shown. A *mix* is the chosen decks put together."""

    @abstractmethod
    def version(self, options: O) -> str:
        """The version of the mix that the game is dealt from. It is stored while the game lasts."""

    @abstractmethod
    def is_adult(self, options: O) -> bool:
        """Whether the game's cards may be shown only in an age-restricted channel."""

    @abstractmethod
    def has_enough_cards(self, deck: Deck) -> bool:
        """Whether the smallest game can be dealt from a mix."""

    @abstractmethod
    def options_after_deal(self, options: O) -> O:
        """The options without what only the deal needed to know about the mix."""

    @abstractmethod
    def heard(self, before: S | None, after: S) -> Sequence[Heard]:
        """The cards that a change has dealt or shown, for the server to remember."""

    @abstractmethod
    def winning_plays(self, state: S) -> Sequence[WinningPlay]:
        """The plays that won the latest rounds, to be kept for `/scores best`."""

    @abstractmethod
    def hide(
        self, state: S, prompts: Sequence[int], answers: Sequence[int]
    ) -> tuple[S, tuple[int, ...]]:
        """Take cards out of play, by their index in the mix. Sentences with them are struck first.

        Returns the state, and the rounds whose results showed any of the cards in another way.
        """
