"""The picture of a game's best sentences."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.decks.sentence import Piece
from bot.drawing import lettering
from bot.drawing.base import Drawing
from bot.drawing.canvas import Box, Canvas
from bot.drawing.lettering import Block
from bot.drawing.style import FELT, GOLD, INK, MIST, PAPER
from cogs.rackare.drawing.cards import (
    FULL,
    GAP,
    MARGIN,
    PADDING,
    WIDTH,
    add_footer,
    blank_card,
    footer_height,
)

HEADER, CREDIT = 124, 74
SIZES = range(50, 33, -4)
ROOM = FULL - 2 * PADDING


@dataclass(frozen=True, slots=True)
class Quote:
    pieces: tuple[Piece, ...]
    credit: str
    laughs: str

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


@dataclass(frozen=True, slots=True)
class Best(Drawing):
    title: str
    winning: tuple[Quote, ...]
    favourite: Quote | None
    caption: str

    @property
    def quotes(self) -> tuple[Quote, ...]:
        return (*self.winning, self.favourite) if self.favourite else self.winning

    def legible(self) -> bool:
        return lettering.can_write(*(quote.text for quote in self.quotes))

    def draw(self) -> bytes:
        blocks = [_wrapped(quote) for quote in self.quotes]
        floor = HEADER + sum(PADDING + block.height + CREDIT + GAP for block in blocks) + 18
        canvas = Canvas(WIDTH, floor + footer_height(self.caption), FELT)
        canvas.label((MARGIN, HEADER / 2 + 4), self.title, FULL, 64, PAPER)
        top = HEADER
        for place, (quote, block) in enumerate(zip(self.quotes, blocks, strict=True)):
            height = PADDING + block.height + CREDIT
            box = MARGIN, top, MARGIN + FULL, top + height
            _card(canvas, box, quote, block, place + 1 if place < len(self.winning) else None)
            top += height + GAP
        add_footer(canvas, floor, self.caption)
        return canvas.png()


def _wrapped(quote: Quote) -> Block:
    text = lettering.writable(quote.text)
    return lettering.fit(text, ROOM, 190, SIZES) or lettering.wrap(text, ROOM, SIZES[-1])


def _runs(quote: Quote, block: Block) -> Iterator[tuple[int, float, str, bool]]:
    """Split a wrapped sentence into runs of prompt text and answer text.

    Yields `(line number, indent in pixels, text, is_answer)` for each run.
    """
    flags = (
        piece.is_answer
        for piece in quote.pieces
        for letter in lettering.writable(piece.text)
        if not letter.isspace()
    )
    for row, line in enumerate(block.lines):
        start, current = 0, None
        for at, letter in enumerate(line):
            if not letter.isspace() and (flag := next(flags, False)) != current:
                if current is not None:
                    yield row, lettering.length(line[:start], block.size), line[start:at], current
                start, current = at, flag
        yield row, lettering.length(line[:start], block.size), line[start:], bool(current)


def _card(canvas: Canvas, box: Box, quote: Quote, block: Block, place: int | None) -> None:
    """Draw a winning sentence on a white card, with its rank `place`.

    If `place` is None, draw the crowd favourite (the best losing sentence) on a black card.
    """
    ink, credit_colour = (INK, FELT) if place else (PAPER, MIST)
    blank_card(canvas, box, white=bool(place))
    left, right, foot = box[0] + PADDING, box[2] - PADDING, box[3] - 38
    leading = block.height / len(block.lines)
    for row, indent, text, is_answer in _runs(quote, block):
        top = box[1] + PADDING - 2 + row * leading
        if is_answer and place:
            end = left + indent + lettering.length(text.rstrip(), block.size)
            canvas.box((left + indent - 5, top + 2, end + 5, top + leading - 2), GOLD, 8)
        colour = GOLD if is_answer and not place else ink
        canvas.block((left + indent, top), Block((text,), block.size), colour)
    if place:
        canvas.disc((left + 20, foot), 21, FELT)
        canvas.text((left + 20, foot), str(place), 30, PAPER, weight="Black")
    start = left + (54 if place else 0)
    room = right - lettering.length(quote.laughs, 32) - GAP - start
    canvas.name((start, foot), quote.credit, room, 32, credit_colour)
    canvas.text((right, foot), quote.laughs, 32, credit_colour, "r")
