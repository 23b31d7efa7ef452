"""Making a sheet of parsed JSON or YAML. The known formats differ little, so one walk serves."""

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
"""How many times its own length a YAML file's aliases may make it."""
_LONGEST_KEY = 200
_COLUMNS = Field.KIND, Field.TEXT, Field.PICK, Field.SYMBOL
_NUMBER = re.compile(r"\d+(\.\d+)?")
_NO_CARDS = {"authors", "categories", "include", "keywords", "order", "tags"}


@dataclass(frozen=True, slots=True)
class Located:
    """A text whose line is known."""

    text: str
    line: int

    def __str__(self) -> str:
        return self.text


def sheet(tree: object, length: int) -> Sheet:
    """A row for each card in a file of this length.

    A mapping is a dict, or a tuple of pairs, which keeps a key that stands twice.
    """
    _check_limits(tree, length)
    rows = [Row("", [field.name for field in _COLUMNS])]
    counts, dropped = Counter[str](), []
    for name, card in islice(_cards(tree, ""), MOST_CARDS + 1):
        fields = _fields(card)
        text = fields[Field.TEXT]
        label = labels.without_notes(name) if labels.pile(name) else ""  # any other may be a card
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
    """Each card under the node, with the name of its list.

    Under a deck that has cards of its own (`is_pack`), a pack's numbers only point at them.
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
    """Whether an item of a list is a card, as opposed to a pack or a list of cards."""
    is_listed, fields = _is_scalar(node) or labels.pile(name), _fields(node)
    has_only_pick = Field.PICK in fields and all(_is_scalar(value) for _key, value in _pairs(node))
    has_parts = fields[Field.TEXT] is not node or has_only_pick
    return not _has_piles(node) and bool(is_listed or has_parts)


def _fields(card: object) -> dict[Field | None, object]:
    """A card's parts. Where none is its text, the whole card is."""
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
    if all(map(_is_scalar, node)):  # Cardcast: a blank between parts
        return BLANK.join(_text(part) or " " for part in node)
    rows = (row if isinstance(row, list) else [row] for row in node)  # Many Decks
    return " ".join("".join(map(_part, row)).replace(BLANK * 2, f"{BLANK} {BLANK}") for row in rows)


def _is_cut_at_colon(node: object) -> bool:
    """Whether a mapping is a card with a colon, which YAML takes for a key and a value."""
    if len(pairs := _pairs(node)) != 1:
        return False
    [(key, value)] = pairs
    is_pick = labels.field(_text(key)) is Field.PICK and _is_number(value)
    return isinstance(key, Located) and not is_pick


def _part(part: object) -> str:
    text = _fields(part)[Field.TEXT]
    return _text(text) if _is_scalar(text) else BLANK
