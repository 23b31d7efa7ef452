"""The intermediate types of a deck import: sheets of rows, and then entries (uncleaned cards)."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from bot.decks.model import MOST_CARDS, DeckError, Remark
from bot.i18n import _
from bot.text import visible

MOST_ROWS = 4 * MOST_CARDS
_MOST_QUOTED = 200


class Role(Enum):
    PROMPT = "prompt"
    ANSWER = "answer"


# A pile is a group of cards that are probably all of one kind. It is identified by its role if that
# is known, or else by the name of its colour, column or sheet.
Pile = Role | str


class Row(NamedTuple):
    where: str
    cells: list[str]


class Sheet(NamedTuple):
    """Rows of text cells. Every file format is parsed into this form."""

    rows: Sequence[Row]
    pile: Pile = "cards"  # the pile of the cards that are under no heading
    delimiter: str = ""  # set for CSV, where a card may have been split at the delimiter
    dropped: Sequence[Remark] = ()


class Entry(NamedTuple):
    """One card as it was found in a deck file, before its text is cleaned.

    `where` is its place in the file, such as "line 3", to quote in warnings to the uploader.
    """

    where: str
    text: str
    pile: Pile
    pick: str = ""
    symbol: str = ""
    exact: bool = False  # True if the bot exported the card, so it needs no cleaning


class Note(Remark):
    """A warning to the uploader about a deck file as a whole, rather than about one card.

    Its `text` is an example from the file, not a dropped card.
    """


Found = Entry | Remark


def count_cards(found: Iterable[Found]) -> int:
    return sum(not isinstance(each, Note) for each in found)


def remark(where: str, text: str, reason: str) -> Remark:
    """Build a warning to the uploader about `text`, found at `where` in a deck file.

    A long text is cut to `_MOST_QUOTED` characters.
    """
    cut = "…" if len(text) > _MOST_QUOTED else ""
    return Remark(where, visible(text[:_MOST_QUOTED]).strip() + cut, reason)


def note(where: str, text: str, reason: str) -> Note:
    return Note(*remark(where, text, reason))


def title(where: str, text: str) -> Remark:
    """Return the warning that a deck file's line was skipped as a likely title or comment."""
    return remark(where, text, _("It looks like a title or a comment."))


def line(number: int) -> str:
    return _("line {number}").format(number=number)


def mostly(found: Iterable[object]) -> bool:
    """True if more than 60% of the values are truthy. False if there are no values."""
    votes = list(map(bool, found))
    return sum(votes) > len(votes) * 0.6


def too_many() -> DeckError:
    text = _("The file has more than {most} cards. Split it into several decks.")
    return DeckError(text.format(most=MOST_CARDS))


def no_deck() -> DeckError:
    return DeckError(
        _("This is not a deck file. Save the cards as CSV, xlsx, JSON, YAML or plain text.")
    )
