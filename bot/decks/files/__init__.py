"""Reading the deck files that people have. A format is told by its content alone.

Each format's reader finds entries. `roles` tells prompts from answers where the file does not,
and `collect` cleans them into a deck.
"""

import re
from collections.abc import Iterable

from bot.decks.files import csv_decks, json_decks, lines, xlsx_decks
from bot.decks.files.collect import collect
from bot.decks.files.entry import Found, no_deck
from bot.decks.model import MOST_BYTES, DeckError, Reading
from bot.i18n import _
from bot.text import encoding_of

_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html)", re.IGNORECASE)
_CODE_FENCE = re.compile(r"(?<![^\r\n])```\w* *(?![^\r\n])")


def read(content: bytes) -> Reading:
    """The deck in a file, and what was left out of it. Raises nothing but DeckError."""
    if len(content) > MOST_BYTES:
        text = _("The file is larger than {most} MB. Split it into several decks.")
        raise DeckError(text.format(most=MOST_BYTES // 2**20))
    return collect(_entries(content))


def _entries(content: bytes) -> Iterable[Found]:
    if content.startswith(xlsx_decks.SIGNATURE):
        return xlsx_decks.entries(content)
    text = _text(content)
    if json_decks.is_json(text):
        return json_decks.entries(text)
    rows = lines.split(text)
    if lines.is_shipped_format(rows):
        return lines.shipped_entries(rows)
    return csv_decks.entries(rows)


def _text(content: bytes) -> str:
    """The file's text. A code fence is blanked, so that the lines keep their numbers."""
    try:
        text = content.decode(encoding_of(content)).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError:
        raise no_deck() from None
    # A stray NUL is cleaned from its card. Many of them mean a binary file.
    if _DOCUMENT.match(text) or text.count("\0") > max(1, len(text) // 1000):
        raise no_deck()
    return _CODE_FENCE.sub("", text)
