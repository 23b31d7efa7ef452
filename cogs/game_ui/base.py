"""`GameUI`: a game's words, options and layouts, as the shared cogs call them."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

import discord

from bot.decks.library import DeckLibrary
from bot.games.base import Game
from bot.games.types import O
from bot.i18n import N_, _, ngettext
from bot.text import visible
from bot.ui.layout import Block, Field, Layout, Text
from cogs.channel_context import ChannelContext
from cogs.game_ui.options import PACE, Computers, Option
from cogs.game_ui.request import GameRequest
from cogs.game_ui.table_view import TableView

PublicT = TypeVar("PublicT")
SeatT = TypeVar("SeatT")
Handler = Callable[[GameRequest[Any]], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Board:
    """What a game puts on the board. `WantedMessage` explains the two flags."""

    blocks: Sequence[Block]
    anchored: bool = False
    ballot: bool = False


class Command(NamedTuple):
    """A subcommand of the game's own, which takes no options."""

    name: str
    help: str
    handler: Handler


class Preset(NamedTuple):
    """A length of game that **Options** offers, with the options that give it."""

    name: str
    label: str
    values: Mapping[str, object]

    def applied(self, options: Any) -> Any:
        return replace(options, **self.values)


class Length(NamedTuple):
    """About how long a game is."""

    seconds: float
    """At the live pace."""
    moves: float
    """How many times play must come back to each person, which decides it at the relaxed pace."""


class WayToStop(NamedTuple):
    """A button that proposes a way to end the game."""

    proposal: str
    label: str
    help: str


class GameUI(ABC, Generic[O, PublicT, SeatT]):
    """How one game looks, built from its views. It is typed by its options and its two views.

    A subclass sets the first five attributes and writes the abstract methods. The rest have
    defaults. Texts in attributes are marked with `N_`, and translated as they are shown.
    """

    game: Game[O, Any]
    title: str
    tagline: str
    """A few words for Discord's list of commands."""
    pitch: str
    """The game in one sentence."""
    rules: str

    accent = 0x5865F2
    start_help = N_("Open a table")
    view_command, view_help = "cards", N_("Show your cards here, to you only")
    round_name = N_("round {number}")
    reminder = N_("Your game is waiting for you in {channel}.")
    options: Sequence[Option] = ()
    """The game's options. They become those of `start`, in this order, and of **Options**.

    A form has five fields at most, and all checkboxes together are one.
    """
    presets: Sequence[Preset] = ()
    """The lengths on offer. On the form, they stand for the options that they set."""
    commands: Sequence[Command] = ()
    buttons: Mapping[str, Handler] = {}
    """What answers each `Action.OWN` button, by its name."""
    text_moves: Mapping[str, Field] = {}
    """The box to type in for each verb that carries text. `TableView.form` makes its button."""
    retype_label = N_("Edit")
    """The label of the button that opens the box again, on a text that was refused."""
    proposals: Mapping[str, str] = {}
    """The wording of each proposal of the game's own, with `{name}` for who made it."""
    endings: Sequence[WayToStop] = ()
    """Those of them that **End game** offers, before **Finish now** and **Abandon**."""
    cheer_receipt, cheer_too_late = N_("Noted."), N_("It is too late for that.")
    """The answers to someone's first cheer on a round's board, and to a stale one."""
    to_spectators = ""
    """What someone who finds the table full can do instead."""
    relaxed_tip = ""
    """A line for a lobby at the relaxed pace, about another way to play."""
    statistics: Mapping[str, str] = {}
    """The label of each figure in `Standing.stats`, for a player's record and the export."""
    demo_verbs: Mapping[str, float] = {}
    """The moves that the demo makes for other people, best first, with the seconds it waits."""
    uses_reactions = False

    def __init__(self, library: DeckLibrary) -> None:
        self.library = library

    @property
    def has_computers(self) -> bool:
        return any(isinstance(option, Computers) for option in self.options)

    @property
    def start_options(self) -> dict[str, Option]:
        """The options of `start` by name: the game's own, and then the pace."""
        return {option.name: option for option in (*self.options, PACE)}

    def blurb(self) -> str:
        """The game's line in a list of games."""
        return f"**{self.title}** · {_(self.pitch)}"

    def rules_layout(self) -> Layout:
        return Layout((Text(_(self.rules)),), self.accent)

    @abstractmethod
    def board(self, table: TableView[O], view: PublicT) -> Board:
        """The message that everyone sees."""

    @abstractmethod
    def private(self, table: TableView[O], view: SeatT) -> Sequence[Block]:
        """The message that one player sees, with the buttons for their moves."""

    def text_field(self, view: SeatT, verb: str, *args: int) -> Field:
        """One of the `text_moves`, for this player. It may refuse, so that none types in vain."""
        return self.text_moves[verb]._replace(label=_(self.text_moves[verb].label))

    async def clean_text(
        self, author: discord.Member, table: TableView[O], view: SeatT, typed: str
    ) -> str:
        """What was typed in that box, as the move is to carry it. It may refuse."""
        return visible(typed).strip()

    def refusals(self) -> Mapping[StrEnum, str]:
        """For each reason of an `IllegalMoveError`: why, and what to do instead."""
        return {}

    def finished_rounds(self, view: PublicT) -> Mapping[int, Any]:
        """The latest rounds' results by number. The board of any other round is deleted."""
        return {}

    def recap(self, table: TableView[O], result: Any) -> Sequence[Block]:
        """What the board of one of those rounds turns into."""
        return ()

    def last_result(self, table: TableView[O], view: SeatT) -> str:
        """The line that a private view opens with."""
        return ""

    def review(self, view: PublicT, found: Any) -> Sequence[Block]:
        """What `Solitaire.review` has found in the last finished round."""
        return ()

    def reminder_text(self, view: PublicT) -> str:
        """The reminder that awaited players get, with `{channel}` for where."""
        return _(self.reminder)

    def highlights(self, table: TableView[O], view: PublicT) -> Sequence[Block]:
        """What the final standings lead with. A picture here takes the place of their chart."""
        return ()

    def winners_line(self, count: int) -> str:
        """How the standings name the winners, with `{names}` for them."""
        return ngettext("**{names}** wins the match.", "**{names}** share the match.", count)

    def describe(self, params: Mapping[str, Any]) -> list[str]:
        """The options of a finished game, for `/scores history`."""
        return []

    def why_unrated(self, params: Mapping[str, Any]) -> str:
        """The line that says which of a finished game's options kept it from being rated."""
        return _("-# Unrated.")

    async def prepare(self, options: O, context: ChannelContext) -> O:
        """Fetch what the options refer to. Called on opening, on each change, and at the deal."""
        return options

    def summary(self, table: TableView[O]) -> list[str]:
        """The options, as the lobby shows them."""
        return list(filter(None, (option.describe(table) for option in self.options)))

    def length(self, table: TableView[O]) -> Length | None:
        return None

    def question(self, table: TableView[O]) -> str:
        """How players are asked about the game's `terms`."""
        return ""

    def demos(self, last_user_id: int) -> Mapping[str, O]:
        """The options of each game that `rackbot demo` offers, by its button's label."""
        return {self.title: self.game.one_round or self.game.options_type()}


AnyGameUI = GameUI[Any, Any, Any]
