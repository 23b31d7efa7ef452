"""A pro symbol, announced above the board."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from bot.decks.model import Symbol
from bot.drawing import icons, lettering
from bot.drawing.canvas import Canvas
from bot.drawing.style import FELT, GOLD, PAPER, RULE

WIDTH, HEIGHT = 640, 104


@dataclass(frozen=True, slots=True)
class Banner:
    symbol: Symbol
    label: str

    quick: ClassVar[bool] = True

    def legible(self) -> bool:
        return lettering.can_write(self.label)

    def draw(self) -> bytes:
        return _draw(self)


@lru_cache(maxsize=32)
def _draw(banner: Banner) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT, FELT, scale=3)
    for left, fill in ((560, RULE), (588, GOLD), (616, RULE)):
        canvas.polygon([(left + 16, 0), (left + 30, 0), (left, HEIGHT), (left - 14, HEIGHT)], fill)
    icons.badge(canvas, banner.symbol, (60, HEIGHT / 2), 40)
    canvas.label((118, HEIGHT / 2), banner.label, 420, 48, PAPER)
    return canvas.png()
