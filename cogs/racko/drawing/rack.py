"""The picture of one's own rack. It is drawn for every move, so it is made of cached sprites."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image

from bot.drawing import icons, lettering
from bot.drawing.base import Drawing
from bot.drawing.canvas import Canvas, png
from bot.drawing.style import FELT, GOLD, INK, MIST, PAPER, SHADE, mix
from bot.games.racko.scoring import ascending
from bot.games.racko.types import SLOTS

WIDTH, HEIGHT = 640, 320
MARGIN, PITCH, CARD = 14, 60, 54
GAP = 12
"""The extra space, with a zigzag in it, before the first card that is out of order."""
HEAD, TRAY = 88, 278
SHORTEST, TALLEST = 50, 180
PILE = 232
_SCALE = 4
_COLOURS = (
    FELT, SHADE, MIST, PAPER, INK, GOLD, mix(FELT, PAPER, 1 / 2), mix(FELT, GOLD, 1 / 2),
    *(mix(INK, card, step / 3) for card in (PAPER, GOLD) for step in (1, 2)),
    *(mix(SHADE, word, step / 3) for word in (MIST, GOLD) for step in (1, 2)),
)  # fmt: skip
"""The palette: the style's colours, and blends for edges. Sixteen take four bits a pixel."""


@dataclass(frozen=True, slots=True)
class Rack(Drawing):
    cards: tuple[int, ...]
    highest: int
    discard: int | None
    held: int | None
    discard_label: str
    held_label: str

    quick = True

    def legible(self) -> bool:
        return lettering.can_write(self.discard_label, self.held_label)

    def draw(self) -> bytes:
        in_order = ascending(self.cards)
        image = _background().copy()
        for slot, card in enumerate(self.cards):
            height = SHORTEST + (TALLEST - SHORTEST) * (card - 1) // (self.highest - 1)
            image.paste(_card(card, slot < in_order), (_left(slot, in_order), TRAY - height))
        image.paste(_tray(in_order), (0, TRAY))
        if in_order < SLOTS:
            image.paste(_zigzag(), (_left(in_order, in_order) - GAP - 3, TRAY - TALLEST))
        right = WIDTH - MARGIN
        for card_shown, label in ((self.discard, self.discard_label), (self.held, self.held_label)):
            if card_shown is not None:
                image.paste(_caption(label), (right - PILE, 0))
                image.paste(_loose_card(card_shown), (right - 64, 0))
                right -= PILE
        return png(image, compression=2)  # 4 would save a kilobyte, for a third more time


def _left(slot: int, in_order: int) -> int:
    shift = GAP // 2 if in_order == SLOTS else GAP * (slot >= in_order)
    return MARGIN + slot * PITCH + (PITCH - CARD) // 2 + shift


@cache
def _palette() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette([part for colour in _COLOURS for part in colour])
    return image


def _sprite(canvas: Canvas) -> Image.Image:
    return canvas.image().quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _background() -> Image.Image:
    canvas = Canvas(WIDTH, HEIGHT, FELT, 3)
    canvas.box((0, 0, WIDTH, HEAD), SHADE)
    canvas.text((MARGIN + 6, HEAD / 2), "Rack-O", 42, GOLD, "l", "Black")
    back = Canvas(48, 64, None, 3)
    back.box((2, 2, 46, 62), PAPER, 7)
    back.box((5, 5, 43, 59), FELT, 4)
    back.polygon(icons.regular_polygon((24, 32), 13, 4), GOLD)
    for step in (-1, 0, 1):  # a fan of cards face down, which the first loose card covers
        canvas.paste(back, (WIDTH - MARGIN - 62 + 28 * step, 41 + 4 * abs(step)), -14 * step)
    return _sprite(canvas)


@cache
def _card(number: int, in_order: bool) -> Image.Image:
    """The sprite of a card at its tallest. The tray is pasted over the excess."""
    canvas = Canvas(CARD, TALLEST, FELT, _SCALE)
    canvas.box((0, 0, CARD, TALLEST + 10), GOLD if in_order else PAPER, 9)
    canvas.text((CARD / 2, 26), str(number), 42, INK)
    return _sprite(canvas)


@cache
def _tray(in_order: int) -> Image.Image:
    height = HEIGHT - TRAY
    canvas = Canvas(WIDTH, height, SHADE, _SCALE)
    canvas.box((_left(0, in_order), 4, _left(in_order - 1, in_order) + CARD, 9), GOLD, 2)
    for slot in range(SLOTS):
        at = _left(slot, in_order) + CARD / 2, 25
        canvas.text(at, str(slot + 1), 29, GOLD if slot < in_order else MIST)
    return _sprite(canvas)


@cache
def _zigzag() -> Image.Image:
    canvas = Canvas(GAP, TALLEST, FELT, _SCALE)
    icons.zigzag(canvas, GAP / 2, 0, TALLEST, PAPER)
    return _sprite(canvas)


@cache
def _loose_card(number: int) -> Image.Image:
    canvas = Canvas(64, HEAD, SHADE, _SCALE)
    canvas.box((1, 7, 61, HEAD - 7), PAPER, 9)
    canvas.text((31, HEAD / 2), str(number), 46, INK)
    return _sprite(canvas)


@lru_cache(maxsize=32)
def _caption(label: str) -> Image.Image:
    canvas = Canvas(PILE - 64, HEAD, SHADE, _SCALE)
    canvas.label((PILE - 74, HEAD / 2), label, PILE - 88, 30, MIST, "r")
    return _sprite(canvas)


def warm_up() -> None:
    """Load the font and draw the background, so that nobody's first click waits for that."""
    Rack(tuple(range(1, 11)), 40, None, None, "", "").draw()
