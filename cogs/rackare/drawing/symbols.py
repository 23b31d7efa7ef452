"""Drawing the pro rules' symbols (Double, Swap and Penalty), as a badge or as a banner."""

from dataclasses import dataclass

from bot.decks.model import Symbol
from bot.drawing import icons, lettering
from bot.drawing.base import Drawing
from bot.drawing.canvas import Canvas, Point
from bot.drawing.style import FELT, GOLD, INK, PAPER, RULE

WIDTH, HEIGHT = 640, 104
_BOLT = [(0.25, -1), (-0.62, 0.16), (-0.08, 0.16), (-0.25, 1), (0.62, -0.2), (0.08, -0.2)]
_ARROW = [
    (-0.75, -0.56), (0.2, -0.56), (0.2, -0.88), (0.9, -0.42), (0.2, 0.04), (0.2, -0.28),
    (-0.75, -0.28),
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Banner(Drawing):
    symbol: Symbol
    label: str

    def legible(self) -> bool:
        return lettering.can_write(self.label)

    def draw(self) -> bytes:
        canvas = Canvas(WIDTH, HEIGHT, FELT)
        for left, fill in ((560, RULE), (588, GOLD), (616, RULE)):
            canvas.polygon(
                [(left + 16, 0), (left + 30, 0), (left, HEIGHT), (left - 14, HEIGHT)], fill
            )
        badge(canvas, self.symbol, (60, HEIGHT / 2), 40)
        canvas.label((118, HEIGHT / 2), self.label, 420, 48, PAPER)
        return canvas.png()


def badge(canvas: Canvas, symbol: Symbol, at: Point, radius: float) -> None:
    """Draw a prompt's symbol on a gold disc: "x2" (Double), arrows (Swap) or a bolt (Penalty)."""
    canvas.disc(at, radius, INK)
    canvas.disc(at, radius * 0.9, GOLD)
    match symbol:
        case Symbol.DOUBLE:
            canvas.text(at, "\N{MULTIPLICATION SIGN}2", round(radius * 1.2), INK, weight="Black")
        case Symbol.SWAP:
            for way in (1, -1):
                canvas.polygon(icons.place(_ARROW, at, way * radius * 0.66), INK)
        case Symbol.PENALTY:
            canvas.polygon(icons.place(_BOLT, at, radius * 0.7), INK)
