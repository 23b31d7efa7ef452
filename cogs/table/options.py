"""The kinds of option. One declaration gives the parameter of `start` and the lobby's control.

An option is named for a field of the game's options, and that field holds its default.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import discord
from discord.app_commands import Choice, Range

from bot.errors import RefusalError
from bot.games.base import O, S
from bot.games.types import Presence
from bot.i18n import N_, _, ngettext
from bot.messages.layout import Field, Menu
from bot.tables import pausing, seating
from bot.tables.table import Pace, Table
from bot.text import escape
from cogs.table.button_ids import Action, button_id
from cogs.table.table_view import TableView


@dataclass(frozen=True)
class Option(ABC):
    name: str
    help: str
    _keywords: KW_ONLY
    row: int = 0
    """Menus are sorted by this, and otherwise stand as they are declared."""
    menu_id: str = ""
    """What its menu's id calls it, if not its name."""
    suggest: Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]] | None = (
        None
    )
    """Its autocomplete in `start`."""

    @abstractmethod
    def parameter_type(self) -> object:
        """The annotation from which discord.py makes the parameter."""

    @abstractmethod
    def control(self, table: TableView[Any]) -> Menu | Field:
        """The menu or the box that shows and changes it in the lobby."""

    @abstractmethod
    def parse(self, text: str) -> object:
        """The value that was picked or typed in the lobby. It may raise `RefusalError`."""

    def markdown(self, value: Any) -> str:
        """A value as a line of a message, from which `parse` gets it back."""
        return escape(str(value))

    def choices(self) -> list[Choice[str]]:
        return []

    async def from_command(self, value: Any, interaction: discord.Interaction) -> object:
        """The value that was given to `start`. It may raise `RefusalError`."""
        return value

    def set(self, options: Any, value: Any, user_id: int) -> Any:
        return replace(options, **{self.name: value})

    def change(self, table: Table[O, S], text: str, user_id: int) -> Table[O, S]:
        return seating.with_options(table, self.set(table.options, self.parse(text), user_id))

    def describe(self, table: TableView[Any]) -> str:
        control = self.control(table)
        if isinstance(control, Field):
            return f"{control.label}: {escape(control.current) or '-'}"
        return ", ".join(escape(text) for value, text in control.choices if value in control.chosen)

    def current(self, table: TableView[Any]) -> Any:
        return getattr(table.options, self.name)

    def menu(self, table: TableView[Any], labels: Mapping[str, str], *chosen: str) -> Menu:
        """A menu of these values. Each label has to make sense alone."""
        custom_id = button_id(table.id, Action.CHOOSE, self.menu_id or self.name)
        return Menu(custom_id, tuple(labels.items()), chosen)


@dataclass(frozen=True)
class Number(Option):
    """A whole number. If it is `optional`, an empty box means None."""

    label: str
    allowed: range
    optional: bool = False

    def parameter_type(self) -> object:
        return bounded(int, self.allowed[0], self.allowed[-1])

    def control(self, table: TableView[Any]) -> Field:
        value = self.current(table)
        return Field(self.name, _(self.label), 6, "" if value is None else str(value))

    def parse(self, text: str) -> int | None:
        digits, allowed = "".join(text.split()), self.allowed
        if self.optional and not digits:
            return None
        if not (digits.isdecimal() and int(digits) in allowed):
            text = _("{label} must be a whole number from {least} to {most}. Nothing changed.")
            raise RefusalError(text.format(label=_(self.label), least=allowed[0], most=allowed[-1]))
        return int(digits)


@dataclass(frozen=True)
class Switch(Option):
    """Off or on, with a label for each."""

    off: str
    on: str

    def parameter_type(self) -> object:
        return bool

    def control(self, table: TableView[Any]) -> Menu:
        labels = {"off": _(self.off), "on": _(self.on)}
        return self.menu(table, labels, "on" if self.current(table) else "off")

    def parse(self, text: str) -> bool:
        return text == "on"

    def markdown(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class OneOf(Option):
    """A member of a `StrEnum`. Each has a word for `start`, and a label for the lobby."""

    members: Mapping[Any, tuple[str, str]]

    def parameter_type(self) -> object:
        return str

    def choices(self) -> list[Choice[str]]:
        return [Choice(name=word, value=str(each)) for each, (word, _label) in self.members.items()]

    def control(self, table: TableView[Any]) -> Menu:
        labels = {str(each): _(label) for each, (_word, label) in self.members.items()}
        return self.menu(table, labels, str(self.current(table)))

    def parse(self, text: str) -> object:
        return {str(each): each for each in self.members}[text]

    async def from_command(self, value: str, interaction: discord.Interaction) -> object:
        return self.parse(value)


@dataclass(frozen=True)
class Computers(Option):
    """How many computer players to seat. A game that has any lists this among its options."""

    name: str = "computers"
    help: str = N_("How many computer players to seat")
    _keywords: KW_ONLY
    most: int
    row: int = 100

    def parameter_type(self) -> object:
        return bounded(int, 0, self.most)

    def control(self, table: TableView[Any]) -> Menu:
        seated = sum(player.presence is Presence.COMPUTER for player in table.players)
        labels = {
            str(count): ngettext("{count} computer", "{count} computers", count).format(count=count)
            for count in range(min(self.most, seated + table.free_seats) + 1)
        }
        return self.menu(table, labels, str(seated))

    def parse(self, text: str) -> int:
        return int(text)

    def change(self, table: Table[O, S], text: str, user_id: int) -> Table[O, S]:
        return seating.with_computers(table, self.parse(text))


class _Pace(OneOf):
    def current(self, table: TableView[Any]) -> Pace:
        return table.pace

    def change(self, table: Table[O, S], text: str, user_id: int) -> Table[O, S]:
        return pausing.with_pace(table, Pace(text))


PACE = _Pace(
    "pace",
    N_("live: a minute or two a move. relaxed: two days a move"),
    {
        Pace.LIVE: (N_("live"), N_("Live pace")),
        Pace.RELAXED: (N_("relaxed"), N_("Relaxed: two days a move")),
    },
)
"""Every game has this option, after its own. It alone can be changed after the deal."""


def bounded(kind: type, least: int, most: int) -> object:
    """The annotation of a number in this range, or of a text of this length."""
    return Range[kind, least, most]
