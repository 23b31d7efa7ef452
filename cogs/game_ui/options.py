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
from bot.games.types import O, Presence, S
from bot.i18n import N_, _, languages, ngettext, speaking
from bot.tables import pausing, seating
from bot.tables.table import Pace, Person, Table
from bot.text import escape
from bot.ui.layout import Checkboxes, Field, Select
from cogs.game_ui.table_view import TableView


@dataclass(frozen=True)
class Option(ABC):
    name: str
    help: str
    label: str
    """What a form calls it."""
    _keywords: KW_ONLY
    is_term: bool = False
    """Whether it is among the game's terms, and so has its button beside their question."""
    suggest: Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]] | None = (
        None
    )
    """Its autocomplete in `start`."""

    @abstractmethod
    def parameter_type(self) -> object:
        """The annotation from which discord.py makes the parameter."""

    @abstractmethod
    def control(self, table: TableView[Any]) -> Select | Field:
        """What shows and changes it on a form."""

    @abstractmethod
    def parse(self, text: str) -> object:
        """The value that was picked or typed in the lobby. It may raise `RefusalError`."""

    def words(self) -> Mapping[Any, str]:
        """The word for each value, if it has only a few. They are marked with `N_`."""
        return {}

    def markdown(self, value: Any) -> str:
        """A value as a line of a message, from which `from_markdown` gets it back."""
        return _(self.words()[value]) if self.words() else escape(str(value))

    def from_markdown(self, text: str) -> object:
        for language in languages():  # The language may have changed since it was written.
            with speaking(language):
                for value, word in self.words().items():
                    if _(word) == text:
                        return value
        return self.parse(text)

    def choices(self) -> list[Choice[str]]:
        return []

    def unticked(self) -> str | None:
        """If its control is `Checkboxes`: the value that it has while none is ticked."""
        return None

    async def from_command(self, value: Any, interaction: discord.Interaction) -> object:
        """The value that was given to `start`. It may raise `RefusalError`."""
        return value

    def set(self, options: Any, value: Any, user_id: int) -> Any:
        return replace(options, **{self.name: value})

    def change(self, table: Table[O, S], text: str, person: Person) -> Table[O, S]:
        return seating.with_options(table, self.set(table.options, self.parse(text), person.id))

    def describe(self, table: TableView[Any]) -> str:
        control = self.control(table)
        if isinstance(control, Field):
            return f"{control.label}: {escape(control.current) or '-'}"
        return ", ".join(escape(control.choices[value]) for value in control.chosen)

    def current(self, table: TableView[Any]) -> Any:
        return getattr(table.options, self.name)

    def select(self, labels: Mapping[str, str], *chosen: str) -> Select:
        return Select(self.name, _(self.label), labels, chosen)

    def checkboxes(self, labels: Mapping[str, str], current: str) -> Checkboxes:
        """A box for each value but `unticked`. Each label has to make sense alone."""
        return Checkboxes(self.name, "", labels, (current,) if current in labels else ())


@dataclass(frozen=True)
class Number(Option):
    """A whole number. If it is `optional`, an empty box means None."""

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
    """Off, or on as its label says."""

    def parameter_type(self) -> object:
        return bool

    def control(self, table: TableView[Any]) -> Select:
        return self.checkboxes({"on": _(self.label)}, "on" if self.current(table) else "off")

    def unticked(self) -> str:
        return "off"

    def parse(self, text: str) -> bool:
        return text == "on"

    def words(self) -> Mapping[Any, str]:
        return {True: N_("on"), False: N_("off")}


@dataclass(frozen=True)
class OneOf(Option):
    """A member of a `StrEnum`, each with its word. Of two, the second is a box with the label."""

    members: Mapping[Any, str]

    def parameter_type(self) -> object:
        return str

    def words(self) -> Mapping[Any, str]:
        return self.members

    def choices(self) -> list[Choice[str]]:
        return [Choice(name=word, value=str(each)) for each, word in self.members.items()]

    def control(self, table: TableView[Any]) -> Select:
        current = str(self.current(table))
        words = {str(each): _(word).capitalize() for each, word in self.members.items()}
        if self.unticked():
            return self.checkboxes({list(words)[1]: _(self.label)}, current)
        return self.select(words, current)

    def unticked(self) -> str | None:
        first, _second, *more = self.members
        return None if more else str(first)

    def parse(self, text: str) -> object:
        return {str(each): each for each in self.members}[text]

    async def from_command(self, value: str, interaction: discord.Interaction) -> object:
        return self.parse(value)


@dataclass(frozen=True)
class Computers(Option):
    """How many computer players to seat. A game that has any lists this among its options."""

    name: str = "computers"
    help: str = N_("How many computer players to add")
    label: str = N_("Computer players")
    _keywords: KW_ONLY
    most: int

    def parameter_type(self) -> object:
        return bounded(int, 0, self.most)

    def control(self, table: TableView[Any]) -> Select:
        seated = sum(player.presence is Presence.COMPUTER for player in table.players)
        labels = {
            str(count): ngettext("{count} computer", "{count} computers", count).format(count=count)
            for count in range(min(self.most, seated + table.free_seats) + 1)
        }
        return self.select(labels, str(seated))

    def parse(self, text: str) -> int:
        return int(text)

    def change(self, table: Table[O, S], text: str, person: Person) -> Table[O, S]:
        return seating.with_computers(table, self.parse(text))


class _Pace(OneOf):
    def current(self, table: TableView[Any]) -> Pace:
        return table.pace

    def change(self, table: Table[O, S], text: str, person: Person) -> Table[O, S]:
        return pausing.with_pace(table, Pace(text))


PACE = _Pace(
    "pace",
    N_("live: a minute or two a move. relaxed: two days a move"),
    N_("Relaxed: two days a move"),
    {Pace.LIVE: N_("live"), Pace.RELAXED: N_("relaxed")},
)
"""Every game has this option, after its own."""


def bounded(kind: type, least: int, most: int) -> object:
    """The annotation of a number in this range, or of a text of this length."""
    return Range[kind, least, most]
