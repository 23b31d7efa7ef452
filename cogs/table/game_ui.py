"""What a game gives the layouts that all games share."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol, TypeVar

from bot.games.base import OptionsT
from bot.messages.layout import Block
from cogs.channel_context import ChannelContext
from cogs.table.table_view import TableView

PublicT_contra = TypeVar("PublicT_contra", contravariant=True)
SeatT_contra = TypeVar("SeatT_contra", contravariant=True)
Buttons = Mapping[str, Callable[[Any], Awaitable[None]]]
"""What answers the `Request` from each of a game's `Action.OWN` buttons, by name."""


@dataclass(frozen=True, slots=True)
class Board:
    blocks: Sequence[Block]
    anchored: bool = False
    ballot: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    """An option that is picked from a menu."""

    name: str
    choices: Mapping[str, str]
    """Each value's label, which has to make sense alone."""
    current: str
    several: bool = False
    """Whether more than one may be picked. Their values are then joined with commas."""


@dataclass(frozen=True, slots=True)
class Typed:
    """An option that is typed into a form."""

    name: str
    label: str
    current: str
    longest: int


class Setup(Protocol[OptionsT]):
    """A game's options, as the lobby shows and changes them."""

    async def prepare(self, options: OptionsT, context: ChannelContext) -> OptionsT:
        """Fetch what the options refer to. Called on opening, on each change, and at the deal."""

    def summary(self, table_view: TableView[OptionsT]) -> list[str]: ...

    def length(self, table_view: TableView[OptionsT]) -> tuple[str, float]:
        """About how long the game is: in its own terms, and in seconds at the live pace."""

    def presets(self, options: OptionsT) -> Mapping[str, str]:
        """The other values of the option "length" with their labels, for the lobby's buttons."""

    def question(self, table_view: TableView[OptionsT]) -> str:
        """How players are asked about the game's terms, if it has any."""

    def choices(self, table_view: TableView[OptionsT]) -> list[Choice]: ...

    def typed(self, table_view: TableView[OptionsT]) -> list[Typed]: ...

    def change(self, options: OptionsT, name: str, value: str, user_id: int) -> OptionsT:
        """Raises `RefusalError` for a value that will not do."""


class GameUI(Protocol[OptionsT, PublicT_contra, SeatT_contra]):
    """A game's words and layouts, built from its views.

    A seat view holds the public view as `public`. That has a `history` of finished hands or
    rounds, each with its `number`.
    """

    title: str
    accent: int
    reasons: type[StrEnum]
    setup: Setup[OptionsT]
    uses_reactions: bool
    joins_late: bool
    buttons: Buttons

    def explain(self, reason: Any) -> str:
        """Why a move is illegal, and what to do instead."""

    def rules(self) -> str: ...

    def pitch(self) -> str:
        """The game in one sentence."""

    def round_name(self, number: int | str) -> str:
        """Such as "hand 3"."""

    def nudge(self) -> str:
        """A few words to someone who is awaited, with `{channel}` in them."""

    def proposal(self, kind: str) -> str:
        """A motion of the game's own, with `{name}` for who put it."""

    def board(self, table_view: TableView[OptionsT], view: PublicT_contra) -> Board: ...

    def recap(self, table_view: TableView[OptionsT], result: Any) -> Sequence[Block]:
        """What a finished board turns into. With no blocks, it is deleted."""

    def last_result(self, table_view: TableView[OptionsT], view: PublicT_contra) -> str | None:
        """How a private view opens."""

    def private(self, table_view: TableView[OptionsT], view: SeatT_contra) -> Sequence[Block]: ...

    def describe(self, params: Mapping[str, Any]) -> list[str]:
        """The options of a finished game."""

    def statistics(self) -> Mapping[str, str]:
        """The label of each figure in a player's record."""

    def winners_line(self, names: str, count: int) -> str:
        """The line that names the game's winners."""


AnyGameUI = GameUI[Any, Any, Any]
