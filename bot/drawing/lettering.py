"""Text in pictures: which characters the font has, and measuring, shrinking and wrapping text."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

Weight = Literal["Bold", "Black"]

LINE_HEIGHT = 1.18
SMALLEST = 10
_NO_LETTER = "\uffff"


@lru_cache(maxsize=8)
def _font(size: int, weight: Weight = "Bold") -> ImageFont.FreeTypeFont:
    path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    # Every build of Pillow has the basic engine, so lines break the same way on every machine.
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _has(letter: str) -> bool:
    """True if the font has the character, judged by comparing it with the missing-glyph box."""
    return bytes(_font(16).getmask(letter)) != bytes(_font(16).getmask(_NO_LETTER))


def _visible(text: str) -> str:
    composed = unicodedata.normalize("NFC", text)
    return "".join(letter for letter in composed if unicodedata.category(letter) != "Cf")


def can_write(*texts: str) -> bool:
    return all(letter.isspace() or _has(letter) for letter in set(_visible("".join(texts))))


def writable(text: str) -> str:
    """Return the text on one line, without the characters that the font lacks."""
    kept = (letter for letter in _visible(text) if letter.isspace() or _has(letter))
    return " ".join("".join(kept).split())


def length(text: str, size: int, weight: Weight = "Bold") -> float:
    """Return the text's width in pixels at this font size."""
    return size * sum(_width(letter, weight) for letter in text)


@lru_cache(maxsize=1024)
def _width(letter: str, weight: Weight) -> float:
    """Return a character's width at font size 1."""
    return _font(1000, weight).getlength(letter) / 1000


@lru_cache(maxsize=1024)
def glyph(letter: str, size: int, weight: Weight) -> tuple[Image.Image, int, int]:
    """Return a character's mask, and the mask's x and y offsets from the baseline origin."""
    font = _font(size, weight)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, font, anchor="ls")
    return mask, left, top


def shrink(text: str, width: float, size: int, least: int = SMALLEST) -> int:
    """Return the largest font size, from `size` down to `least`, at which the text fits `width`."""
    while size > least and length(text, size) > width:
        size -= 1
    return size


def shorten(name: str, width: float, size: int) -> str:
    if length(name, size) <= width:
        return name
    while name and length(name + "…", size) > width:
        name = name[:-1].rstrip()
    return name + "…"


class Block(NamedTuple):
    """Lines of wrapped text, and their font size."""

    lines: tuple[str, ...]
    size: int

    @property
    def height(self) -> int:
        return round(len(self.lines) * self.size * LINE_HEIGHT)


def _pieces(word: str, width: float, size: int) -> Iterator[str]:
    """Split a word that is longer than a line into parts that fit."""
    start = 0
    if length(word, size) > width:
        for end in range(2, len(word) + 1):
            if length(word[start:end], size) > width:
                yield word[start : end - 1]
                start = end - 1
    yield word[start:]


def wrap(text: str, width: float, size: int) -> Block:
    lines: list[str] = []
    for word in text.split():
        for piece in _pieces(word, width, size):
            if lines and length(f"{lines[-1]} {piece}", size) <= width:
                lines[-1] += f" {piece}"
            else:
                lines.append(piece)
    return Block(tuple(lines), size)


def fit(text: str, width: float, height: float, sizes: range) -> Block | None:
    """Wrap the text at the first of `sizes` that fits the box without splitting a word.

    Returns None if no size fits.
    """
    longest = max(text.split(), key=lambda word: length(word, sizes[0]), default="")
    for size in sizes:
        if length(longest, size) <= width and (block := wrap(text, width, size)).height <= height:
            return block
    return None
