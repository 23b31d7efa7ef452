"""`Canvas`: a wrapper around a Pillow image that draws anti-aliased shapes and text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from itertools import combinations
from math import ceil, floor

from PIL import Image, ImageDraw

from bot.drawing import lettering
from bot.drawing.lettering import Block, Weight
from bot.drawing.style import COLOURS, Colour, mix

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""A rectangle, as (left, top, right, bottom)."""
SCALE = 3
"""Curved and slanted shapes are drawn this many times larger, then scaled down to smooth them."""
BLENDS = 4
"""The number of intermediate shades that the palette has between each pair of colours."""


class Canvas:
    def __init__(self, width: int, height: int, background: Colour) -> None:
        self._image = Image.new("RGB", (width, height), background)

    def box(self, box: Box, fill: Colour, radius: int = 0) -> None:
        left, top, right, bottom = map(round, box)
        self._image.paste(fill, (left + radius, top, right - radius, bottom))
        for x, corners in zip((left, right - radius), _corners(radius), strict=False):
            self._image.paste(fill, (x, top + radius, x + radius, bottom - radius))
            for y, corner in zip((top, bottom - radius), corners, strict=True):
                self._image.paste(fill, (x, y), corner)

    def disc(self, at: Point, radius: float, fill: Colour) -> None:
        with self._shape([at], radius, fill) as (pen, [centre]):
            pen.circle(centre, radius * SCALE, 255)

    def polygon(self, points: Iterable[Point], fill: Colour) -> None:
        with self._shape(list(points), 0, fill) as (pen, scaled):
            pen.polygon(scaled, 255)

    def line(self, points: Iterable[Point], fill: Colour, width: float) -> None:
        with self._shape(list(points), width, fill) as (pen, scaled):
            pen.line(scaled, 255, round(width * SCALE), joint="curve")

    @contextmanager
    def _shape(
        self, points: Sequence[Point], reach: float, fill: Colour
    ) -> Iterator[tuple[ImageDraw.ImageDraw, list[Point]]]:
        """Yield a pen for an enlarged mask, with the points scaled to it, then fill what was drawn.

        The mask covers everything within `reach` pixels of the points.
        """
        xs, ys = zip(*points, strict=True)
        left, top = floor(min(xs) - reach), floor(min(ys) - reach)
        width, height = ceil(max(xs) + reach) + 1 - left, ceil(max(ys) + reach) + 1 - top
        mask = Image.new("L", (width * SCALE, height * SCALE))
        yield ImageDraw.Draw(mask), [((x - left) * SCALE, (y - top) * SCALE) for x, y in points]
        self._image.paste(fill, (left, top), mask.reduce(SCALE))

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        fill: Colour,
        align: str = "m",
        weight: Weight = "Bold",
    ) -> None:
        """Draw one line of text, with its capitals centred vertically on `at`.

        `align` is "l" (left), "m" (middle) or "r" (right).
        """
        x = at[0] - lettering.length(text, size, weight) * "lmr".index(align) / 2
        baseline = round(at[1] + size * 0.325)
        for letter in text:
            mask, left, top = lettering.glyph(letter, size, weight)
            self._image.paste(fill, (round(x) + left, baseline + top), mask)
            x += lettering.length(letter, size, weight)

    def label(
        self, at: Point, text: str, width: float, size: int, fill: Colour, align: str = "l"
    ) -> None:
        """Draw one line of text, reducing the font size until it fits `width`."""
        text = lettering.writable(text)
        self.text(at, text, lettering.shrink(text, width, size), fill, align)

    def name(self, at: Point, name: str, width: float, size: int, fill: Colour) -> None:
        """Draw a player's name within `width`: reduce the font a little, and then truncate."""
        name = lettering.writable(name)
        size = lettering.shrink(name, width, size, least=size * 3 // 4)
        self.text(at, lettering.shorten(name, width, size), size, fill, "l")

    def block(self, corner: Point, block: Block, fill: Colour) -> None:
        for row, line in enumerate(block.lines):
            middle = corner[1] + (row + 0.5) * block.size * lettering.LINE_HEIGHT
            self.text((corner[0], middle), line, block.size, fill, "l")

    def png(self) -> bytes:
        """Return the image as a PNG. It uses a fixed palette, which makes encoding much faster."""
        image, file = self._image.quantize(palette=_palette(), dither=Image.Dither.NONE), BytesIO()
        image.save(file, "PNG", compress_level=2)
        return file.getvalue()


@cache
def _corners(radius: int) -> list[list[Image.Image]]:
    """Return the rounded corners' masks: [[top left, bottom left], [top right, bottom right]]."""
    if not radius:
        return []
    disc = Image.new("L", (2 * radius * SCALE,) * 2)
    ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), 255)
    disc = disc.reduce(SCALE)
    return [[disc.crop((x, y, x + radius, y + radius)) for y in (0, radius)] for x in (0, radius)]


@cache
def _palette() -> Image.Image:
    shares = [step / (BLENDS + 1) for step in range(1, BLENDS + 1)]
    blends = (mix(*pair, share) for pair in combinations(COLOURS, 2) for share in shares)
    image = Image.new("P", (1, 1))
    image.putpalette([part for colour in (*COLOURS, *blends) for part in colour])
    return image
