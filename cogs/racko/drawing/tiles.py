"""The tiles that a rack is made of, each the size of an emoji: a card's number, and its bar."""

from dataclasses import dataclass

from bot.drawing.base import Drawing
from bot.drawing.canvas import Box, Canvas
from bot.drawing.style import FELT, GOLD, INK, PAPER
from bot.games.racko.types import SLOTS

SIZE, RIM, CORNER, SHORTEST = 128, 5, 16, 22


@dataclass(frozen=True, slots=True)
class Number(Drawing):
    card: int
    in_order: bool

    def draw(self) -> bytes:
        canvas = _tile(SIZE, in_order=self.in_order)
        canvas.text((SIZE / 2, SIZE / 2), str(self.card), 100, INK)
        return canvas.png()


@dataclass(frozen=True, slots=True)
class Bar(Drawing):
    height: int
    """From 1 to the number of slots."""
    in_order: bool

    def draw(self) -> bytes:
        pixels = SHORTEST + (SIZE - SHORTEST) * (self.height - 1) // (SLOTS - 1)
        return _tile(pixels, in_order=self.in_order).png()


def _tile(height: int, *, in_order: bool) -> Canvas:
    """A box on a clear ground. Its dark rim sets it off from a light theme."""
    canvas, top, corner = Canvas(SIZE, SIZE, None), SIZE - height, min(CORNER, height // 2)
    inside: Box = RIM, top + RIM, SIZE - RIM, SIZE - RIM
    canvas.box((0, top, SIZE, SIZE), FELT, corner)
    canvas.box(inside, GOLD if in_order else PAPER, corner - RIM)
    return canvas
