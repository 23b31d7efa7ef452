"""CSV and its kin: telling them from plain text, reading them, and writing one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from bot.decks.files import columns, labels, lines
from bot.decks.files.cards import BLANKS
from bot.decks.files.entry import Found
from bot.decks.model import Deck
from bot.formula_escaping import safe_cell

_DELIMITERS = "\t;,|"
_SAMPLE = 500
_MOST_LINES_IN_ROW = 20
_DECLARED = re.compile(r'"?sep=([\t;,|])', re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_NO_NAME = "cards"


def export(deck: Deck) -> bytes:
    """A sheet that reads as exactly this deck. Its header asks the reader to clean nothing."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(("kind", labels.EXACT_TEXT, "pick", "symbol"))
    writer.writerows(
        ("prompt", safe_cell(prompt.text), prompt.pick, prompt.symbol) for prompt in deck.prompts
    )
    writer.writerows(("answer", safe_cell(answer), "", "") for answer in deck.answers)
    return file.getvalue().encode("utf-8-sig")


def entries(texts: Sequence[str]) -> Iterator[Found]:
    if declared := _DECLARED.match(texts[0]):
        texts = ["", *texts[1:]]
    if delimiter := declared[1] if declared else _delimiter(texts):
        return columns.entries(list(_rows(texts, delimiter)), _NO_NAME, delimiter)
    if _is_quoted_column(texts):
        rows = _rows(texts, "\t")
        return lines.entries([lines.Line(row.where, " ".join(row.cells)) for row in rows], _NO_NAME)
    numbered = enumerate(texts, start=1)
    return lines.entries([lines.Line(lines.place(at), text) for at, text in numbered], _NO_NAME)


def _delimiter(texts: Sequence[str]) -> str | None:
    """The sign that yields a header, or else the one that cuts most lines as prose would not."""
    headers = {sign: columns.find_header(list(_rows(texts[:50], sign))) for sign in _DELIMITERS}
    named = [
        (found[0], sign)
        for sign, found in headers.items()
        if found and sum(map(bool, found[1])) > 1
    ]
    if named:
        return min(named)[1]
    sample = [_QUOTED.sub("x", text) for text in texts[:_SAMPLE] if text.strip()]
    prompts = [text for text in sample if BLANKS.search(text)]
    for sign in _DELIMITERS:
        # In prose the sign stands between a word and a space, or inside a number.
        unlike_prose = rf"(^|[.?!])[{sign}]|\D[{sign}](?! )|[{sign}](?![ \d])"
        cuts = re.compile(r"\t" if sign == "\t" else unlike_prose)
        if any(_mostly(map(cuts.search, some)) for some in (sample, prompts)):
            return sign
    return None


def _mostly(found: Iterable[object]) -> bool:
    votes = list(map(bool, found))
    return sum(votes) > len(votes) * 0.6


def _is_quoted_column(texts: Sequence[str]) -> bool:
    """Whether a spreadsheet put the quotation marks there, and not the cards' writer."""
    quoted = [_QUOTED.fullmatch(text.strip()) for text in texts if '"' in text]
    if not all(quoted):
        return False
    needed = any(re.search('[,;"]', found[1]) for found in quoted if found)
    return needed or len(quoted) == sum(bool(text.strip()) for text in texts)


def _rows(texts: Sequence[str], delimiter: str) -> Iterator[columns.Row]:
    """The lines as rows. One that is not quoted as CSV is cut at each delimiter, quotes and all."""
    spaced = _mostly(
        not re.search(rf"[{delimiter}]\S", text) for text in texts[:_SAMPLE] if delimiter in text
    )
    index = 0
    while index < len(texts):
        cells, used = texts[index].split(delimiter), 1
        if '"' in texts[index]:
            ahead = (text.rstrip(" ") + "\n" for text in texts[index : index + _MOST_LINES_IN_ROW])
            reader = csv.reader(ahead, delimiter=delimiter, strict=True, skipinitialspace=spaced)
            with suppress(csv.Error):
                cells, used = next(reader), reader.line_num
        yield columns.Row(lines.place(index + 1), cells)
        index += used
