"""The picture of everybody's rack at the end of a hand."""

from dataclasses import dataclass

from bot.drawing import icons, lettering
from bot.drawing.base import Drawing
from bot.drawing.canvas import Canvas
from bot.drawing.style import FELT, GOLD, INK, PAPER, SHADE

WIDTH, ROW = 720, 256
MARGIN, PITCH, CARD, GAP = 26, 65, 59, 14
FLOOR = 210
SHORTEST, TALLEST = 52, 126


@dataclass(frozen=True, slots=True)
class ScoredRack:
    name: str
    cards: tuple[int, ...]
    points: int
    in_order: int
    run: tuple[int, int] | None
    """The `(start, stop)` slot indexes of the run that earned a bonus, or None."""
    won: bool


@dataclass(frozen=True, slots=True)
class Racks(Drawing):
    rows: tuple[ScoredRack, ...]
    highest: int

    def legible(self) -> bool:
        return all(lettering.writable(row.name) for row in self.rows)

    def draw(self) -> bytes:
        canvas = Canvas(WIDTH, ROW * len(self.rows) + 12, FELT)
        for place, row in enumerate(self.rows):
            _heading(canvas, row, place * ROW)
            _cards(canvas, row, place * ROW, self.highest)
        return canvas.png()


def _heading(canvas: Canvas, row: ScoredRack, top: int) -> None:
    middle, left = top + 46, MARGIN + 6
    canvas.box((12, top + 12, WIDTH - 12, top + ROW), GOLD if row.won else SHADE, 20)
    canvas.box((15, top + 15, WIDTH - 15, top + ROW - 3), SHADE, 17)
    if row.won:
        icons.crown(canvas, (left + 22, middle), 22, GOLD)
        left += 58
    fill = GOLD if row.won else PAPER
    canvas.name((left, middle), row.name, WIDTH - 150 - left, 40, fill)
    canvas.text((WIDTH - MARGIN - 4, middle), f"+{row.points}", 46, fill, "r", "Black")


def _cards(canvas: Canvas, row: ScoredRack, top: int, highest: int) -> None:
    floor, whole = top + FLOOR, row.in_order == len(row.cards)
    first = MARGIN + 3 + (GAP // 2 if whole else 0)
    lefts = [
        first + slot * PITCH + (GAP if slot >= row.in_order else 0)
        for slot in range(len(row.cards))
    ]
    for slot, (left, card) in enumerate(zip(lefts, row.cards, strict=True)):
        peak = floor - SHORTEST - (TALLEST - SHORTEST) * (card - 1) // (highest - 1)
        canvas.box((left, peak, left + CARD, floor), GOLD if slot < row.in_order else PAPER, 9)
        canvas.text((left + CARD / 2, peak + 26), str(card), 43, INK)
    if row.in_order:
        canvas.box((lefts[0], floor + 5, lefts[row.in_order - 1] + CARD, floor + 10), GOLD, 2)
    if not whole:
        middle_of_gap = lefts[row.in_order] - (GAP + PITCH - CARD) / 2
        icons.zigzag(canvas, middle_of_gap, floor - TALLEST, floor + 10, PAPER)
    if row.run:
        run = lefts[slice(*row.run)]
        canvas.box((run[0], floor + 4, run[-1] + CARD, floor + 32), PAPER, 9)
        for left in run:
            icons.star(canvas, (left + CARD / 2, floor + 19), 13, INK)
