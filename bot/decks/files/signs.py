"""Signs that a whole file was misread. Each gives a note or a refusal, and corrects nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.decks.files.rows import Entry, Found, Note, Sheet, note
from bot.decks.model import DeckError
from bot.i18n import _

_BLANK = re.compile(r"(?<!\w)_+(?!\w)")
_LETTER = re.compile(r"[^\W\d_]")
_SAMPLE = 2000
_LEAST_USED = 0.25
"""The share of a sheet's letters that its cards have, at the least. The rest may be labels."""


def require_prompts_used(sheet: Sheet, found: Sequence[Found]) -> None:
    """Refuse a sheet that has blanks, if none of them is in what was taken for its cards."""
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
    """A note if most of a sheet's text is in no card, with the longest cell that is left out."""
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
    """A note if the file is not UTF-8, with the card that has the most letters to check."""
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
    """The note for a list of prompts whose ellipses were taken for blanks."""
    return note(example.where, example.text, _("I took each ellipsis in the prompts for a blank."))


def no_prompts(first: Entry) -> Note:
    """The note for a deck in which every card was taken for an answer."""
    reason = _(
        "I found no prompts, so this and all the other cards are answers. "
        "A prompt has a blank, written as ___, or is a question."
    )
    return note(first.where, first.text, reason)
