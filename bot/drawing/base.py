"""`Drawing`: the interface of everything that can be drawn."""

from typing import Protocol


class Drawing(Protocol):
    """An immutable description of a picture.

    Equal drawings have equal reprs and give equal PNGs.
    """

    def legible(self) -> bool:
        """True if the font can render the picture's text. If not, the picture is not sent."""
        return True

    def draw(self) -> bytes:
        """Render the picture as a PNG. This is thread-safe."""
