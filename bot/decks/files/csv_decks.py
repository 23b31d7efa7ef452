"""Parsing CSV and other delimited text. Plain text becomes a sheet of one column."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.decks.files import columns
from bot.decks.files.cards import has_blank
from bot.decks.files.rows import Row, Sheet, line, mostly

_DELIMITERS = "\t;,|"
_SAMPLE = 500
_MOST_LINES_IN_ROW = 20
_DECLARED = re.compile(r'"?sep=([\t;,|])', re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


def parse(texts: Sequence[str]) -> Sheet:
    if declared := _DECLARED.match(texts[0]):
        texts = ["", *texts[1:]]
    if delimiter := declared[1] if declared else _delimiter(texts):
        rows = list(_rows(texts, delimiter))
        return Sheet(rows, delimiter=f"{delimiter} " if _is_spaced(texts, delimiter) else delimiter)
    if _is_quoted_column(texts):
        return Sheet([Row(row.where, [" ".join(row.cells)]) for row in _rows(texts, "\t")])
    return Sheet([Row(line(number), [text]) for number, text in enumerate(texts, start=1)])


def _delimiter(texts: Sequence[str]) -> str | None:
    """Guess the delimiter, or return None for plain text.

    A character that splits a row into known headings is preferred. Otherwise it must occur in most
    lines at a position where ordinary punctuation would not.
    """
    headers = {sign: columns.find_header(list(_rows(texts[:50], sign))) for sign in _DELIMITERS}
    if named := [(at, sign) for sign, (at, names) in headers.items() if sum(map(bool, names)) > 1]:
        return min(named)[1]
    sample = [_QUOTED.sub("x", text) for text in texts[:_SAMPLE] if text.strip()]
    prompts = list(filter(has_blank, sample))
    for sign in _DELIMITERS:
        # In prose, the character follows a word or a lone "..." and precedes a space, or is inside
        # a number.
        unlike_prose = rf"(^|(?<!(?<!\S)\.\.)\.|[?!])[{sign}]|\D[{sign}](?! )|[{sign}](?![ \d])"
        cuts = re.compile(r"\t" if sign == "\t" else unlike_prose)
        if any(mostly(map(cuts.search, some)) for some in (sample, prompts)):
            return sign
    return None


def _is_quoted_column(texts: Sequence[str]) -> bool:
    """True if the text is a one-column CSV, whose quotation marks are not part of the cards."""
    quoted = [_QUOTED.fullmatch(text.strip()) for text in texts if '"' in text]
    return all(quoted) and any(re.search('[,;"]', found[1]) for found in quoted if found)


def _is_spaced(texts: Sequence[str], delimiter: str) -> bool:
    """True if most lines have a space after every delimiter.

    If not, a delimiter followed by a space is probably punctuation inside a card.
    """
    cut = (text for text in texts[:_SAMPLE] if delimiter in text)
    return mostly(not re.search(rf"[{delimiter}]\S", text) for text in cut)


def _rows(texts: Sequence[str], delimiter: str) -> Iterator[Row]:
    """Split the lines into rows. A line with invalid CSV quoting is split at every delimiter."""
    spaced, index = _is_spaced(texts, delimiter), 0
    while index < len(texts):
        cells, used = texts[index].split(delimiter), 1
        if '"' in texts[index]:
            ahead = (text.rstrip(" ") + "\n" for text in texts[index : index + _MOST_LINES_IN_ROW])
            reader = csv.reader(ahead, delimiter=delimiter, strict=True, skipinitialspace=spaced)
            with suppress(csv.Error):
                cells, used = next(reader), reader.line_num
        yield Row(line(index + 1), [cell.lstrip() for cell in cells] if spaced else cells)
        index += used
