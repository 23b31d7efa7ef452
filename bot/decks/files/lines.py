"""Reading plain text with a card a line: under headings, around a line of dashes, or mixed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.decks.files import labels
from bot.decks.files.entry import Entry, Found, Pile, Role, drop, too_many
from bot.decks.files.roles import looks_like_prompt
from bot.decks.model import MOST_CARDS
from bot.i18n import _

MOST_LINES = 4 * MOST_CARDS
_TITLE_LINES = 5
_RULE = re.compile(r"\s*([-=\u2013\u2014] ?){3,}\s*|\s*[\u2013\u2014]+-*\s*")
_BULLET = re.compile(r"\s*([-*•]|\d+[.)])\s+")
_SYMBOL = re.compile(r"\[(\w+)\]$")
_SECTIONS = {"[prompts]": Role.PROMPT, "[answers]": Role.ANSWER}


class Line(NamedTuple):
    where: str
    text: str


def place(number: int) -> str:
    return _("line {number}").format(number=number)


def split(text: str) -> list[str]:
    lines = re.split(r"\r{0,2}\n|\r", text.rstrip(), maxsplit=MOST_LINES)
    if len(lines) > MOST_LINES:
        raise too_many()
    return lines


def is_shipped_format(lines: Sequence[str]) -> bool:
    significant = (line for line in map(str.strip, lines) if line and not line.startswith("#"))
    return next(significant, "").lower() in _SECTIONS


def shipped_entries(lines: Sequence[str]) -> Iterator[Entry]:
    role = Role.PROMPT
    for number, line in enumerate(map(str.strip, lines), start=1):
        if line.lower() in _SECTIONS:
            role = _SECTIONS[line.lower()]
        elif role is Role.PROMPT and not line.startswith("#") and (tag := _SYMBOL.search(line)):
            yield Entry(place(number), line[: tag.start()], role, symbol=tag[1])
        elif line and not line.startswith("#"):
            yield Entry(place(number), line, role)


def entries(lines: Sequence[Line], pile: Pile) -> Iterator[Found]:
    """The cards on the lines. Those that come under no heading go into `pile`."""
    texts = [line.text.strip() for line in lines]
    headed = _first_heading(texts)
    listed = sum(bool(_BULLET.match(text)) for text in texts) > sum(map(bool, texts)) * 0.7
    divided, has_title = False, _is_title(texts)
    top = 1 if has_title else next((index for index, text in enumerate(texts) if text), 0)
    for index in range(headed or 0, len(lines)):
        where, text = lines[index].where, texts[index]
        if _RULE.fullmatch(text):
            if headed is None and not divided and isinstance(pile, str) and index > top:
                pile, divided = f"{pile} below the dashes", True
        elif headed is not None and (heading := _heading(texts, index)):
            pile = heading
        elif text.startswith(("# ", "// ")) or (index == 0 and has_title):
            yield drop(where, text, _("It looks like a title or a comment."))
        elif text:
            bullet = _BULLET.match(text) if listed else None
            yield Entry(where, text[bullet.end() :] if bullet else text, pile)


def _first_heading(texts: Sequence[str]) -> int | None:
    for index, text in enumerate(texts[:_TITLE_LINES]):
        if _heading(texts, index):
            return index
        if looks_like_prompt(text):
            break
    return None


def _heading(texts: Sequence[str], index: int) -> Pile | None:
    """The pile that a line is the heading of. A bare "white" is a card unless it is set apart."""
    text, above = texts[index], texts[index - 1] if index else ""
    pile = labels.pile(text) if len(text) > 1 and not text.endswith((".", "?")) else None
    is_bare = text.isalpha() and (text.islower() or not isinstance(pile, Role))
    return None if is_bare and above and not _RULE.fullmatch(above) else pile


def _is_title(texts: Sequence[str]) -> bool:
    """Whether the first line is underlined, or set apart from lines that follow each other."""
    if len(texts) > 2 and texts[0] and texts[1].startswith("===") and _RULE.fullmatch(texts[1]):
        return True
    filled = [bool(text) and not _RULE.fullmatch(text) for text in texts[:4]]
    return filled == [True, False, True, True] and not texts[1] and not looks_like_prompt(texts[0])
