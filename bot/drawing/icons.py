"""Small signs, drawn from shapes so that they need no font."""

from math import cos, pi, sin

from bot.decks.model import Symbol
from bot.drawing.canvas import Canvas, Point
from bot.drawing.style import GOLD, INK, Colour

_CROWN = [(-0.8, 0.7), (-1, -0.5), (-0.45, 0), (0, -0.8), (0.45, 0), (1, -0.5), (0.8, 0.7)]
_BOLT = [(0.25, -1), (-0.62, 0.16), (-0.08, 0.16), (-0.25, 1), (0.62, -0.2), (0.08, -0.2)]
_ARROW = [
    (-0.75, -0.56), (0.2, -0.56), (0.2, -0.88), (0.9, -0.42), (0.2, 0.04), (0.2, -0.28),
    (-0.75, -0.28),
]  # fmt: skip


def _placed(shape: list[Point], at: Point, radius: float) -> list[Point]:
    return [(at[0] + x * radius, at[1] + y * radius) for x, y in shape]


def regular(at: Point, radius: float, corners: int, dent: float = 1) -> list[Point]:
    """A polygon with a corner at the top. Every second corner is drawn in to `dent`."""
    reaches = [(dent if n % 2 else 1, 2 * pi * n / corners) for n in range(corners)]
    return _placed([(far * sin(turn), -far * cos(turn)) for far, turn in reaches], at, radius)


def star(canvas: Canvas, at: Point, radius: float, fill: Colour) -> None:
    canvas.polygon(regular(at, radius, 10, dent=0.48), fill)


def crown(canvas: Canvas, at: Point, radius: float, fill: Colour) -> None:
    canvas.polygon(_placed(_CROWN, at, radius), fill)


def crack(canvas: Canvas, x: float, top: float, bottom: float, fill: Colour) -> None:
    """The zigzag at which a rack's order breaks."""
    steps = round((bottom - top) / 9)
    points = [
        (x + (2.5 if n % 2 else -2.5), top + (bottom - top) * n / steps) for n in range(steps + 1)
    ]
    canvas.line(points, fill, 3)


def badge(canvas: Canvas, symbol: Symbol, at: Point, radius: float) -> None:
    """A pro symbol on a gold coin: times two, two arrows, or a bolt of lightning."""
    canvas.disc(at, radius, INK)
    canvas.disc(at, radius * 0.9, GOLD)
    match symbol:
        case Symbol.DOUBLE:
            canvas.text(at, "\N{MULTIPLICATION SIGN}2", round(radius * 1.2), INK, weight="Black")
        case Symbol.SWAP:
            for way in (1, -1):
                canvas.polygon(_placed(_ARROW, at, way * radius * 0.66), INK)
        case Symbol.PENALTY:
            canvas.polygon(_placed(_BOLT, at, radius * 0.7), INK)
