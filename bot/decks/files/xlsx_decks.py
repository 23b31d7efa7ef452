"""Parsing Excel's xlsx files.

defusedxml is a dependency only because openpyxl uses it, if installed, to parse XML safely.
"""

import io
import warnings
import zipfile
from datetime import date, time, timedelta
from typing import Any

from bot.decks.files import labels
from bot.decks.files.rows import MOST_ROWS, Row, Sheet, remark, too_many
from bot.decks.model import MOST_CARDS, DeckError, Remark
from bot.i18n import _
from bot.text import visible

SIGNATURE = b"PK\x03\x04"
MOST_UNPACKED = 32 * 2**20
MOST_CELLS = 100 * MOST_CARDS


def parse(content: bytes) -> list[Sheet]:
    try:
        _check_size(content)
        with warnings.catch_warnings(action="ignore"):  # about skipped styles and extensions
            sheets, dropped = _sheets(content)
    except DeckError:
        raise
    except Exception as error:  # a damaged file makes openpyxl raise nearly anything
        raise DeckError(
            _("The file is not an xlsx workbook, or is damaged. Save it again as xlsx or CSV.")
        ) from error
    pile_of = labels.wordy_pile if len(sheets) > 1 else labels.pile
    named = [Sheet(rows, pile_of(name) or f"sheet {name}") for name, rows in sheets.items()]
    return [*named, Sheet((), dropped=dropped)]


def _check_size(content: bytes) -> None:
    """Raise DeckError if the workbook would be too large when unzipped.

    The declared sizes can be trusted, because zipfile reads no more than those.
    """
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise _too_large()


def _sheets(content: bytes) -> tuple[dict[str, list[Row]], list[Remark]]:
    import openpyxl  # noqa: PLC0415 - slow to import, and seldom needed

    book: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    sheets: dict[str, list[Row]] = {}
    dropped: list[Remark] = []
    cells_seen = rows_kept = 0
    for sheet in book.worksheets:
        name = visible(sheet.title)[:40]
        if sheet.sheet_state != "visible":
            dropped.append(remark(_place(name, 1), name, _("The sheet is hidden.")))
            continue
        sheet.reset_dimensions()  # some programs declare them wrongly
        rows = sheets.setdefault(name, [])
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            cells_seen += len(cells) + 1
            if cells_seen > MOST_CELLS:
                raise _too_large()
            is_empty = all(cell.value is None for cell in cells)
            if is_empty and not (rows and rows[-1].cells):
                continue
            rows_kept += 1
            if rows_kept > MOST_ROWS:
                raise too_many()
            where = _place(name, number)
            texts = [] if is_empty else [_text(cell, where, dropped) for cell in cells]
            rows.append(Row(where, texts))
    return {name: rows for name, rows in sheets.items() if rows}, dropped


def _text(cell: Any, where: str, dropped: list[Remark]) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e" or isinstance(value, date | time | timedelta):
        reason = _("The cell holds a date or an error. Format it as text and type it again.")
        dropped.append(remark(where, str(value), reason))
        return ""
    if cell.data_type == "n" and cell.number_format.endswith("%"):
        return f"{value * 100:g}%"
    return str(value).replace("_x000D_", " ")  # how Excel stores a carriage return


def _place(sheet: str, row: int) -> str:
    return _("sheet {sheet}, row {number}").format(sheet=sheet, number=row)


def _too_large() -> DeckError:
    return DeckError(_("The workbook is too large when unpacked. Save only the cards, as CSV."))
