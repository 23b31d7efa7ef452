"""Reading uploaded deck files. The format is detected from the content, not the file name.

1. `csv_decks`, `xlsx_decks` and `trees` turn a file into sheets of rows. `trees` takes the
   output of `json_decks` or `yaml_decks`.
2. `columns` and `lines` find the cards in a sheet, and group them into piles (see `rows.Pile`).
3. `roles` decides which piles are prompts and which are answers.
4. `collect` builds the deck. It cleans each card with `cards`, and checks it with `doubts`.

`signs` checks the result for signs that the whole file was misread.
"""

import re
from collections.abc import Sequence
from itertools import islice

from bot.decks.files import columns, csv_decks, json_decks, signs, trees, xlsx_decks
from bot.decks.files.collect import collect
from bot.decks.files.rows import MOST_ROWS, Found, Role, Sheet, count_cards, no_deck, too_many
from bot.decks.model import MOST_BYTES, MOST_CARDS, DeckError, Reading
from bot.encodings import DECK_ENCODINGS, encoding_of
from bot.i18n import _

_PICTURES = b"\x89PNG", b"\xff\xd8\xff", b"GIF8"
_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html)", re.IGNORECASE)
_CODE_FENCE = re.compile(r"(?<![^\r\n])```\w* *(?![^\r\n])")


def read(content: bytes, second: bytes | None = None, kind: str | None = None) -> Reading:
    """Read a deck from the bytes of one or two files. Any bad content raises DeckError.

    `kind` is "prompt" or "answer". It is used if the first file does not label its cards.
    """
    role = Role(kind) if kind else None
    if second is None:
        return collect([_parse(content)], role)
    return collect(
        [_parse_named(_("first file"), content), _parse_named(_("second file"), second)], role
    )


def read_text(text: str) -> Reading:
    """Read a deck from text with one card on each line, such as a deck that ships with the bot."""
    return collect([_in_sheets([csv_decks.parse(text.rstrip().split("\n"))])], None)


def _parse_named(name: str, content: bytes) -> list[Found]:
    """Parse one of two files, and put the file's `name` before each location and error."""
    try:
        return [each._replace(where=f"{name}, {each.where}") for each in _parse(content)]
    except DeckError as error:
        raise DeckError(f"{name.capitalize()}: {error}") from None


def _parse(content: bytes) -> list[Found]:
    """Parse a file of any format into raw cards, and remarks about what was skipped or guessed."""
    if len(content) > MOST_BYTES:
        text = _("The file is larger than {most} MB. Split it into several decks.")
        raise DeckError(text.format(most=MOST_BYTES // 2**20))
    if content.startswith(xlsx_decks.SIGNATURE):
        return _in_sheets(xlsx_decks.parse(content))
    encoding = encoding_of(content, DECK_ENCODINGS)
    found = _in_sheets([_sheet(_text(content, encoding))])
    return found if content.isascii() else [*signs.guessed_encoding(encoding, found), *found]


def _in_sheets(sheets: Sequence[Sheet]) -> list[Found]:
    found: list[Found] = []
    count = 0
    for sheet in sheets:
        entries = list(islice(columns.entries(sheet), 2 * MOST_CARDS))
        if (count := count + count_cards(entries)) > MOST_CARDS:
            raise too_many()
        found += entries
        if columns.is_guessed(sheet):
            signs.require_prompts_used(sheet, entries)
            found += signs.unused(sheet, entries)
    if not count:
        raise DeckError(_("The file has no cards in it."))
    return found


def _sheet(text: str) -> Sheet:
    if json_decks.is_json(text):
        return trees.sheet(json_decks.parse(text), len(text))
    lines = re.split(r"\r{0,2}\n|\r", text.rstrip(), maxsplit=MOST_ROWS)
    if len(lines) > MOST_ROWS:
        raise too_many()
    from bot.decks.files import yaml_decks  # noqa: PLC0415 - only an import needs PyYAML

    if tree := yaml_decks.parse(lines):
        return trees.sheet(tree, len(text))
    return csv_decks.parse(lines)


def _text(content: bytes, encoding: str) -> str:
    """Decode a text file, and raise DeckError if it is binary or a document such as a PDF.

    Markdown code fences become empty lines, so that line numbers do not change.
    """
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError:
        raise no_deck() from None
    # A stray NUL is removed when its card is cleaned. Many NULs mean a binary file.
    is_binary = content.startswith(_PICTURES) or text.count("\0") > max(1, len(text) // 1000)
    if is_binary or _DOCUMENT.match(text):
        raise no_deck()
    return _CODE_FENCE.sub("", text)
