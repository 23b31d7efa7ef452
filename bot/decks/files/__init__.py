"""Reading the deck files that people have. A format is told by its content alone.

Each format's reader finds entries. `roles` tells prompts from answers where the file does not,
and `collect` cleans them into a deck.
"""

from collections.abc import Iterable

from bot.decks.files import encoding, json_decks, lines, sheet, workbook
from bot.decks.files.collect import collect
from bot.decks.files.entry import Found
from bot.decks.model import MOST_BYTES, DeckError, Reading
from bot.i18n import _


def read(content: bytes) -> Reading:
    """The deck in a file, and what was left out of it. Raises nothing but DeckError."""
    if len(content) > MOST_BYTES:
        raise DeckError(
            _("The file is larger than {most} MB. Split it into several decks.").format(
                most=MOST_BYTES // 2**20
            )
        )
    return collect(_entries(content))


def _entries(content: bytes) -> Iterable[Found]:
    if content.startswith(workbook.SIGNATURE):
        return workbook.entries(content)
    text = encoding.decode(content)
    if json_decks.begins(text):
        return json_decks.entries(text)
    rows = lines.split(text)
    if lines.is_shipped_format(rows):
        return lines.shipped_entries(rows)
    return sheet.entries(rows)
