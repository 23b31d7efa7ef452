"""What a format's reader finds, before it is cleaned."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.decks.model import MOST_CARDS, DeckError, Dropped
from bot.i18n import _
from bot.text import visible

_MOST_QUOTED = 200


class Role(Enum):
    PROMPT = auto()
    ANSWER = auto()


# A role, or the name of a colour, column or sheet whose cards share a role that is still unknown.
Pile = Role | str


@dataclass(frozen=True, slots=True)
class Entry:
    where: str
    text: str
    pile: Pile
    pick: str = ""
    symbol: str = ""
    exact: bool = False  # exported from here, so already clean


Found = Entry | Dropped


def drop(where: str, text: str, reason: str) -> Dropped:
    cut = "…" if len(text) > _MOST_QUOTED else ""
    return Dropped(where, visible(text[:_MOST_QUOTED]).strip() + cut, reason)


def too_many() -> DeckError:
    text = _("The file has more than {most} cards. Split it into several decks.")
    return DeckError(text.format(most=MOST_CARDS))


def no_deck() -> DeckError:
    return DeckError(_("This is not a deck file. Save the cards as CSV, xlsx, JSON or plain text."))
