"""`Drawing`: the interface of everything that can be drawn."""

from typing import Protocol


class Drawing(Protocol):
    """A picture to draw, as a frozen value. Equal ones have equal reprs and give the same bytes."""

    def legible(self) -> bool:
        """Whether the font can write its text. If not, the message is sent without it."""
        return True

    def draw(self) -> bytes:
        """The picture as a PNG. Safe to call from several threads."""
