"""`Canvas`: an image to draw on, with smooth edges."""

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
"""Left, top, right, bottom."""
SCALE = 3
"""How much larger a curved or slanting shape is drawn. Scaling it down smooths its edge."""
BLENDS = 4
"""The shades between any two colours in the palette."""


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
        """Fill what the block draws on a mask, which covers all within `reach` of the points."""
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
        """Write one line, its capitals centred on the height of `at`. Align by l, m or r."""
        x = at[0] - lettering.length(text, size, weight) * "lmr".index(align) / 2
        baseline = round(at[1] + size * 0.325)
        for letter in text:
            mask, left, top = lettering.glyph(letter, size, weight)
            self._image.paste(fill, (round(x) + left, baseline + top), mask)
            x += lettering.length(letter, size, weight)

    def label(
        self, at: Point, text: str, width: float, size: int, fill: Colour, align: str = "l"
    ) -> None:
        """Write one line, shrunk to fit the width."""
        text = lettering.writable(text)
        self.text(at, text, lettering.shrink(text, width, size), fill, align)

    def name(self, at: Point, name: str, width: float, size: int, fill: Colour) -> None:
        """Write a player's name, shrunk a little and then cut short to fit the width."""
        name = lettering.writable(name)
        size = lettering.shrink(name, width, size, least=size * 3 // 4)
        self.text(at, lettering.shorten(name, width, size), size, fill, "l")

    def block(self, corner: Point, block: Block, fill: Colour) -> None:
        for row, line in enumerate(block.lines):
            middle = corner[1] + (row + 0.5) * block.size * lettering.LINE_HEIGHT
            self.text((corner[0], middle), line, block.size, fill, "l")

    def png(self) -> bytes:
        """The image. It gets a palette, with which it is encoded many times faster."""
        image, file = self._image.quantize(palette=_palette(), dither=Image.Dither.NONE), BytesIO()
        image.save(file, "PNG", compress_level=2)
        return file.getvalue()


@cache
def _corners(radius: int) -> list[list[Image.Image]]:
    """The quarters of a disc as masks: the left ones and then the right, each from the top."""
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
