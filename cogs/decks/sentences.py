"""Cards and sentences as markdown."""

from collections.abc import Sequence
from itertools import groupby

from bot.decks.model import Prompt
from bot.decks.sentence import capitalise, fill
from bot.text import escape


def letter(place: int) -> str:
    return chr(ord("A") + place)


def poem(answers: Sequence[str]) -> str:
    return "\n".join(f"> {escape(capitalise(line))}" for line in answers)


def sentence(prompt: Prompt | None, answers: Sequence[str] = ()) -> str:
    """The prompt with the answers so far, which stand out in bold. A haiku has no prompt."""
    if prompt is None:
        return " / ".join(f"**{escape(line)}**" for line in answers)
    parts = []
    # Answers that touch share their bold, as two pairs of marks in a row would not parse.
    for is_answer, pieces in groupby(fill(prompt, answers), key=lambda piece: piece.is_answer):
        text = escape("".join(piece.text for piece in pieces))
        parts.append(f"**{text}**" if is_answer else text)
    return "".join(parts)
