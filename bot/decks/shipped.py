"""The built-in ("shipped") decks in `data/decks`. Each file explains its format at the top."""

import functools
from collections.abc import Mapping
from importlib import resources
from importlib.resources.abc import Traversable

from bot.decks.files import read_text
from bot.decks.model import Deck, DeckError
from bot.i18n import ENGLISH

SECOND, MILD = "-2", "-mild"
"""Suffixes of deck names: "en-2" is the second English deck, and "en-mild" the inoffensive one."""


def boxes(language: str) -> tuple[str, ...]:
    """Return the names of a language's default built-in decks, falling back to English."""
    language = language if language in files() else ENGLISH
    return tuple(name for name in (language, language + SECOND) if name in files())


def language_of(name: str) -> str:
    return name.removesuffix(SECOND).removesuffix(MILD)


@functools.cache
def files() -> Mapping[str, Traversable]:
    """Each shipped deck's file, by its name."""
    found = (resources.files("data") / "decks").iterdir()
    return {file.name.removesuffix(".txt"): file for file in found if file.name.endswith(".txt")}


@functools.cache
def load(name: str) -> Deck:
    """Read a built-in deck. Unlike in an import, any unusable card raises DeckError."""
    file = files()[name]
    try:
        reading = read_text(file.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise DeckError(f"{file}: It must be saved as UTF-8.") from None
    except DeckError as error:
        raise DeckError(f"{file}: {error}") from None
    for remark in reading.dropped:
        raise DeckError(f"{file}, {remark.where}: {remark.reason}")
    return reading.deck
