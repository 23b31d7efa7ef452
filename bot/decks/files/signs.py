"""Checks for signs that a whole file was misread. They warn or raise, and correct nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.decks.files.rows import Entry, Found, Note, Sheet, note
from bot.decks.model import DeckError
from bot.i18n import _

_BLANK = re.compile(r"(?<!\w)_+(?!\w)")
_LETTER = re.compile(r"[^\W\d_]")
_SAMPLE = 2000
_LEAST_USED = 0.25
"""A warning is given if less than this fraction of a sheet's letters ended up in cards."""


def require_prompts_used(sheet: Sheet, found: Sequence[Found]) -> None:
    """Raise DeckError if several rows have blanks (___), but none of the cards found has one.

    That means that the column of prompts was missed.
    """
    if any(_BLANK.search(each.text) for each in found):
        return
    rows = [row for row in sheet.rows[1:] if any(map(_BLANK.search, row.cells))]
    if len(rows) > 1:
        text = _(
            "The file has prompts, as at {where}, but I cannot tell them from the rest of it. "
            "Save only the cards, as JSON or in a sheet with the headings Prompts and Answers."
        )
        raise DeckError(text.format(where=rows[0].where))


def unused(sheet: Sheet, found: Sequence[Found]) -> Iterator[Note]:
    """Yield a warning if most of the sheet's text is in no card. It quotes an unused cell."""
    rows = sheet.rows[1:_SAMPLE]
    places = {row.where for row in rows}
    taken = [each for each in found if each.where in places]
    cells = [(row.where, cell) for row in rows for cell in row.cells]
    if _letters(each.text for each in taken) < _LEAST_USED * _letters(cell for _at, cell in cells):
        texts = {each.text.strip() for each in taken}
        left_out = [pair for pair in cells if pair[1].strip() not in texts] or cells
        reason = _("Most of the file's text is in no card. Check that I took the right column.")
        yield note(*max(left_out, key=lambda pair: len(pair[1])), reason)


def _letters(texts: Iterable[str]) -> int:
    return sum(len(_LETTER.findall(text)) for text in texts)


def guessed_encoding(encoding: str, found: Sequence[Found]) -> Iterator[Note]:
    """Yield a warning if the file is not UTF-8. It quotes a card for the user to check."""
    if encoding.lower().startswith("utf-8"):
        return
    entries = [each for each in found if isinstance(each, Entry) and not each.text.isascii()]
    if entries:
        card = max(entries, key=lambda each: sum(not c.isascii() for c in set(each.text[:200])))
        reason = _(
            "The file is not UTF-8, so I read it as {encoding}. "
            "If any letter of this card is wrong, save the file as UTF-8."
        )
        yield note(card.where, card.text, reason.format(encoding=encoding))


def ellipses(example: Entry) -> Note:
    """Return the warning that the ellipses in a file's prompts were read as blanks."""
    return note(example.where, example.text, _("I took each ellipsis in the prompts for a blank."))


def no_prompts(first: Entry) -> Note:
    """Return the warning that the file has only answers. It quotes `first`, the first card."""
    reason = _(
        "I found no prompts, so this and all the other cards are answers. "
        "A prompt has a blank, written as ___, or is a question."
    )
    return note(first.where, first.text, reason)
