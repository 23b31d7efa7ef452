"""The decks under `data/decks`, whose format is explained at the top of each file."""

import re
from importlib import resources
from importlib.resources.abc import Traversable

from bot.decks.model import BLANK, MOST_PICKS, Deck, DeckError, Prompt, Symbol

_SYMBOL = re.compile(r"\s*\[(\w+)\]$")


def files() -> dict[str, Traversable]:
    """Each shipped deck's file, by its language."""
    found = (resources.files("data") / "decks").iterdir()
    return {file.name.removesuffix(".txt"): file for file in found if file.name.endswith(".txt")}


def load(language: str) -> Deck:
    file = resources.files("data") / "decks" / f"{language}.txt"
    try:
        return parse(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise DeckError(f"{file} must be saved as UTF-8.") from None
    except DeckError as error:
        raise DeckError(f"{file}, {error}") from None


def parse(text: str) -> Deck:
    prompts: list[Prompt] = []
    answers: list[str] = []
    section = None
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if not line or line.startswith("#"):
            continue
        if line in {"[prompts]", "[answers]"}:
            section = line
        elif section == "[prompts]":
            prompts.append(_prompt(line, number))
        elif section == "[answers]":
            answers.append(line)
        else:
            raise DeckError(f"line {number}: a card must come under [prompts] or [answers].")
    return Deck(tuple(prompts), tuple(answers))


def _prompt(line: str, number: int) -> Prompt:
    symbol = None
    if tag := _SYMBOL.search(line):
        if tag[1] not in set(Symbol):
            known = ", ".join(f"[{symbol}]" for symbol in Symbol)
            raise DeckError(f"line {number}: [{tag[1]}] is no symbol. Use one of {known}.")
        symbol, line = Symbol(tag[1]), line[: tag.start()]
    text, blanks = re.subn(r"_+", BLANK, line)
    if blanks > MOST_PICKS:
        raise DeckError(f"line {number}: a prompt can have {MOST_PICKS} blanks at most.")
    return Prompt(text, max(blanks, 1), symbol)
