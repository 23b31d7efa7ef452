"""Finding the cards in a sheet of several columns.

Either prompts and answers have a column each, or each row is one card, with columns for its text,
kind and so on.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from statistics import mode

from bot.decks.files import labels, lines
from bot.decks.files.cards import has_blank, key
from bot.decks.files.labels import Field
from bot.decks.files.roles import looks_like_prompt
from bot.decks.files.rows import Entry, Found, Pile, Role, Row, Sheet, mostly, note, remark, title
from bot.decks.model import DeckError, Remark
from bot.formula_escaping import original_cell
from bot.i18n import _

MOST_COLUMNS = 100
_TITLE_ROWS = 20
_SAMPLE = 200
_NUMBER = re.compile(r"[\s\d.,+-]*(?:(?<=\d)[eE][+-]?\d+)?")
_PICK = re.compile(r"(draw|pick|välj):? ?\d", re.IGNORECASE)
_SMALL = re.compile(r"\s*\d?\s*")  # a pick, or nothing
_FINISHED = re.compile(r"""(^|[.?!]["”')]?)\s*$""")

Columns = list[Pile | Field | None]
"""What each column of a sheet holds, or None if that is unknown.

A `Pile` is a column of whole cards, such as prompts. A `Field` is one detail of the row's card,
such as its text or kind.
"""


def find_header(rows: Sequence[Row]) -> tuple[int, Columns]:
    """Return the header row's index and what it says each column holds, or (-1, []) if none.

    A row that names both kinds of card, or both a kind and a text column, is preferred. Otherwise
    the first row with any known heading is used.
    """
    partial: tuple[int, Columns] = -1, []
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
        if any(columns) and len(cells) > 1 and not partial[1]:
            partial = index, columns
    return partial


def is_guessed(sheet: Sheet) -> bool:
    """True if the importer must guess which of the sheet's several columns hold the cards.

    That is so when neither a heading nor the sheet's name says.
    """
    rows = [row for row in sheet.rows[:_SAMPLE] if "".join(row.cells).strip()]
    names = find_header(rows)[1]
    is_named = Field.TEXT in names or any(isinstance(name, Pile) for name in names)
    return len(_by_column(rows)) > 1 and not (is_named or labels.is_named(sheet.pile))


def entries(sheet: Sheet) -> Iterator[Found]:
    """Yield each card in the sheet, not yet validated, and a warning for each skipped row."""
    yield from sheet.dropped
    rows = [row for row in sheet.rows if "".join(row.cells).strip()]
    used = _by_column(rows)
    if len(used) < 2:
        yield from lines.entries(sheet)
        return
    if max(used) >= MOST_COLUMNS:
        raise DeckError(_("A sheet can have {most} columns at most.").format(most=MOST_COLUMNS))

    index, columns = find_header(rows)
    kind = None if labels.has_both(columns) else _kind_column(rows[:_SAMPLE])
    if kind is not None and not any(isinstance(name, Field) for name in columns):
        index, columns = -1, []  # "black" is the first card's kind, not a heading
    titles = rows[index].cells if columns else []
    if not columns and not labels.is_named(sheet.pile):
        index = _first_cards(rows, kind) - 1
        yield from map(_above_cards, rows[: index + 1])
    rows = [row for row in rows[index + 1 :] if row.cells != titles]

    usual = len(columns) or mode([len(row.cells) for row in rows if row.cells[1:]] or [2])
    columns += [None] * ((usual if sheet.delimiter else max(used) + 1) - len(columns))
    if kind is not None and kind < len(columns) and Field.KIND not in columns:
        columns[kind] = Field.KIND
    cells = _by_column(rows)
    _name_by_content(columns, cells, sheet.pile)
    prompts = {
        at
        for at, name in enumerate(columns)
        if name is Role.PROMPT or mostly(map(looks_like_prompt, cells[at][:_SAMPLE]))
    }
    exact = labels.EXACT_TEXT in (each.strip().lower() for each in titles)
    for row in rows:
        whole = _rejoined(row.cells, columns, prompts, sheet.delimiter)
        yield from _cards(Row(row.where, whole), columns, sheet, exact=exact)


def _above_cards(row: Row) -> Remark:
    """Return a remark about a row above the cards, which is a title or an unrecognised header."""
    if len(cells := [cell.strip() for cell in row.cells if cell.strip()]) < 2:
        return title(row.where, cells[0])
    return note(row.where, " | ".join(cells), _("I took this row for the headings."))


def _by_column(rows: Sequence[Row]) -> defaultdict[int, list[str]]:
    """Return the non-empty cells of each column, by column index."""
    cells = defaultdict(list)
    for row in rows:
        for at, cell in enumerate(row.cells):
            if cell.strip():
                cells[at].append(cell.strip())
    return cells


def _kind_column(rows: Sequence[Row]) -> int | None:
    """Return the index of the column that marks each card as a prompt or an answer, or None.

    The column holds either known labels, such as "black" and "white", or any two distinct words.
    """
    with_blanks = _by_column([row for row in rows if any(map(has_blank, row.cells))])
    for at, cells in _by_column(rows).items():
        is_filled = len(cells) > max(1, len(rows) * 0.7)
        if is_filled and (
            mostly(map(labels.pile, cells)) or _is_pair(cells, with_blanks[at], rows)
        ):
            return at
    return None


def _is_pair(cells: Sequence[str], marks: Sequence[str], rows: Sequence[Row]) -> bool:
    """True if a column holds just two distinct words, and the rows with one are mostly prompts.

    `cells` are the column's non-empty cells, and `marks` are those whose row contains `___`.
    """
    if len(cells) <= 5 or len(set(cells[1:])) != 2 or len(marks) < 2 or len(set(marks)) != 1:
        return False
    marked = (row for row in rows if marks[0] in map(str.strip, row.cells))
    return mostly(any(map(looks_like_prompt, row.cells)) for row in marked)


def _first_cards(rows: Sequence[Row], kind: int | None) -> int:
    """Return the index of the first row of cards, below any title or unrecognised header.

    `kind` is the index of the column that marks each card as a prompt or an answer, if any.
    """
    if kind is not None:
        first, *others = ("".join(row.cells[kind : kind + 1]) for row in rows)
        return 0 if labels.pile(first) or first in others else 1
    for index, row in enumerate(rows[:3]):
        ends_sentence = any(cell.strip().endswith((".", "…")) for cell in row.cells)
        if ends_sentence or any(map(looks_like_prompt, row.cells)):
            return index
    return 0


def _name_by_content(columns: Columns, cells: defaultdict[int, list[str]], pile: Pile) -> None:
    """Guess from their cells what the unrecognised columns hold, and set that in `columns`.

    `cells` is keyed by column index. `pile` is the whole sheet's label, such as "prompts". A column
    of cards is labelled with that, or with that and its index.
    """
    free, is_bare = [], not any(columns)
    for at, texts in ((at, cells[at]) for at, name in enumerate(columns) if not name):
        is_numbers = all(map(_NUMBER.fullmatch, texts))
        if mostly(map(_PICK.match, texts)) or (is_bare and {"1"} <= set(texts) <= set("123")):
            columns[at] = Field.PICK
        elif not is_numbers and len(set(texts)) * 3 > len(texts):  # not a repeated pack name
            free.append(at)
    free.sort(key=lambda at: sum(map(len, cells[at])), reverse=True)
    piles = sum(isinstance(name, Pile) for name in columns)
    if Field.TEXT in columns or not free or (piles and (piles > 1 or len(columns) > 2)):
        return
    if Field.KIND in columns:
        rows = len(cells[columns.index(Field.KIND)])
        columns[next((at for at in free if _has_prompts(cells[at], rows)), free[0])] = Field.TEXT
        return
    for at in free:
        columns[at] = f"{pile} {at}"
    if labels.is_named(pile) and not piles:  # the sheet's name applies to its main column
        columns[free[0]] = pile


def _has_prompts(cells: Sequence[str], rows: int) -> bool:
    """True if a column is mostly filled, and enough of its cells contain `___` to be prompts.

    `cells` are its non-empty cells, and `rows` is the number of rows of cards.
    """
    return len(cells) > rows * 0.7 and sum(map(has_blank, cells)) >= max(2, rows / 20)


def _rejoined(cells: list[str], columns: Columns, prompts: set[int], delimiter: str) -> list[str]:
    """Return a row's cells, rejoining any card that was split at an unquoted delimiter.

    `prompts` has the indexes of the columns that hold prompts.
    """
    if not delimiter.strip():  # cards contain no tabs, so none was split
        return cells
    joined, surplus = cells[:1], len(cells) - len(columns)
    for cell in cells[1:]:
        at = len(joined) - 1
        is_text = columns[at : at + 1] == [Field.TEXT]
        goes_on = cell.startswith(" ") and not _FINISHED.search(joined[-1])
        if surplus > 0:
            is_cut = goes_on or is_text
        else:
            is_cut = goes_on and (is_text or (at in prompts and _ends_prompt(cell)))
        if is_cut and not _SMALL.fullmatch(cell):
            joined[-1] += delimiter + cell
            surplus -= 1
        else:
            joined.append(cell)
    return joined


def _ends_prompt(cell: str) -> bool:
    return looks_like_prompt(cell) or (cell[1:2].islower() and bool(_FINISHED.search(cell)))


def _cards(row: Row, columns: Columns, sheet: Sheet, *, exact: bool) -> Iterator[Found]:
    if "".join(row.cells[len(columns) :]).strip():
        reason = _("The row has more cells than the heading. Put each card in quotation marks.")
        yield remark(row.where, sheet.delimiter.join(row.cells), reason)
        return
    named = list(zip_longest(columns, row.cells, fillvalue=""))
    fields = dict(reversed(named))
    pick, symbol = fields.get(Field.PICK, ""), fields.get(Field.SYMBOL, "")
    piles = [(name, cell) for name, cell in named[: len(columns)] if isinstance(name, Pile)]
    if Field.TEXT in fields and (Field.KIND in fields or not piles):
        kind, text = fields.get(Field.KIND, "").strip(), fields[Field.TEXT]
        pile = labels.pile(kind) or (f"kind {key(kind)}" if kind else sheet.pile)
        yield Entry(row.where, original_cell(text) if exact else text, pile, pick, symbol, exact)
    else:
        yield from (
            Entry(row.where, cell, name, pick, symbol) for name, cell in piles if cell.strip()
        )
