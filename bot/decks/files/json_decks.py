"""Reading JSON and JSON5. The known formats differ little, so one walk serves them all."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from bot.decks.files import labels
from bot.decks.files.cards import BLANKS
from bot.decks.files.entry import Entry, Found, Pile, Role, drop, no_deck
from bot.decks.model import BLANK, MOST_CARDS, DeckError
from bot.i18n import _

MOST_DEPTH = 20
_INDEX = re.compile(r"[\d.]+")
_START = re.compile(
    r"""(?:\s|//[^\n\r]*|/\*.*?\*/)*+
    (?: \{\s*(?:["'}/]|\w+\s*:|\Z) | \[\s*(?:[\[\]{"'/]|\d+\s*,|\Z) )""",
    re.VERBOSE | re.DOTALL,
)


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def entries(text: str) -> Iterator[Found]:
    try:
        document = _parse(text)
    except RecursionError:
        raise _too_deep() from None
    _check_limits(document)
    counts = dict.fromkeys(Role, 0)
    cards = list(islice(_cards(document), MOST_CARDS + 1))
    if not cards:
        raise DeckError(_("The JSON has no lists of cards. Name them prompts and answers."))
    roles = _roles(cards)
    for number, (pile, card) in enumerate(cards, start=1):
        if (role := roles.get(pile)) is None:
            where = _("entry {number}").format(number=number)
            yield drop(where, str(card["text"]), _("It is not marked as a prompt or an answer."))
            continue
        counts[role] += 1
        place = _("prompt {number}") if role is Role.PROMPT else _("answer {number}")
        yield _entry(place.format(number=counts[role]), role, card)


def _parse(text: str) -> object:
    try:
        return json.loads(text, strict=False, object_pairs_hook=_merged, parse_int=_number)
    except json.JSONDecodeError as error:
        line = error.lineno
    with suppress(json.JSONDecodeError):  # JSON Lines
        rows = (row for row in text.split("\n") if row.strip())
        return [json.loads(row, parse_int=_number) for row in rows]

    import pyjson5  # noqa: PLC0415 - seldom needed

    try:
        return pyjson5.decode(text, maxdepth=MOST_DEPTH + 1)
    except pyjson5.Json5NestingTooDeep:
        raise _too_deep() from None
    except (pyjson5.Json5Exception, ValueError) as error:
        if near := re.search(r"near (\d+)", str(error.args[:1])):
            line = max(line, text.count("\n", 0, int(near[1])) + 1)
    message = _("The JSON is broken or cut off near line {number}. Correct it there.")
    raise DeckError(message.format(number=line))


def _number(digits: str) -> int | str:
    return int(digits) if len(digits) < 100 else digits


def _merged(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The pairs as a dict. Two lists under one key are joined, where `json` would lose one."""
    merged: dict[str, Any] = {}
    for key, value in pairs:
        if isinstance(value, list) and isinstance(merged.get(key), list):
            merged[key] += value
        else:
            merged[key] = value
    return merged


def _check_limits(document: object) -> None:
    level = [document]
    for _depth in range(MOST_DEPTH):
        level = [child for node in level for child in _children(node)]
        if any(isinstance(node, int) and node.bit_length() > 1000 for node in level):
            raise no_deck()  # Python refuses to print the largest numbers
    if any(isinstance(node, dict | list) for node in level):
        raise _too_deep()


def _children(node: object) -> list[object]:
    if isinstance(node, dict):
        return list(node.values())
    return node if isinstance(node, list) else []


def _cards(node: object, *, is_index: bool = False) -> Iterator[tuple[Pile | None, Any]]:
    """Each card under the node, with its pile.

    Under a deck that has cards of its own (`is_index`), a pack's numbers only point at them.
    """
    if isinstance(node, list):
        for child in node:
            yield from _cards(child, is_index=is_index)
    elif isinstance(node, dict):
        piles = {key: labels.pile(key) for key, value in node.items() if isinstance(value, list)}
        if not any(piles.values()) and (card := _fields(node)).get("text") is not None:
            yield labels.pile(str(card.get("kind"))), card
            return
        for key, value in node.items():
            if pile := piles.get(key):
                if not (is_index and all(_INDEX.fullmatch(str(card)) for card in value)):
                    yield from ((pile, card) for card in value)
            else:
                yield from _cards(value, is_index=is_index or any(piles.values()))


def _roles(cards: list[tuple[Pile | None, Any]]) -> dict[Pile | None, Role]:
    """The role of each pile. Black is the prompt, unless most white cards have blanks."""
    whites = [_entry("", Role.ANSWER, card).text for pile, card in cards if pile == labels.WHITE]
    prompts, answers = labels.BLACK, labels.WHITE
    if sum(bool(BLANKS.search(text)) for text in whites) * 2 > len(whites):
        prompts, answers = answers, prompts
    return {prompts: Role.PROMPT, answers: Role.ANSWER, **{role: role for role in Role}}


def _fields(card: dict[str, object]) -> dict[str, object]:
    """The card's keys, by the names of `labels.Field`."""
    named = ((labels.field(key), value) for key, value in card.items())
    return {field.name.lower(): value for field, value in named if field}


def _entry(where: str, role: Role, card: object) -> Found:
    fields = _fields(card) if isinstance(card, dict) else {"text": card}
    text = _text(fields.get("text"))
    if text is None:
        return drop(where, json.dumps(card, ensure_ascii=False), _("The card has no text."))
    return Entry(where, text, role, str(fields.get("pick", "")), str(fields.get("symbol") or ""))


def _text(value: object) -> str | None:
    if isinstance(value, str) or type(value) in (int, float):
        return str(value)
    if not isinstance(value, list):
        return None
    if all(isinstance(part, str) for part in value):  # Cardcast: a blank between parts
        return BLANK.join(part or " " for part in value)
    rows = (row if isinstance(row, list) else [row] for row in value)  # Many Decks
    return " ".join("".join(map(_part, row)).replace(BLANK * 2, f"{BLANK} {BLANK}") for row in rows)


def _part(part: object) -> str:
    return str(part.get("text", BLANK) if isinstance(part, dict) else part)


def _too_deep() -> DeckError:
    text = _("The JSON is nested more than {most} levels deep, which no deck is.")
    return DeckError(text.format(most=MOST_DEPTH))
