"""What one message should show, as plain data that can be compared."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from discord import ButtonStyle

from bot.drawing.base import Drawing
from bot.text import length, shorten

TEXT_LIMIT = 3900
"""The characters that a layout may have. Discord allows 4,000 in a message of components."""
COMPONENT_LIMIT = 40
BUTTONS_A_ROW = 4
"""Discord allows five, but five wrap on a phone that is 320 px wide, even with short labels."""
CHOICES_A_MENU = 25
DESCRIPTION_LIMIT = 100
"""The characters of the line below a label on a form."""
REACTION_LIMIT = 10
"""The reactions a message gets: half of Discord's twenty, so that stray emoji leave room."""
LETTERS = tuple(chr(ord("🇦") + place) for place in range(26))
"""The reactions by which a ballot takes votes."""


class Text(NamedTuple):
    markdown: str
    reaction: str | None = None
    """An emoji to put under the message that holds this text."""
    spare: bool = False
    """Whether `fit` may leave it out."""


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


class Toggle(Button):
    """A button whose style shows that it has been tapped, which alone is not worth an edit."""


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
    """A drawing that repeats what the text and buttons say. A layout has one at most."""

    drawing: Drawing
    alt: str
    _drawn: list[bytes] = field(default_factory=list, repr=False, compare=False)

    @cached_property
    def name(self) -> str:
        return f"{_digest(self.drawing)}.png"

    def png(self) -> bytes:
        # No `cached_property`: in Python 3.11 its one lock would make every drawing wait for any.
        if not self._drawn:
            self._drawn.append(self.drawing.draw())
        return self._drawn[0]


@dataclass(frozen=True, slots=True)
class Gap:
    """A dividing line."""


class Field(NamedTuple):
    """A box to type in, on a form."""

    name: str
    label: str
    longest: int
    current: str = ""
    description: str = ""
    lines: bool = False
    """Whether it takes several lines."""


class Select(NamedTuple):
    """A list to pick from, on a form."""

    name: str
    label: str
    choices: Mapping[str, str]
    """The label of each value."""
    chosen: tuple[str, ...]
    several: bool = False
    description: str = ""


class Checkboxes(Select):
    """Boxes to tick on a form. All may be left empty."""


Block = Text | Row | Menu | File | Picture | Gap


def _digest(value: object) -> str:
    return hashlib.blake2s(repr(value).encode(), digest_size=8).hexdigest()


def _compared(block: Block) -> object:
    """What is worth an edit if it changes, as plain values, whose repr is quick to make."""
    if isinstance(block, Row):
        return [
            (each.label, each.custom_id, each.enabled, isinstance(each, Toggle) or each.style.value)
            for each in block.buttons
        ]
    return block[:2] if isinstance(block, Text) else block


def text_digest(texts: Iterable[str]) -> str:
    """A digest of a message's words, however they are split into parts and spaced."""
    return _digest("".join("".join(texts).split()))


@dataclass(frozen=True)
class Layout:
    """The content of one message."""

    blocks: tuple[Block, ...]
    accent: int | None = None
    pings: tuple[int, ...] = ()
    """The only users whom it may notify. An edit notifies nobody, so the digest leaves them out."""
    plain: bool = False
    """Whether it is sent as ordinary text, which a phone's notification can show."""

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
        """The layout with no picture."""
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
    """The blocks with texts in a row joined, as a message has room for only 40 components."""
    result: list[Block] = []
    for block in blocks:
        last = result[-1] if result else None
        if isinstance(block, Text) and not block.markdown:
            continue
        if isinstance(block, Text) and isinstance(last, Text) and not _runs_on(last, block):
            result[-1] = Text(f"{last.markdown}\n{block.markdown}")
        else:
            result.append(block)
    return result


def _runs_on(first: Text, second: Text) -> bool:
    """Whether some readers of markdown would take `second` for a part of a quote or a list."""
    last = first.markdown.rpartition("\n")[2]
    return last.startswith(">") or (last.startswith("- ") and not second.markdown.startswith("- "))


def _components(block: Block) -> int:
    return 1 + len(block.buttons) if isinstance(block, Row) else 1 + isinstance(block, Menu)


def _is_one_message(blocks: Sequence[Block]) -> bool:
    return (
        sum(map(_size, blocks)) <= TEXT_LIMIT
        and sum(map(_components, joined(blocks))) < COMPONENT_LIMIT  # The container is one too.
        and sum(isinstance(block, Picture) for block in blocks) <= 1
        and len(Layout(tuple(blocks)).reactions) <= REACTION_LIMIT
    )


def paginate(blocks: Iterable[Block], accent: int | None = None) -> list[Layout]:
    """Flow blocks over as many messages as they need. Later blocks never move earlier ones."""
    pages: list[list[Block]] = [list(blocks)]
    while len(rest := pages[-1]) > 1 and not _is_one_message(rest):
        end = next(n for n in range(1, len(rest)) if not _is_one_message(rest[: n + 1]))
        pages[-1:] = rest[:end], rest[end:]
    return [Layout(tuple(page), accent) for page in pages]


def trimmed(blocks: Sequence[Block], accent: int | None = None) -> Layout:
    """One message, with its longest texts cut to one length if it would be too long otherwise."""
    sizes = [size for size in map(_size, blocks) if size]
    longest = max(sizes, default=0)
    while sum(min(size, longest) for size in sizes) > TEXT_LIMIT:
        longest -= 1
    cut = (Text(shorten(b.markdown, longest - 1)) if isinstance(b, Text) else b for b in blocks)
    return Layout(tuple(cut), accent)


def fit(blocks: Sequence[Block], accent: int | None = None) -> Layout:
    """One message, with spare texts left out, first to last, until the rest fit.

    If that is not enough, its longest texts are cut.
    """
    excess = sum(map(_size, blocks)) - TEXT_LIMIT
    kept = []
    for block in blocks:
        if excess > 0 and isinstance(block, Text) and block.spare:
            excess -= _size(block)
        else:
            kept.append(block)
    return trimmed(kept, accent) if excess > 0 else Layout(tuple(kept), accent)
