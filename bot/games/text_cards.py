"""Types for games that are played with a server's decks and typed text."""

import hashlib
from typing import NamedTuple

PENALTY_KEY = "penalty-"
"""How the key of a penalty's `Quote` begins."""


class WinningPlay(NamedTuple):
    round: int
    seat: int
    prompt: str | None
    answers: tuple[str, ...]
    laughs: int = 0
    written: tuple[str, ...] = ()
    """Those of the answers that the player wrote."""


class Heard(NamedTuple):
    """A card of the deck that the whole table has been shown."""

    text: str
    credit: float | None = None
    """In a round's result: how much better than the average play it did, where a win is 1."""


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
