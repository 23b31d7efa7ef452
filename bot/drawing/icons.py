"""Small icons, drawn from shapes so that they need no font."""

from itertools import cycle
from math import cos, pi, sin

from bot.drawing.canvas import Canvas, Point
from bot.drawing.style import Colour

_CROWN = [(-0.8, 0.7), (-1, -0.5), (-0.45, 0), (0, -0.8), (0.45, 0), (1, -0.5), (0.8, 0.7)]


def place(shape: list[Point], at: Point, radius: float) -> list[Point]:
    """Return the shape's points scaled by `radius` and centred on `at`."""
    return [(at[0] + x * radius, at[1] + y * radius) for x, y in shape]


def regular_polygon(at: Point, radius: float, corners: int, dent: float = 1) -> list[Point]:
    """Return the points of a regular polygon with a corner at the top.

    Every second corner's radius is multiplied by `dent`, so a `dent` below 1 gives a star.
    """
    polar = [(dent if n % 2 else 1, 2 * pi * n / corners) for n in range(corners)]
    return place([(reach * sin(angle), -reach * cos(angle)) for reach, angle in polar], at, radius)


def star(canvas: Canvas, at: Point, radius: float, fill: Colour) -> None:
    canvas.polygon(regular_polygon(at, radius, 10, dent=0.48), fill)


def crown(canvas: Canvas, at: Point, radius: float, fill: Colour) -> None:
    canvas.polygon(place(_CROWN, at, radius), fill)


def zigzag(canvas: Canvas, x: float, top: float, bottom: float, fill: Colour) -> None:
    """Draw a vertical zigzag line."""
    steps = round((bottom - top) / 9)
    heights = [top + (bottom - top) * n / steps for n in range(steps + 1)]
    canvas.line(zip(cycle((x - 2.5, x + 2.5)), heights), fill, 3)
