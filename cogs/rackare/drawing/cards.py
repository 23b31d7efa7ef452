"""Drawing a winning sentence or a haiku as a picture of Rackare's cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.decks.model import BLANK, Symbol
from bot.drawing import lettering
from bot.drawing.base import Drawing
from bot.drawing.canvas import Box, Canvas
from bot.drawing.lettering import Block
from bot.drawing.style import FELT, GOLD, INK, MIST, PAPER, SHADE, mix
from cogs.rackare.drawing.symbols import badge

WIDTH, MARGIN, GAP, PADDING, FOOTER = 900, 40, 26, 30, 96
FULL = WIDTH - 2 * MARGIN
CARD_FOOT = 78
"""The height, in pixels, reserved at the bottom of a card for its logo or symbol."""
SIZES = range(62, 37, -4)
"""The font sizes to try for side-by-side cards. Text that fits at none gets a full-width card."""
WIDE_SIZES = range(62, 29, -4)
EDGE = mix(INK, PAPER, 0.2)


@dataclass(frozen=True, slots=True)
class _Card:
    text: str
    white: bool = False
    number: int | None = None
    symbol: Symbol | None = None
    symbol_label: str = ""


@dataclass(frozen=True, slots=True)
class _Row:
    cards: Sequence[_Card]
    blocks: Sequence[Block]
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Sentence(Drawing):
    prompt: str
    answers: tuple[str, ...]
    caption: str
    symbol: Symbol | None = None
    symbol_label: str = ""

    def legible(self) -> bool:
        return lettering.can_write(self.prompt, *self.answers, self.symbol_label)

    def draw(self) -> bytes:
        text = lettering.writable(self.prompt).replace(BLANK, "_" * 5)
        prompt = _Card(text, True, None, self.symbol, self.symbol_label)
        answers = [_Card(lettering.writable(answer)) for answer in self.answers]
        if len(answers) == 1:
            pair = _side_by_side([prompt, *answers], 520)
            return _draw_rows([pair] if pair else [_wide(prompt), _wide(answers[0])], self.caption)
        answers = [replace(card, number=number) for number, card in enumerate(answers, 1)]
        row = _side_by_side(answers, 400 if len(answers) == 2 else 330)
        return _draw_rows([_wide(prompt), *([row] if row else map(_wide, answers))], self.caption)


@dataclass(frozen=True, slots=True)
class Poem(Drawing):
    lines: tuple[str, ...]
    caption: str

    def legible(self) -> bool:
        return lettering.can_write(*self.lines)

    def draw(self) -> bytes:
        lines = [lettering.writable(line) for line in self.lines]
        size = min(lettering.shrink(line, FULL - 2 * PADDING, SIZES[0], 46) for line in lines)
        sizes = range(size, WIDE_SIZES.stop, -4)
        return _draw_rows([_wide(_Card(line), sizes) for line in lines], self.caption)


def _side_by_side(cards: Sequence[_Card], height: int) -> _Row | None:
    """Lay the cards out in one row with a shared font size. Return None if a text does not fit."""
    width = (FULL - GAP * (len(cards) - 1)) // len(cards)
    room = width - 2 * PADDING
    fits = [lettering.fit(card.text, room, height - PADDING - CARD_FOOT, SIZES) for card in cards]
    if None in fits:
        return None
    size = min(block.size for block in fits if block)
    return _Row(cards, [lettering.wrap(card.text, room, size) for card in cards], width, height)


def _wide(card: _Card, sizes: range = WIDE_SIZES) -> _Row:
    """Lay out a row with one full-width card, as tall as its text needs."""
    room = FULL - 2 * PADDING
    block = lettering.fit(card.text, room, 300 if card.white else 160, sizes)
    block = block or lettering.wrap(card.text, room, sizes[-1])
    foot = CARD_FOOT + 14 if card.symbol else CARD_FOOT - 10
    return _Row([card], [block], FULL, PADDING + block.height + foot)


def blank_card(canvas: Canvas, box: Box, *, white: bool) -> None:
    """Draw an empty card with its shadow."""
    left, top, right, bottom = box
    canvas.box((left + 3, top + 9, right + 3, bottom + 9), SHADE, 26)
    canvas.box(box, PAPER if white else EDGE, 26)
    if not white:
        canvas.box((left + 2, top + 2, right - 2, bottom - 2), INK, 24)


def _draw_card(canvas: Canvas, box: Box, card: _Card, block: Block) -> None:
    blank_card(canvas, box, white=card.white)
    ink = INK if card.white else PAPER
    left, right, foot = box[0] + PADDING, box[2] - PADDING, box[3] - 38
    canvas.block((left, box[1] + PADDING - 2), block, ink)
    if card.symbol:
        badge(canvas, card.symbol, (left + 28, foot - 6), 31)
        canvas.label((left + 70, foot - 6), card.symbol_label, right - left - 70, 34, ink)
    else:
        canvas.text((left, foot), "Rackare!", 24, FELT if card.white else MIST, "l", "Black")
    if card.number:
        canvas.disc((right - 14, foot), 22, GOLD)
        canvas.text((right - 14, foot), str(card.number), 32, INK, weight="Black")


def _caption(text: str) -> Block:
    words = lettering.writable(text)
    block = lettering.fit(words, 600, FOOTER - 16, range(38, 19, -2))
    return block or lettering.wrap(words, 600, 20)


def footer_height(caption: str) -> int:
    return max(FOOTER, _caption(caption).height + 16)


def add_footer(canvas: Canvas, top: int, caption: str) -> None:
    block, height = _caption(caption), footer_height(caption)
    canvas.box((0, top, WIDTH, top + height), SHADE)
    canvas.block((MARGIN, top + (height - block.height) / 2), block, PAPER)
    canvas.text((WIDTH - MARGIN, top + height / 2), "Rackare!", 48, GOLD, "r", "Black")


def _draw_rows(rows: Sequence[_Row], caption: str) -> bytes:
    floor = 2 * MARGIN + sum(row.height + GAP for row in rows) - GAP + 6
    canvas = Canvas(WIDTH, floor + footer_height(caption), FELT)
    top = MARGIN
    for row in rows:
        for place, (card, text) in enumerate(zip(row.cards, row.blocks, strict=True)):
            left = MARGIN + place * (row.width + GAP)
            _draw_card(canvas, (left, top, left + row.width, top + row.height), card, text)
        top += row.height + GAP
    add_footer(canvas, floor, caption)
    return canvas.png()
