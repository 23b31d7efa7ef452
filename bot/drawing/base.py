"""What every picture offers."""

from typing import ClassVar, Protocol


class Drawing(Protocol):
    """A frozen, hashable value: equal drawings have equal reprs and draw the same bytes."""

    quick: ClassVar[bool] = False
    """Whether it is cheap enough to draw on the event loop."""

    def legible(self) -> bool:
        """False when the font cannot write it, so that text should be sent alone."""

    def draw(self) -> bytes:
        """The picture as a PNG. Safe to call from several threads."""
