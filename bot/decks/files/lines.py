"""Finding the cards in a sheet of one column.

Prompts and answers may be under headings, separated by a line of dashes, or mixed together.
"""

import re
from collections.abc import Iterator, Sequence

from bot.decks.files import labels
from bot.decks.files.roles import looks_like_prompt
from bot.decks.files.rows import Entry, Found, Pile, Role, Sheet, mostly, title

_TITLE_LINES = 5
_SAMPLE = 200
_RULE = re.compile(r"([-=\u2013\u2014] ?){3,}|[\u2013\u2014]+-*")
# What a list may have around each card: a bullet or a number, and quotation marks.
_DECORATIONS = (
    re.compile(r"(?:[-*•]|\d+[.)])\s+(.*)"),
    re.compile(r"""(?:"(?!.*".*")|['`])(.*)["'`],?"""),
)


def entries(sheet: Sheet) -> Iterator[Found]:
    """Yield the sheet's raw cards, and a remark for each line that is skipped as a title or
    comment.
    """
    pile, texts = sheet.pile, ["".join(row.cells).strip() for row in sheet.rows]
    start = _first_heading(texts)
    is_shipped = start is not None and texts[start].lower() in {"[prompts]", "[answers]"}
    titles = _lines_above_cards(texts, start)
    has_cards = False
    for index, card in enumerate(_undecorated(texts)):
        where, text = sheet.rows[index].where, texts[index]
        if not text or (is_shipped and text.startswith("#")):
            continue
        if _RULE.fullmatch(text):
            if has_cards and pile == sheet.pile and not labels.is_named(pile):
                pile = f"{pile} below the dashes"
        elif heading := _heading(texts, index, is_expected=start is not None):
            pile = heading
        elif index == 0 and (start or labels.field(text) is labels.Field.TEXT):
            continue  # a title above a heading, or the header of a lone column
        elif text.startswith(("# ", "// ")) or index < titles:
            yield title(where, text)
        else:
            has_cards = True
            yield Entry(where, card, pile)


def _lines_above_cards(texts: Sequence[str], first_heading: int | None) -> int:
    if first_heading is not None:
        return first_heading
    return 1 if _is_title(texts) else 0


def _undecorated(texts: Sequence[str]) -> Sequence[str]:
    """Strip bullets, numbering and quotation marks from the lines, if most lines have them."""
    for pattern in _DECORATIONS:
        sample = (text for text in texts[:_SAMPLE] if text and not labels.pile(text))
        if mostly(map(pattern.fullmatch, sample)):
            found = zip(map(pattern.fullmatch, texts), texts, strict=True)
            texts = [match.groups()[-1] if match else text for match, text in found]
    return texts


def _first_heading(texts: Sequence[str]) -> int | None:
    """Return the line index of the first heading, or None if there is none before the cards."""
    titles = 0
    for index, text in enumerate(texts):
        if _heading(texts, index, is_expected=True):
            return index
        if text and not text.startswith("#"):
            titles += 1
            if titles == _TITLE_LINES or looks_like_prompt(text):
                break
    return None


def _heading(texts: Sequence[str], index: int, *, is_expected: bool) -> Pile | None:
    """Return the pile (group of cards) that line `index` is the heading of, or else None.

    A heading ends with a colon, or follows an empty line or dashes. With `is_expected` (the file
    may use headings), neither is needed, except for a bare word such as "white", which could be a
    card.
    """
    text, above = texts[index], texts[index - 1] if index else ""
    is_apart = not above or _RULE.fullmatch(above) or text.endswith(":")
    if len(text) < 2 or text.endswith((".", "?")) or not (is_apart or is_expected):
        return None
    pile = labels.pile(text)
    is_bare = text.isalpha() and (text.islower() or not isinstance(pile, Role))
    return pile if is_apart or not is_bare else None


def _is_title(texts: Sequence[str]) -> bool:
    """True if the first line is a title: it is underlined, or set apart by an empty line."""
    if len(texts) > 2 and texts[0] and texts[1].startswith("===") and _RULE.fullmatch(texts[1]):
        return True
    filled = [bool(text) and not _RULE.fullmatch(text) for text in texts[:4]]
    return filled == [True, False, True, True] and not texts[1] and not looks_like_prompt(texts[0])
