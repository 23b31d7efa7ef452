"""Reading rows of cells, from CSV or a workbook: a column for each kind, or a card a row."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.decks.files import labels, lines
from bot.decks.files.entry import Entry, Found, Pile, Role, drop
from bot.decks.files.labels import Field
from bot.decks.files.roles import looks_like_prompt
from bot.decks.model import DeckError
from bot.formula_escaping import original_cell
from bot.i18n import _

MOST_COLUMNS = 100
_TITLE_ROWS = 20
_NUMBER = re.compile(r"[\s\d.,+-]*(?:(?<=\d)[eE][+-]?\d+)?")

Columns = list[Pile | Field | None]


class Row(NamedTuple):
    where: str
    cells: list[str]


def find_header(rows: Sequence[Row]) -> tuple[int, Columns] | None:
    """The row that names at least two columns, or failing that one, and what it calls them."""
    partial = None
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        cells = row.cells[:MOST_COLUMNS]
        if any(looks_like_prompt(labels.without_notes(cell)) for cell in cells):
            if sum(bool(cell.strip()) for cell in cells) > 1:
                break
            continue
        columns: Columns = [labels.pile(cell) or labels.field(cell) for cell in cells]
        if Field.KIND in columns and Field.TEXT in columns:
            return index, columns
        wordy = [name or labels.wordy_pile(cell) for name, cell in zip(columns, cells, strict=True)]
        if labels.has_both(wordy):
            return index, columns if set(columns) >= set(Role) else wordy
        if any(columns) and len(cells) > 1:
            partial = partial or (index, columns)
    return partial


def entries(rows: Sequence[Row], pile: Pile, delimiter: str = "") -> Iterator[Found]:
    """The cards in the rows. A lone column's go into `pile`. A workbook has no `delimiter`."""
    if any(cell.strip() for row in rows for cell in row.cells[MOST_COLUMNS:]):
        raise DeckError(_("A sheet can have {most} columns at most.").format(most=MOST_COLUMNS))
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell.strip()})
    if len(used) < 2:
        return lines.entries([lines.Line(row.where, "".join(row.cells)) for row in rows], pile)

    header = find_header(rows)
    if not (header and Field.KIND in header[1]) and (columns := _kind_and_text(rows, used)):
        return _cards([row for row in rows if _is_card(row, columns)], columns, pile, delimiter)
    if header is None:
        return _headless(rows, used, pile, delimiter)
    index, columns = header
    titles = rows[index].cells
    if not delimiter:
        columns += [None] * (used[-1] + 1 - len(columns))
    if len({name for name in columns if isinstance(name, Pile)}) == 1 and len(used) == 2:
        # A heading that is no word of ours, beside one that is.
        columns = [name or f"{pile} {at}" for at, name in enumerate(columns)]
    body = [row for row in rows[index + 1 :] if row.cells != titles]
    exact = labels.EXACT_TEXT in (title.strip().lower() for title in titles)
    return _cards(body, columns, pile, delimiter, exact=exact)


def _kind_and_text(rows: Sequence[Row], used: list[int]) -> Columns | None:
    """The columns of a card a row, told from a column of words such as "black" and "white"."""
    sample = [row.cells for row in rows[:200] if any(row.cells)]
    for kind in used:
        named = [cells for cells in sample if kind < len(cells) and labels.pile(cells[kind])]
        if len(named) > max(1, len(sample) * 0.7):
            sizes = Counter[int]()
            for cells in named:
                sizes.update({at: len(cell) for at, cell in enumerate(cells) if at != kind})
            if not sizes:
                return None
            columns: Columns = [None] * max(min(map(len, named)), kind + 1, 2)
            text = max((at for at in range(len(columns)) if at != kind), key=sizes.__getitem__)
            columns[kind], columns[text] = Field.KIND, Field.TEXT
            return columns
    return None


def _is_card(row: Row, columns: Columns) -> bool:
    """Whether the row is a card, and not a header whose word for the kind is unknown."""
    return not any(labels.field(cell) for cell in row.cells[columns.index(Field.TEXT) :][:1])


def _first_cards(rows: Sequence[Row]) -> int:
    """Where the cards start, below any title or any header in words that are not known here."""
    filled = (index for index, row in enumerate(rows) if "".join(row.cells).strip())
    for index in islice(filled, 3):
        cells = [cell.strip() for cell in rows[index].cells]
        if any(looks_like_prompt(cell) or cell.endswith(".") for cell in cells):
            return index
    return 0


def _headless(rows: Sequence[Row], used: list[int], pile: Pile, delimiter: str) -> Iterator[Found]:
    is_named = pile in (*Role, labels.BLACK, labels.WHITE)
    start = 0 if is_named else _first_cards(rows)
    for row in rows[:start]:
        if text := " ".join(row.cells).strip():
            yield drop(row.where, text, _("It looks like a title or a comment."))
    rows = rows[start:]
    columns: Columns = [None] * (used[-1] + 1)
    for at in used:
        if not all(_NUMBER.fullmatch(row.cells[at]) for row in rows if at < len(row.cells)):
            columns[at] = f"{pile} {at}"
    if is_named:  # the sheet's name goes for its main column
        sizes = {at: sum(len(row.cells[at]) for row in rows if at < len(row.cells)) for at in used}
        columns[max(sizes, key=sizes.__getitem__)] = pile
    yield from _cards(rows, columns, pile, delimiter)


def _cards(
    rows: Sequence[Row], columns: Columns, pile: Pile, delimiter: str, *, exact: bool = False
) -> Iterator[Found]:
    by_row = Field.KIND in columns or not any(isinstance(name, Pile) for name in columns)
    for row in rows:
        cells = _rejoined(row.cells, columns, delimiter) if delimiter else row.cells
        if any(cell.strip() for cell in cells[len(columns) :]):
            reason = _("The row has more cells than the heading. Put each card in quotation marks.")
            yield drop(row.where, delimiter.join(cells), reason)
            continue
        named = list(zip(columns, cells, strict=False))
        fields = dict(reversed(named))
        pick, symbol = fields.get(Field.PICK, ""), fields.get(Field.SYMBOL, "")
        if not by_row:
            for name, cell in named:
                if isinstance(name, Pile) and cell.strip():
                    yield Entry(row.where, cell, name, pick, symbol)
        elif any(cell.strip() for cell in cells):
            text = fields.get(Field.TEXT, "")
            kind = labels.pile(fields[Field.KIND]) if Field.KIND in fields else None
            if kind is None and Field.KIND in columns:
                reason = _("It is not marked as a prompt or an answer.")
                yield drop(row.where, " ".join(cells), reason)
            else:
                text = original_cell(text) if exact else text
                yield Entry(row.where, text, kind or pile, pick, symbol, exact)


def _rejoined(cells: list[str], columns: Columns, delimiter: str) -> list[str]:
    """Join again the pieces of a card whose commas were not quoted."""
    extra = len(cells) - len(columns)
    if Field.KIND in columns and Field.TEXT in columns:
        start = columns.index(Field.TEXT)
        end = start + 1 + max(extra, 0)
        if columns[start + 1 : start + 2] in ([Field.DRAW], [Field.PICK]):
            while end < len(cells) and not _NUMBER.fullmatch(cells[end]):
                end += 1
        while end > start + 1 and not cells[end - 1]:
            end -= 1
        return [*cells[:start], delimiter.join(cells[start:end]), *cells[end:]]
    if extra <= 0:
        return cells
    joined = cells[:1]
    for cell in cells[1:]:
        if cell.startswith(" ") and cell.strip():
            joined[-1] += delimiter + cell
        else:
            joined.append(cell)
    return joined
