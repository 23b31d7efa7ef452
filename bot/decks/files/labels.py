"""The words by which a file says what its columns, sheets and sections hold."""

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
    """A column of a sheet that has a card a row."""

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


@functools.lru_cache(maxsize=256)  # a sheet of a card a row asks for each card
def pile(text: str) -> Pile | None:
    """The pile that the text names and no more, as "Black cards (one a row):" does."""
    return _look_up(text, _PILES)


@functools.lru_cache(maxsize=256)
def field(text: str) -> Field | None:
    return _look_up(text, _FIELDS)


def wordy_pile(text: str) -> Pile | None:
    """The first pile that a longer heading names, as "Write your answers here" does."""
    named = [_PILES[word] for word in _words(text) if len(word) > 1 and word in _PILES]
    return named[0] if named and not has_both(named) else pile(text)


def is_named(name: Pile) -> bool:
    return name in _PILE_WORDS


def has_both(names: Iterable[object]) -> bool:
    found = set(names)
    return found >= set(Role) or found >= {BLACK, WHITE}


def without_notes(text: str) -> str:
    return re.sub(r"\([^()]*\)", "", visible(text[:_LONGEST])).strip()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", without_notes(text)).lower())


def _look_up(text: str, known: dict[str, _T]) -> _T | None:
    if "__" in without_notes(text):
        return None
    word = "".join(_words(text))
    return known.get(word) or known.get(_FILLERS.sub("", word, count=1))
