"""The shapes that a file passes through: sheets of rows, then entries not yet cleaned."""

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


# A role, or the name of a colour, column or sheet whose cards share a role that is still unknown.
Pile = Role | str


class Row(NamedTuple):
    where: str
    cells: list[str]


class Sheet(NamedTuple):
    """What every format is parsed into."""

    rows: Sequence[Row]
    pile: Pile = "cards"  # of the cards that come under no heading
    delimiter: str = ""  # if it had one, a card may have been cut at it
    dropped: Sequence[Remark] = ()


class Entry(NamedTuple):
    where: str
    text: str
    pile: Pile
    pick: str = ""
    symbol: str = ""
    exact: bool = False  # exported from here, so already clean


class Note(Remark):
    """A remark about a whole file. Its text is an example, and no dropped card."""


Found = Entry | Remark


def count_cards(found: Iterable[Found]) -> int:
    return sum(not isinstance(each, Note) for each in found)


def remark(where: str, text: str, reason: str) -> Remark:
    cut = "…" if len(text) > _MOST_QUOTED else ""
    return Remark(where, visible(text[:_MOST_QUOTED]).strip() + cut, reason)


def note(where: str, text: str, reason: str) -> Note:
    return Note(*remark(where, text, reason))


def title(where: str, text: str) -> Remark:
    return remark(where, text, _("It looks like a title or a comment."))


def line(number: int) -> str:
    return _("line {number}").format(number=number)


def mostly(found: Iterable[object]) -> bool:
    votes = list(map(bool, found))
    return sum(votes) > len(votes) * 0.6


def too_many() -> DeckError:
    text = _("The file has more than {most} cards. Split it into several decks.")
    return DeckError(text.format(most=MOST_CARDS))


def no_deck() -> DeckError:
    return DeckError(
        _("This is not a deck file. Save the cards as CSV, xlsx, JSON, YAML or plain text.")
    )
