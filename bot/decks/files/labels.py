"""Recognising the headings, in English and Swedish, of a file's columns, sheets and sections."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from typing import TypeVar

from bot.decks.files.rows import Pile, Role
from bot.text import visible

COLOURS = BLACK, WHITE = "black", "white"
EXACT_TEXT = "exact text"
_LONGEST = 200
_T = TypeVar("_T")


class Field(Enum):
    """What a column holds, in a sheet where each row is one card."""

    KIND = auto()
    TEXT = auto()
    PICK = auto()
    DRAW = auto()
    SYMBOL = auto()


_PILE_WORDS: dict[Pile, str] = {
    Role.PROMPT: "prompt prompts question questions call calls setup setups q "
    "fråga frågor frågekort frågekorten påstående påståenden",
    Role.ANSWER: "answer answers response responses punchline punchlines a "
    "svar svaren svarskort svarskorten",
    BLACK: "black blacks svart svarta",
    WHITE: "white whites vit vitt vita",
}
_FIELD_WORDS = {
    Field.KIND: "kind type color colour role typ färg sort korttyp",
    Field.TEXT: "text content card kort korttext",
    Field.PICK: "pick picks numanswers blanks antal",
    Field.DRAW: "draw",
    Field.SYMBOL: "symbol",
}
_PILES = {word: pile for pile, words in _PILE_WORDS.items() for word in words.split()}
_FIELDS = {word: field for field, words in _FIELD_WORDS.items() for word in words.split()}
_FILLERS = re.compile(r"(?<=.)(cards?|kort(en)?|text)$|^(card|exact)(?=.)")


@functools.lru_cache(maxsize=256)  # called for every card if each row gives its card's kind
def pile(text: str) -> Pile | None:
    """Return the pile (group of cards) that a heading such as "Black cards:" names, or None.

    The text must be only the label, apart from filler words and notes in parentheses.
    """
    return _look_up(text, _PILES)


@functools.lru_cache(maxsize=256)
def field(text: str) -> Field | None:
    """Return the field that a column heading such as "Pick" names, or None."""
    return _look_up(text, _FIELDS)


def wordy_pile(text: str) -> Pile | None:
    """Return the card group (prompts, answers, black or white) that a heading names, or None.

    Unlike `pile`, it accepts other words around the label, as in "Write your answers here".
    """
    named = [_PILES[word] for word in _words(text) if len(word) > 1 and word in _PILES]
    return named[0] if named and not has_both(named) else pile(text)


def is_named(name: Pile) -> bool:
    """True if a group of cards has one of the known labels: prompts, answers, black or white."""
    return name in _PILE_WORDS


def has_both(names: Iterable[object]) -> bool:
    """True if these labels of card groups include both prompts and answers, or black and white."""
    found = set(names)
    return found >= set(Role) or found >= {BLACK, WHITE}


def without_notes(text: str) -> str:
    """Return a heading without its parts in parentheses."""
    return re.sub(r"\([^()]*\)", "", visible(text[:_LONGEST])).strip()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", without_notes(text)).lower())


def _look_up(text: str, known: dict[str, _T]) -> _T | None:
    if "__" in without_notes(text):
        return None
    word = "".join(_words(text))
    return known.get(word) or known.get(_FILLERS.sub("", word, count=1))
