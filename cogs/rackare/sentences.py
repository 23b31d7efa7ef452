"""Cards and sentences as markdown."""

from collections.abc import Sequence
from itertools import groupby

from bot.decks.model import Prompt
from bot.decks.sentence import fill
from bot.text import escape


def letter(place: int) -> str:
    return chr(ord("A") + place)


def sentence(prompt: Prompt, answers: Sequence[str] = ()) -> str:
    """The prompt with the answers so far, which stand out in bold."""
    parts = []
    # Answers that touch share their bold, as two pairs of marks in a row would not parse.
    for is_answer, pieces in groupby(fill(prompt, answers), key=lambda piece: piece.is_answer):
        text = escape("".join(piece.text for piece in pieces))
        parts.append(f"**{text}**" if is_answer else text)
    return "".join(parts)
