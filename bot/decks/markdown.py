"""Cards and sentences as markdown."""

import functools
from collections.abc import Sequence
from itertools import groupby

from bot.decks.model import CUSTOM_EMOJI, Prompt
from bot.decks.sentence import capitalise, fill
from bot.text import escape


def letter(place: int) -> str:
    return chr(ord("A") + place)


@functools.lru_cache(maxsize=4096)
def card_text(text: str) -> str:
    """Markdown that shows a card as it was typed. Only a server's emoji has any effect."""
    parts, start = list[str](), 0
    for emoji in CUSTOM_EMOJI.finditer(text):
        parts += escape(text[start : emoji.start()]), emoji[0]
        start = emoji.end()
    return "".join(parts) + escape(text[start:])


def plain(text: str) -> str:
    """A card for where no emoji of a server's can be shown, such as a picture or a menu."""
    return CUSTOM_EMOJI.sub(r"\1", text)


def poem(answers: Sequence[str]) -> str:
    return "\n".join(f"> {card_text(capitalise(line))}" for line in answers)


def sentence(prompt: Prompt | None, answers: Sequence[str] = ()) -> str:
    """The prompt with the answers so far, which stand out in bold. A haiku has no prompt."""
    return _sentence(prompt, tuple(answers))


@functools.lru_cache(maxsize=1024)  # A round's sentences are in every view, at every move.
def _sentence(prompt: Prompt | None, answers: tuple[str, ...]) -> str:
    if prompt is None:
        return " / ".join(f"**{card_text(line)}**" for line in answers)
    parts = []
    # Answers that touch share their bold, as two pairs of marks in a row would not parse.
    for is_answer, pieces in groupby(fill(prompt, answers), key=lambda piece: piece.is_answer):
        text = card_text("".join(piece.text for piece in pieces))
        parts.append(f"**{text}**" if is_answer else text)
    return "".join(parts)
