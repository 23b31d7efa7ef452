"""The types of game option. One declaration gives a `start` parameter and a field on the form.

An option has the name of a field in the game's options dataclass, which holds its default.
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
    """The option's label on a form."""
    _keywords: KW_ONLY
    is_term: bool = False
    """True if the option is part of the rules that each player is asked to agree to.

    It is then edited by a button beside the lobby's request to agree, not on the **Options** form.
    """
    suggest: Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]] | None = (
        None
    )
    """The autocomplete callback for the option's parameter in the `start` command."""

    @abstractmethod
    def parameter_type(self) -> object:
        """The type annotation from which discord.py builds the `start` command's parameter."""

    @abstractmethod
    def control(self, table: TableView[Any]) -> Select | Field:
        """Return the form field that shows and edits the option."""

    @abstractmethod
    def parse(self, text: str) -> object:
        """Convert the text that was picked or typed on a form to a value.

        May raise `RefusalError`.
        """

    def words(self) -> Mapping[Any, str]:
        """The display word for each value, marked with `N_`.

        Empty unless the option has few values.
        """
        return {}

    def markdown(self, value: Any) -> str:
        """Format a value for a message: its translated display word, or else its escaped text.

        `from_markdown` reverses this, for a button that reads the options back from its message.
        """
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
        """The option's value when none of its checkboxes is ticked.

        None if it has no checkboxes.
        """
        return None

    async def from_command(self, value: Any, interaction: discord.Interaction) -> object:
        """Convert the argument given to the `start` command to a value.

        May raise `RefusalError`.
        """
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
        """Build a checkbox for each value in `labels`, which leaves out the `unticked` value.

        The option's own label is not shown, so each checkbox's label must make sense alone.
        """
        return Checkboxes(self.name, "", labels, (current,) if current in labels else ())


@dataclass(frozen=True)
class Number(Option):
    """An option that is a whole number. If it is `optional`, an empty field means None."""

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
    """An on/off option, shown as one checkbox whose label describes "on"."""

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
    """An option whose value is a member of a `StrEnum`. `members` gives each one's display word.

    With only two members, the form shows one checkbox, and ticking it picks the second.
    """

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
    """The option for how many computer players to seat.

    A game has computer players only if its `GameUI.options` includes this option.
    """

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
"""The pace option, which every game has after its own options."""


def bounded(kind: type, least: int, most: int) -> object:
    """The discord.py annotation for a number, or a text's length, from `least` to `most`."""
    return Range[kind, least, most]
