"""`Decks`: the optional interface for a game dealt from a server's prompt and answer decks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple

from bot.decks.model import Deck
from bot.games.types import O, S


class WinningPlay(NamedTuple):
    """The cards that won a round.

    `prompt` is None if the round had no prompt, and the cards were played as a poem.
    """

    round: int
    seat: int
    prompt: str | None
    answers: tuple[str, ...]
    laughs: int = 0
    written: tuple[str, ...] = ()
    """The answers that the player typed, as opposed to those dealt from the deck."""


class Heard(NamedTuple):
    """A deck card that was dealt or shown. The server remembers it, to deal other cards first."""

    text: str
    credit: float | None = None
    """The score of the sentence that this card was played in, minus the round's mean score.

    A win scores 1, and votes and 😂 reactions add to it. None if the card was only dealt or shown.
    """


class Decks(ABC, Generic[O, S]):
    """The interface through which shared code reads and removes a game's prompt and answer cards.

    A *mix* is the combination of decks chosen for one game.
    """

    @abstractmethod
    def version(self, options: O) -> str:
        """Return the version id of the game's combined decks, which are stored until it ends."""

    @abstractmethod
    def is_adult(self, options: O) -> bool:
        """True if the game includes adult cards, and so needs an age-restricted channel."""

    @abstractmethod
    def has_enough_cards(self, deck: Deck) -> bool:
        """True if `deck` has enough cards for a game with the minimum number of players."""

    @abstractmethod
    def options_after_deal(self, options: O) -> O:
        """Return the options without the deck data that was needed only for dealing."""

    @abstractmethod
    def heard(self, before: S | None, after: S) -> Sequence[Heard]:
        """Return the cards dealt or shown between two states, for the server to remember.

        `before` is None at the deal.
        """

    @abstractmethod
    def winning_plays(self, state: S) -> Sequence[WinningPlay]:
        """Return the plays that won the latest rounds, to be stored for `/scores best`."""

    @abstractmethod
    def hide(
        self, state: S, prompts: Sequence[int], answers: Sequence[int]
    ) -> tuple[S, tuple[int, ...]]:
        """Remove cards, given by their index in the combined decks, from a game in progress.

        The caller has already removed the played sentences that contain them. Returns the new
        state, and the numbers of the rounds whose results must be edited because they listed the
        cards outside a sentence, such as among a player's discards.
        """
