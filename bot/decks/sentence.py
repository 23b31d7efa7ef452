"""Filling a prompt's blanks, with capitals and full stops put right."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.decks.model import BLANK, Prompt

# Text after which a sentence begins. An ellipsis only pauses one.
_OPENS = re.compile(r"""(^|(?<!\.\.)[.!?]["'”)]?\s+|:\s+(?=["“”]))["'“”(]?$""")


class Piece(NamedTuple):
    text: str
    is_answer: bool


def capitalise(text: str) -> str:
    """Raise the first letter, unless the first word has capitals of its own, as "eBay" has.

    The name of an emoji is left alone too.
    """
    first_word = text.partition(" ")[0]
    if first_word != first_word.lower() or re.match(r"\W*(<a)?:\w+:", text):
        return text
    return re.sub(r"^(\W*)(\w)", lambda found: found[1] + found[2].upper(), text)


def fill(prompt: Prompt, answers: Sequence[str]) -> list[Piece]:
    """The prompt with the answers in its blanks. Blanks beyond those stay blank."""
    head, *tails = prompt.text.split(BLANK)
    if not tails:
        pieces = [Piece(head, False)]
        for answer in answers:
            stop = "" if answer.endswith((".", "!", "?")) else "."
            pieces += [Piece(" ", False), Piece(capitalise(answer) + stop, True)]
        return pieces

    pieces = [Piece(head, False)]
    for place, tail in enumerate(tails):
        if place >= len(answers):
            pieces.append(Piece(BLANK + tail, False))
            continue
        answer = answers[place]
        if _OPENS.search("".join(piece.text for piece in pieces)):
            answer = capitalise(answer)
        doubled = answer.endswith((".", "!", "?")) and re.match(r"\.(?!\.)", tail)
        pieces += [Piece(answer, True), Piece(tail[1:] if doubled else tail, False)]
    return [piece for piece in pieces if piece.text]
