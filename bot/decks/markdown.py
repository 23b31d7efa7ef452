"""Formatting cards and completed sentences as Discord markdown."""

import functools
from collections.abc import Sequence
from itertools import groupby

from bot.decks.model import CUSTOM_EMOJI, Prompt
from bot.decks.sentence import capitalise, fill
from bot.text import escape


def letter(place: int) -> str:
    """Return "A" for 0, "B" for 1, and so on."""
    return chr(ord("A") + place)


@functools.lru_cache(maxsize=4096)
def card_text(text: str) -> str:
    """Escape a card's text so that Discord shows it as typed. Custom emoji are still rendered."""
    parts, start = list[str](), 0
    for emoji in CUSTOM_EMOJI.finditer(text):
        parts += escape(text[start : emoji.start()]), emoji[0]
        start = emoji.end()
    return "".join(parts) + escape(text[start:])


def plain(text: str) -> str:
    """Replace each custom emoji with its `:name:`, for pictures and menus, which cannot show it."""
    return CUSTOM_EMOJI.sub(r"\1", text)


def poem(answers: Sequence[str]) -> str:
    return "\n".join(f"> {card_text(capitalise(line))}" for line in answers)


def sentence(prompt: Prompt | None, answers: Sequence[str] = ()) -> str:
    """Return markdown for the prompt filled in with the answers so far, in bold.

    `prompt` is None for a haiku, whose lines are joined with slashes.
    """
    return _sentence(prompt, tuple(answers))


@functools.lru_cache(maxsize=1024)  # A round's sentences are in every view, at every move.
def _sentence(prompt: Prompt | None, answers: tuple[str, ...]) -> str:
    if prompt is None:
        return " / ".join(f"**{card_text(line)}**" for line in answers)
    parts = []
    # Adjacent answers share one bold span, because "****" between them would not render.
    for is_answer, pieces in groupby(fill(prompt, answers), key=lambda piece: piece.is_answer):
        text = card_text("".join(piece.text for piece in pieces))
        parts.append(f"**{text}**" if is_answer else text)
    return "".join(parts)
