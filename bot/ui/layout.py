"""`Layout`, the content of one message as plain, comparable data, and its building blocks."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from discord import ButtonStyle

from bot.drawing.base import Drawing
from bot.text import length, shorten

TEXT_LIMIT = 3900
"""The most characters in one layout. Discord allows 4,000 in a message of components."""
COMPONENT_LIMIT = 40
BUTTONS_A_ROW = 4
"""The most buttons in a row. Discord allows five, but five wrap on a phone that is 320 px wide."""
CHOICES_A_MENU = 25
DESCRIPTION_LIMIT = 100
"""The most characters in the description below a field's label on a form."""
REACTION_LIMIT = 10
"""The most reactions that the bot adds to a message.

Discord allows twenty, so there is still room if users add other emoji.
"""
LETTERS = tuple(chr(ord("🇦") + place) for place in range(26))
"""The letter emoji A to Z, with which people react to a ballot to vote."""


class Text(NamedTuple):
    markdown: str
    reaction: str | None = None
    """An emoji that the bot adds as a reaction to the message that holds this text."""
    spare: bool = False
    """True if `fit` may leave this text out when the message is too long."""


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


class Toggle(Button):
    """A button whose style shows whether it has been clicked.

    Its style is ignored when layouts are compared, so a change of style alone causes no edit.
    """


@dataclass(frozen=True, slots=True)
class Row:
    buttons: tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class Menu:
    custom_id: str
    choices: tuple[tuple[str, str], ...]
    """Pairs of a value and its label."""
    chosen: tuple[str, ...]
    several: bool = False
    placeholder: str = ""


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Picture:
    """An image that repeats what the message's text and buttons say. A layout has at most one."""

    drawing: Drawing
    alt: str
    _drawn: list[bytes] = field(default_factory=list, repr=False, compare=False)

    @cached_property
    def name(self) -> str:
        return f"{_digest(self.drawing)}.png"

    def png(self) -> bytes:
        # Not a `cached_property`: in Python 3.11 all instances share its lock, so drawings would
        # wait for one another.
        if not self._drawn:
            self._drawn.append(self.drawing.draw())
        return self._drawn[0]


@dataclass(frozen=True, slots=True)
class Gap:
    """A dividing line."""


class Field(NamedTuple):
    """A text input on a form."""

    name: str
    label: str
    longest: int
    current: str = ""
    description: str = ""
    lines: bool = False
    """True if the input accepts several lines."""


class Select(NamedTuple):
    """A drop-down list on a form."""

    name: str
    label: str
    choices: Mapping[str, str]
    """The label of each value."""
    chosen: tuple[str, ...]
    several: bool = False
    description: str = ""


class Checkboxes(Select):
    """A group of checkboxes on a form. All may be left unticked."""


Block = Text | Row | Menu | File | Picture | Gap


def _digest(value: object) -> str:
    return hashlib.blake2s(repr(value).encode(), digest_size=8).hexdigest()


def _compared(block: Block) -> object:
    """The parts of a block whose change requires an edit, as plain values whose repr is fast."""
    if isinstance(block, Row):
        return [
            (each.label, each.custom_id, each.enabled, isinstance(each, Toggle) or each.style.value)
            for each in block.buttons
        ]
    return block[:2] if isinstance(block, Text) else block


def text_digest(texts: Iterable[str]) -> str:
    """A digest of a message's text, ignoring whitespace and how the text is split into blocks."""
    return _digest("".join("".join(texts).split()))


@dataclass(frozen=True)
class Layout:
    """The content of one message."""

    blocks: tuple[Block, ...]
    accent: int | None = None
    pings: tuple[int, ...] = ()
    """The ids of the only users whom the message may notify.

    An edit notifies nobody, so `digest` ignores this field.
    """
    plain: bool = False
    """True if the message is sent as ordinary text, which a phone's notification can show."""

    @cached_property
    def digest(self) -> str:
        return _digest((self.accent, self.plain, *map(_compared, self.blocks)))

    @cached_property
    def picture(self) -> Picture | None:
        return next((block for block in self.blocks if isinstance(block, Picture)), None)

    @property
    def texts(self) -> list[str]:
        return [block.markdown for block in self.blocks if isinstance(block, Text)]

    def in_text_alone(self) -> "Layout":
        """Return the layout without its picture."""
        blocks = (block for block in self.blocks if not isinstance(block, Picture))
        return replace(self, blocks=tuple(blocks))

    @property
    def reactions(self) -> tuple[str, ...]:
        texts = (block for block in self.blocks if isinstance(block, Text))
        return tuple(text.reaction for text in texts if text.reaction)


def rows(*buttons: Button, width: int = BUTTONS_A_ROW) -> list[Row]:
    return [Row(buttons[start : start + width]) for start in range(0, len(buttons), width)]


def _size(block: Block) -> int:
    return length(block.markdown) + 1 if isinstance(block, Text) else 0


def joined(blocks: Iterable[Block]) -> list[Block]:
    """Merge consecutive texts and drop empty ones, as a message has room for only 40 components."""
    result: list[Block] = []
    for block in blocks:
        last = result[-1] if result else None
        if isinstance(block, Text) and not block.markdown:
            continue
        if isinstance(block, Text) and isinstance(last, Text) and not _would_continue(last, block):
            result[-1] = Text(f"{last.markdown}\n{block.markdown}")
        else:
            result.append(block)
    return result


def _would_continue(first: Text, second: Text) -> bool:
    """True if markdown might render `second` as part of the quote or list that ends `first`."""
    last = first.markdown.rpartition("\n")[2]
    return last.startswith(">") or (last.startswith("- ") and not second.markdown.startswith("- "))


def _component_count(block: Block) -> int:
    if isinstance(block, Row):
        return 1 + len(block.buttons)
    return 2 if isinstance(block, Menu) else 1  # A menu is wrapped in a row.


def _is_one_message(blocks: Sequence[Block]) -> bool:
    return (
        sum(map(_size, blocks)) <= TEXT_LIMIT
        and sum(map(_component_count, joined(blocks)))
        < COMPONENT_LIMIT  # The container is one too.
        and sum(isinstance(block, Picture) for block in blocks) <= 1
        and len(Layout(tuple(blocks)).reactions) <= REACTION_LIMIT
    )


def paginate(blocks: Iterable[Block], accent: int | None = None) -> list[Layout]:
    """Split blocks over as many messages as they need. Adding blocks never moves earlier ones."""
    pages: list[list[Block]] = [list(blocks)]
    while len(rest := pages[-1]) > 1 and not _is_one_message(rest):
        end = next(n for n in range(1, len(rest)) if not _is_one_message(rest[: n + 1]))
        pages[-1:] = rest[:end], rest[end:]
    return [Layout(tuple(page), accent) for page in pages]


def trimmed(blocks: Sequence[Block], accent: int | None = None) -> Layout:
    """Build one message. If it would be too long, cut its longest texts to the same length."""
    sizes = [size for size in map(_size, blocks) if size]
    longest = max(sizes, default=0)
    while sum(min(size, longest) for size in sizes) > TEXT_LIMIT:
        longest -= 1
    cut = (Text(shorten(b.markdown, longest - 1)) if isinstance(b, Text) else b for b in blocks)
    return Layout(tuple(cut), accent)


def fit(blocks: Sequence[Block], accent: int | None = None) -> Layout:
    """Build one message's layout. If it is too long, drop optional (`spare`) texts from the top.

    If that is not enough, cut the longest texts. `accent` is the colour of the message's edge.
    """
    excess = sum(map(_size, blocks)) - TEXT_LIMIT
    kept = []
    for block in blocks:
        if excess > 0 and isinstance(block, Text) and block.spare:
            excess -= _size(block)
        else:
            kept.append(block)
    return trimmed(kept, accent) if excess > 0 else Layout(tuple(kept), accent)
