"""The picture of a game's final standings, with a chart of the players' totals by round."""

from dataclasses import dataclass
from itertools import count
from math import ceil

from bot.drawing import icons, lettering
from bot.drawing.base import Drawing
from bot.drawing.canvas import Canvas, Point
from bot.drawing.style import FELT, GOLD, INK, MIST, PAPER, ROSE, RULE, SHADE, SKY, Colour, mix

WIDTH, MARGIN = 720, 20
ROW, SMALL_ROW, CHART = 68, 42, 400
COLOURS: tuple[Colour, ...] = (GOLD, PAPER, SKY, ROSE)
"""The chart colours of the top players, by rank. Each also gets a differently shaped marker."""
LEADERS = len(COLOURS)
OTHERS_COLOUR = mix(SHADE, MIST, 0.4)
GRID_COLOUR = mix(SHADE, RULE, 0.6)


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    place: int
    won: bool
    totals: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Standings(Drawing):
    rows: tuple[Line, ...]
    rounds: tuple[int, ...]
    """The chart's x values: the round number for each entry in a row's `totals`."""
    axis_label: str

    def legible(self) -> bool:
        named = all(lettering.writable(row.name) for row in self.rows)
        return named and lettering.can_write(self.axis_label)

    def draw(self) -> bytes:
        leaders, others = self.rows[:LEADERS], self.rows[LEADERS:]
        per_column = ceil(len(others) / 2)
        others_top = MARGIN + ROW * len(leaders)
        chart_top = others_top + SMALL_ROW * per_column + 12
        canvas = Canvas(WIDTH, chart_top + CHART, FELT)
        for rank, row in enumerate(leaders):
            _leader_row(canvas, row, rank)
        for index, row in enumerate(others):
            column, line = divmod(index, per_column)
            _small_row(canvas, row, (MARGIN + column * 350, others_top + (line + 0.5) * SMALL_ROW))
        canvas.box((0, chart_top, WIDTH, chart_top + CHART), SHADE)
        self._chart(canvas, chart_top + 36, chart_top + CHART - 102)
        return canvas.png()

    def _chart(self, canvas: Canvas, top: int, bottom: int) -> None:
        totals = [total for row in self.rows for total in row.totals]
        low, high, last = min(0, *totals), max(1, *totals), max(1, self.rounds[-1])
        left, right = 88, WIDTH - 44

        def at(round_number: int, total: int) -> Point:
            rise = (total - low) / (high - low)
            return left + (right - left) * round_number / last, bottom - (bottom - top) * rise

        for total in _ticks(low, high, 5):
            canvas.line([at(0, total), at(last, total)], GRID_COLOUR, 2)
            canvas.label((left - 20, at(0, total)[1]), str(total), 62, 28, MIST, "r")
        for round_number in _ticks(0, last, 8):
            canvas.text((at(round_number, low)[0], bottom + 42), str(round_number), 28, MIST)
        canvas.label(((left + right) / 2, bottom + 76), self.axis_label, 560, 28, MIST, "m")

        paths = [list(map(at, self.rounds, row.totals)) for row in self.rows]
        for path in paths[LEADERS:]:
            canvas.line(path, OTHERS_COLOUR, 2)
        # Offset each top player's line slightly, so that lines with equal totals stay visible.
        paths = [[(x, y + 4 * rank) for x, y in path] for rank, path in enumerate(paths[:LEADERS])]
        for rank, path in reversed(list(enumerate(paths))):
            canvas.line(path, COLOURS[rank], 4 if rank else 6)
        stride = ceil(len(self.rounds) / 8)
        for rank, path in reversed(list(enumerate(paths))):
            for point in path[:0:-stride]:
                _marker(canvas, rank, point, 11)


def _ticks(low: int, high: int, most: int) -> range:
    """Return tick values for an axis from `low` to `high`, with at most `most` intervals."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * most >= high - low)
    return range(ceil(low / step) * step, high + 1, step)


def _marker(canvas: Canvas, rank: int, at: Point, radius: float) -> None:
    """Draw the chart marker for a rank: a disc, square, triangle or diamond with a dark outline."""
    x, y = at
    for fill, reach in ((SHADE, radius + 3), (COLOURS[rank], radius)):
        if rank == 0:
            canvas.disc(at, reach, fill)
        elif rank == 1:
            canvas.box((x - reach + 1, y - reach + 1, x + reach - 1, y + reach - 1), fill)
        else:
            canvas.polygon(icons.regular_polygon(at, reach * 1.3, rank + 1), fill)


def _leader_row(canvas: Canvas, row: Line, rank: int) -> None:
    top = MARGIN + rank * ROW
    middle, ink = top + 30, INK if row.won else PAPER
    canvas.box((MARGIN, top, WIDTH - MARGIN, top + 60), GOLD if row.won else SHADE, 14)
    if row.won:
        icons.crown(canvas, (MARGIN + 38, middle), 21, INK)
    else:
        canvas.text((MARGIN + 38, middle), str(row.place), 38, MIST)
    canvas.box((MARGIN + 76, top + 9, MARGIN + 146, top + 51), SHADE, 12)
    canvas.line([(MARGIN + 84, middle), (MARGIN + 138, middle)], COLOURS[rank], 4 if rank else 6)
    _marker(canvas, rank, (MARGIN + 111, middle), 11)
    room = 480 - lettering.length(str(row.totals[-1]), 44, "Black")
    canvas.name((MARGIN + 162, middle), row.name, room, 40, ink)
    canvas.text((WIDTH - MARGIN - 18, middle), str(row.totals[-1]), 44, ink, "r", "Black")


def _small_row(canvas: Canvas, row: Line, at: Point) -> None:
    left, middle = at
    if row.won:
        icons.crown(canvas, (left + 22, middle), 14, GOLD)
    else:
        canvas.text((left + 22, middle), str(row.place), 28, MIST)
    canvas.name((left + 50, middle), row.name, 196, 30, PAPER)
    canvas.label((left + 312, middle), str(row.totals[-1]), 52, 30, PAPER, "r")
