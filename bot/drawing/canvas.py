"""`Canvas`: an image to draw on, with edges smoothed by drawing large and scaling down."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageDraw

from bot.drawing import lettering
from bot.drawing.lettering import Block, Weight
from bot.drawing.style import Colour

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""


class Canvas:
    def __init__(self, width: int, height: int, background: Colour | None, scale: int = 2) -> None:
        """Make a blank canvas. With no background it is transparent, to be pasted on another."""
        self._scale = scale
        mode = "RGB" if background else "RGBA"
        self._image = Image.new(mode, (width * scale, height * scale), background or 0)
        self._pen = ImageDraw.Draw(self._image)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def box(self, box: Box, fill: Colour, radius: float = 0) -> None:
        left, top, right, bottom = (round(edge * self._scale) for edge in box)
        corners = left, top, right - 1, bottom - 1
        self._pen.rounded_rectangle(corners, round(radius * self._scale), fill)

    def disc(self, at: Point, radius: float, fill: Colour) -> None:
        self._pen.circle(self._scaled([at])[0], radius * self._scale, fill)

    def polygon(self, points: Iterable[Point], fill: Colour) -> None:
        self._pen.polygon(self._scaled(points), fill)

    def line(self, points: Iterable[Point], fill: Colour, width: float) -> None:
        self._pen.line(self._scaled(points), fill, round(width * self._scale), joint="curve")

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
        (baseline,) = self._scaled([(at[0], at[1] + size * 0.325)])
        font = lettering.font(size * self._scale, weight)
        self._pen.text(baseline, text, fill, font, anchor=f"{align}s")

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

    def paste(
        self, card: "Canvas", centre: Point, degrees: float, shadow: Colour | None = None
    ) -> None:
        """Paste a transparent canvas on this one, rotated."""
        # No smoothing here, which would take half of a picture's time. The reduction does it.
        turned = card._image.rotate(degrees, Image.Resampling.NEAREST, expand=True)  # noqa: SLF001
        ((x, y),) = self._scaled([centre])
        left, top = round(x - turned.width / 2), round(y - turned.height / 2)
        if shadow:
            self._image.paste(shadow, (left + 3 * self._scale, top + 9 * self._scale), turned)
        self._image.paste(turned, (left, top), turned)

    def image(self) -> Image.Image:
        return self._image.reduce(self._scale)

    def png(self) -> bytes:
        return png(self.image())


def png(image: Image.Image, compression: int = 6) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=compression)
    return file.getvalue()
