"""Filling a prompt's blanks with answers, and fixing capitals, articles and end punctuation."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.decks.model import BLANK, Prompt

_QUOTES = "\"'“”„«»\u2018\u2019\u201a「"
_OPENING = rf"(?:[{_QUOTES}(¡¿]|« )"
_CLOSING = rf"[{_QUOTES})]?"
# Matches text after which a new sentence begins. An ellipsis does not end a sentence.
_OPENS = re.compile(rf"(?:^|(?<!\.\.)[.!?]{_CLOSING}\s+|:\s+(?=[{_QUOTES}¡¿])){_OPENING}{{0,3}}$")
_ABBREVIATION = re.compile(
    r"\b(?:e\.g|i\.e|vs|feat|ft|incl|approx|t\.ex|bl\.a|d\.?v\.?s|s\.k|p\.?g\.?a|inkl|ca)\. $",
    re.IGNORECASE,
)
_CLOSED = re.compile(rf"([.!?。\uff01\uff1f]{{1,9}})({_CLOSING})$")
_FULL_STOP = re.compile(rf"^({_CLOSING})[.。](?!\.)")
_MARK = re.compile(rf"{_CLOSING}[!?\uff01\uff1f]")

_SWEDISH = "en ett", "min mitt mina", "din ditt dina", "sin sitt sina", "vår vårt våra"
_FORMS = {word: forms for forms in map(str.split, _SWEDISH) for word in forms}
"""Maps a Swedish determiner to all of its forms: common, neuter and any plural."""
# For English and Swedish: the indefinite articles, and the other words that stand before a noun.
_DETERMINERS = (
    ({"a", "an"}, {"the", "my", "your", "his", "her", "its", "our", "their"}),
    ({"en", "ett"}, {*_FORMS, "hans", "hennes", "deras"}),
)
_LAST_WORD = re.compile(r"(?<![\w'-])(\w{1,6}) $")
# Cases where the last word may not be a determiner: "Plan A ___", "i vår ___", "I asked her ___".
_NO_DETERMINER = re.compile(r"(?:\w A|\b[Ii] vår|\w her) $")
_HER_OWN = re.compile(r"\b(?:about|at|by|for|from|in|of|on|to|with|lost|[Ss]he \w+) her $")


class Piece(NamedTuple):
    text: str
    is_answer: bool


def capitalise(text: str) -> str:
    """Capitalise the first letter of a text.

    It is left as it is if the first word has a capital ("eBay") or is an emoji's name (":cat:").
    """
    first_word = text.partition(" ")[0]
    if first_word != first_word.lower() or re.match(r"\W*(<a)?:\w+:", text):
        return text
    return re.sub(r"^(\W*)(\w)", lambda found: found[1] + found[2].upper(), text)


def fill(prompt: Prompt, answers: Sequence[str]) -> list[Piece]:
    """Return the pieces of the prompt with the answers in its blanks. Extra blanks stay empty.

    If the prompt has no blanks, the answers follow it as sentences.
    """
    lead, *tails = prompt.text.split(BLANK)
    if not tails:
        pieces = [Piece(lead, False)]
        for answer in answers:
            stop = "" if _CLOSED.search(answer) else "."
            pieces += [Piece(" ", False), Piece(capitalise(answer) + stop, True)]
        return pieces

    pieces = []
    for typed, tail in zip(answers, tails, strict=False):
        lead, answer = _with_one_determiner(lead, typed)
        pieces.append(Piece(lead, False))
        so_far = "".join(piece.text for piece in pieces)
        if _OPENS.search(so_far) and not _ABBREVIATION.search(so_far):
            answer = capitalise(answer)
        answer, lead = _with_one_closing_mark(answer, tail)
        pieces.append(Piece(answer, True))
    pieces.append(Piece(BLANK.join([lead, *tails[len(answers) :]]), False))
    return [piece for piece in pieces if piece.text]


def _with_one_determiner(lead: str, answer: str) -> tuple[str, str]:
    """Drop a doubled determiner, so that "my ___" and "a hamster" give "my hamster".

    `lead` is the text before the blank. Returns the adjusted (lead, answer).
    """
    first, _space, rest = answer.partition(" ")
    if not rest or not (found := _LAST_WORD.search(lead)):
        return lead, answer
    if _NO_DETERMINER.search(lead) and not _HER_OWN.search(lead):
        return lead, answer
    start, last, first = lead[: found.start()], found[1].lower(), first.lower()
    for articles, others in _DETERMINERS:
        if {last, first} <= articles | others:
            if last in articles:  # the answer's own word agrees with its noun
                return start, answer
            if last in _FORMS and first in _FORMS:
                lead = f"{start}{found[1][0]}{_FORMS[last][_FORMS[first].index(first)][1:]} "
            return lead, rest
    return lead, answer


def _with_one_closing_mark(answer: str, tail: str) -> tuple[str, str]:
    """Avoid doubled end punctuation. `tail` is the text after the blank. Returns (answer, tail).

    A full stop in `tail` is dropped. If `tail` starts with ! or ?, the answer's mark is dropped.
    """
    if not (closed := _CLOSED.search(answer)):
        return answer, tail
    if _MARK.match(tail) and closed.start() and (closed[2] or not closed[1].endswith(".")):
        return answer[: closed.start()] + closed[2], tail
    return answer, _FULL_STOP.sub(r"\1", tail)
