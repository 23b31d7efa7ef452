"""Turning parsed JSON or YAML into a sheet with one row for each card.

The known deck formats are so similar that one tree walk handles them all.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.decks.files import labels
from bot.decks.files.labels import Field
from bot.decks.files.rows import Role, Row, Sheet, line, no_deck, remark
from bot.decks.model import BLANK, MOST_CARDS, DeckError
from bot.i18n import _

MOST_DEPTH = 20
MOST_REPEATS = 2
"""The most that aliases may expand a YAML file, as a multiple of the file's length."""
_LONGEST_KEY = 200
_COLUMNS = Field.KIND, Field.TEXT, Field.PICK, Field.SYMBOL
_NUMBER = re.compile(r"\d+(\.\d+)?")
_NO_CARDS = {"authors", "categories", "include", "keywords", "order", "tags"}
"""Keys whose lists hold metadata, not cards."""


@dataclass(frozen=True, slots=True)
class Located:
    """A string from a YAML file, with its line number."""

    text: str
    line: int

    def __str__(self) -> str:
        return self.text


def sheet(tree: object, length: int) -> Sheet:
    """Return a sheet with a row for each card in `tree`. `length` is the source text's length.

    A mapping in `tree` is a dict, or a tuple of pairs so that duplicate keys are kept.
    """
    _check_limits(tree, length)
    rows = [Row("", [field.name for field in _COLUMNS])]
    counts, dropped = Counter[str](), []
    for name, card in islice(_cards(tree, ""), MOST_CARDS + 1):
        fields = _fields(card)
        text = fields[Field.TEXT]
        # other keys may be card text
        label = labels.without_notes(name) if labels.pile(name) else ""
        counts[label] += 1
        where = _("entry {number}").format(number=counts[label])
        where = line(text.line) if isinstance(text, Located) else f"{label}, {where}".lstrip(", ")
        kind, *others = (_text(fields.get(field)) for field in _COLUMNS)
        if text is card and _pairs(card) and not others[0]:
            keys = ", ".join(_text(key) for key, _value in _pairs(card))
            dropped.append(remark(where, keys, _("The card has no field called text.")))
        else:
            rows.append(Row(where, [label or kind or name, *others]))
    if len(rows) == 1 and not dropped:
        raise DeckError(_("The file has no lists of cards. Name them prompts and answers."))
    return Sheet(rows, dropped=dropped)


def too_deep() -> DeckError:
    text = _("The file has lists inside lists, more than {most} levels deep. Use two simple lists.")
    return DeckError(text.format(most=MOST_DEPTH))


def _check_limits(tree: object, length: int) -> None:
    room, waiting = MOST_REPEATS * length, [(iter([tree]), 0)]
    while waiting:
        nodes, depth = waiting.pop()
        for node in nodes:
            if isinstance(node, int) and node.bit_length() > 1000:
                raise no_deck()  # Python refuses to print the largest numbers
            if (room := room - 1 - (len(node.text) if isinstance(node, Located) else 0)) < 0:
                raise DeckError(_("The YAML's aliases repeat too much. Write the cards out."))
            if not _is_scalar(node):
                if depth == MOST_DEPTH:
                    raise too_deep()
                parts = (part for pair in _pairs(node) for part in pair)
                waiting.append((iter(node) if isinstance(node, list) else parts, depth + 1))


def _is_scalar(node: object) -> bool:
    return not isinstance(node, list | tuple | dict)


def _pairs(node: object) -> tuple[tuple[object, object], ...]:
    return tuple(node.items()) if isinstance(node, dict) else node if type(node) is tuple else ()


def _cards(node: object, name: str, *, is_pack: bool = False) -> Iterator[tuple[str, object]]:
    """Yield (the name of its list, card) for each card under a JSON or YAML node.

    `is_pack` is True inside an object that has its own lists of prompts and answers. There, a list
    of numbers only refers to those cards, and is skipped.
    """
    pairs = [(_text(key)[:_LONGEST_KEY], value) for key, value in _pairs(node)]
    if pairs and all(key.isdigit() for key, _value in pairs):
        node, pairs = [value for _key, value in pairs], []
    has_cards = _has_piles(node)
    for key, value in pairs:
        if labels.pile(key) and not _is_scalar(value):
            yield from _cards(value, key, is_pack=is_pack)
        elif isinstance(labels.pile(key), Role) and _text(value) and not _is_number(value):
            yield key, value  # a prompt and an answer side by side
        elif key.lower() not in _NO_CARDS:
            yield from _cards(
                value, name if labels.pile(name) else key, is_pack=is_pack or has_cards
            )
    if isinstance(node, list) and not (is_pack and all(map(_is_number, node))):
        for child in node:
            if _is_card(child, name):
                yield name, child
            else:
                yield from _cards(child, name, is_pack=is_pack)


def _has_piles(node: object) -> bool:
    return any(labels.pile(_text(key)) and not _is_scalar(value) for key, value in _pairs(node))


def _is_number(node: object) -> bool:
    return _is_scalar(node) and bool(_NUMBER.fullmatch(_text(node)))


def _is_card(node: object, name: str) -> bool:
    """True if a JSON or YAML list item is a single card, and not a container of more cards.

    `name` is the list's key. Under a key such as "answers", an item needs no text field to count.
    """
    is_listed, fields = _is_scalar(node) or labels.pile(name), _fields(node)
    has_only_pick = Field.PICK in fields and all(_is_scalar(value) for _key, value in _pairs(node))
    has_parts = fields[Field.TEXT] is not node or has_only_pick
    return not _has_piles(node) and bool(is_listed or has_parts)


def _fields(card: object) -> dict[Field | None, object]:
    """Return the values of a JSON or YAML card by `Field`, such as its text and kind.

    If it has no text field, the whole node is used as the text.
    """
    if isinstance(card, list) and len(card) == 2 and _is_number(card[1]):
        return {Field.TEXT: card[0], Field.PICK: card[1]}
    named = [pair for pair in _pairs(card) if isinstance(labels.pile(_text(pair[0])), Role)]
    kind, text = named[0] if len(named) == 1 else (None, card)  # as in {"question": "Why?"}
    fields = {labels.field(_text(key)): value for key, value in _pairs(card)}
    return {Field.TEXT: text, Field.KIND: kind} | fields


def _text(node: object) -> str:
    if _is_scalar(node):
        return "" if node is None or isinstance(node, bool) else str(node)
    if not isinstance(node, list):
        return ": ".join(map(_text, _pairs(node)[0])) if _is_cut_at_colon(node) else ""
    if all(map(_is_scalar, node)):  # Cardcast's format: a blank goes between the parts
        return BLANK.join(_text(part) or " " for part in node)
    rows = (row if isinstance(row, list) else [row] for row in node)  # Many Decks' format
    return " ".join("".join(map(_part, row)).replace(BLANK * 2, f"{BLANK} {BLANK}") for row in rows)


def _is_cut_at_colon(node: object) -> bool:
    """True if a mapping is taken to be a card with a colon in it, which YAML read as `key: value`.

    That is any YAML mapping with exactly one pair, except one like `pick: 2`.
    """
    if len(pairs := _pairs(node)) != 1:
        return False
    [(key, value)] = pairs
    is_pick = labels.field(_text(key)) is Field.PICK and _is_number(value)
    return isinstance(key, Located) and not is_pick


def _part(part: object) -> str:
    text = _fields(part)[Field.TEXT]
    return _text(text) if _is_scalar(text) else BLANK
