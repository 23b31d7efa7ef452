"""`GameUI`, the base class by which a game gives its texts, options and layouts to shared cogs."""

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
    """A game's content for the board, the public message that shows the game.

    Set `anchored` if somebody may be about to click it, and `ballot` if people vote by reacting to
    it. With either, the bot is slower to repost it below newer chat messages.
    """

    blocks: Sequence[Block]
    anchored: bool = False
    ballot: bool = False


class Command(NamedTuple):
    """A slash subcommand that only this game has. It takes no options."""

    name: str
    help: str
    handler: Handler


class Preset(NamedTuple):
    """A choice of game length on the **Options** form.

    `values` has the options it sets, by name.
    """

    name: str
    label: str
    values: Mapping[str, object]

    def applied(self, options: Any) -> Any:
        return replace(options, **self.values)


class Length(NamedTuple):
    """An estimate of how long a game takes."""

    seconds: float
    """The game's duration at the live pace."""
    moves: float
    """How many separate times, over the whole game, each person has to make a move.

    The estimated duration at the relaxed pace is calculated from it.
    """


class WayToStop(NamedTuple):
    """A button with which a player proposes to end the game in a way that only this game has.

    `proposal` is its key in `GameUI.proposals`, and `help` explains the button.
    """

    proposal: str
    label: str
    help: str


class GameUI(ABC, Generic[O, PublicT, SeatT]):
    """One game's texts and layouts, which are built from its views.

    The type parameters are the game's options, its public view and a seat's private view.

    A subclass sets the first five attributes and implements the abstract methods. The rest have
    defaults. Texts in attributes are marked with `N_`, and translated when they are shown.
    """

    game: Game[O, Any]
    title: str
    tagline: str
    """The short description of the game's command in Discord's list of commands."""
    pitch: str
    """The game in one sentence."""
    rules: str

    accent = 0x5865F2
    start_help = N_("Open a table")
    view_command, view_help = "cards", N_("Show your cards here, to you only")
    round_name = N_("round {number}")
    reminder = N_("Your game is waiting for you in {channel}.")
    options: Sequence[Option] = ()
    """The game's options, in the order shown by the `start` command and the **Options** form.

    A form has at most five fields, and all the checkboxes together count as one.
    """
    presets: Sequence[Preset] = ()
    """The game lengths to choose from.

    The **Options** form shows a menu of them, instead of a field for each option that they set.
    """
    commands: Sequence[Command] = ()
    buttons: Mapping[str, Handler] = {}
    """The click handler of each button that only this game has (`Action.OWN`), by button name."""
    text_moves: Mapping[str, Field] = {}
    """The form field for each move in which the player types text, by move name (`Move.verb`).

    `TableView.form` makes the button that opens the form.
    """
    retype_label = N_("Edit")
    """The label of the button that reopens the form, to edit a text that was refused."""
    proposals: Mapping[str, str] = {}
    """The text that asks players to agree to each proposal that only this game has.

    The keys are proposal names (`Proposal.kind`). `{name}` in a text stands for the proposer.
    """
    endings: Sequence[WayToStop] = ()
    """This game's extra choices under **End game**, listed before **Finish now** and **Abandon**.
    """
    cheer_receipt, cheer_too_late = N_("Noted."), N_("It is too late for that.")
    """The replies to a user's first click on a public cheer button, and to a click that is late.

    A cheer is a move that only shows appreciation, such as 😂 for a funny answer.
    """
    to_spectators = ""
    """The text that tells someone who finds the table full what they can do instead."""
    relaxed_tip = ""
    """An optional line shown only in a relaxed-pace lobby, such as to suggest another command."""
    statistics: Mapping[str, str] = {}
    """The label of each statistic in `Standing.stats`, for a player's scores and the export."""
    demo_verbs: Mapping[str, float] = {}
    """The moves that simulated players make in `rackbot demo`, in order of preference.

    It maps each move's name (`Move.verb`) to the seconds that they wait before making it.
    """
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
        """The game's bold title and its `pitch` on one line, for lists such as in `/help`."""
        return f"**{self.title}** · {_(self.pitch)}"

    def rules_layout(self) -> Layout:
        return Layout((Text(_(self.rules)),), self.accent)

    @abstractmethod
    def board(self, table: TableView[O], view: PublicT) -> Board:
        """Return the game's content for the board, the message that everyone sees."""

    @abstractmethod
    def private(self, table: TableView[O], view: SeatT) -> Sequence[Block]:
        """Return the content of one player's private view, with the buttons for their moves."""

    def text_field(self, view: SeatT, verb: str, *args: int) -> Field:
        """Return the form field in which this player types the text for the move `verb`.

        By default it is the translated entry in `text_moves`. An override may raise `RefusalError`,
        so that nobody types a text that cannot be used.
        """
        return self.text_moves[verb]._replace(label=_(self.text_moves[verb].label))

    async def clean_text(
        self, author: discord.Member, table: TableView[O], view: SeatT, typed: str
    ) -> str:
        """Return the text that a player typed for a move, cleaned up.

        By default it strips invisible characters and outer spaces. An override may raise
        `RefusalError` to reject the text.
        """
        return visible(typed).strip()

    def refusals(self) -> Mapping[StrEnum, str]:
        """The text for each `IllegalMoveError` reason: what is wrong, and what to do instead."""
        return {}

    def finished_rounds(self, view: PublicT) -> Mapping[int, Any]:
        """The results of the latest finished rounds, by round number. Empty by default.

        A listed round's public message is edited to show its `recap`. Any other finished round's
        message is deleted.
        """
        return {}

    def recap(self, table: TableView[O], result: Any) -> Sequence[Block]:
        """Return what a finished round's public message is edited to show. Empty by default.

        `result` is that round's value in `finished_rounds`.
        """
        return ()

    def last_result(self, table: TableView[O], view: SeatT) -> str:
        """The line about the latest round's result, atop a player's private view.

        Empty by default.
        """
        return ""

    def review(self, view: PublicT, found: Any) -> Sequence[Block]:
        """Return the blocks that show how well the last round was played. Empty by default.

        `found` is the analysis that the game's `Solitaire.review` returned.
        """
        return ()

    def reminder_text(self, view: PublicT) -> str:
        """The text of the reminder to awaited players, with a `{channel}` placeholder."""
        return _(self.reminder)

    def highlights(self, table: TableView[O], view: PublicT) -> Sequence[Block]:
        """Return extra blocks to show below the title of the final standings. Empty by default.

        A picture among them replaces the score chart.
        """
        return ()

    def winners_line(self, count: int) -> str:
        """The line that announces the winners in the standings, with a `{names}` placeholder."""
        return ngettext("**{names}** wins the match.", "**{names}** share the match.", count)

    def describe(self, params: Mapping[str, Any]) -> list[str]:
        """Short phrases about a finished game's options (`params`), for `/scores history`.

        There are none by default.
        """
        return []

    def why_unrated(self, params: Mapping[str, Any]) -> str:
        """The line that says which option in `params` kept a finished game from being rated.

        By default it says only "Unrated."
        """
        return _("-# Unrated.")

    async def prepare(self, options: O, context: ChannelContext) -> O:
        """Return the options with what they refer to, such as decks, loaded. By default, unchanged.

        It is called when the lobby opens, when its options change, and at the deal.
        """
        return options

    def summary(self, table: TableView[O]) -> list[str]:
        """Short phrases that describe the current options, for the lobby."""
        return list(filter(None, (option.describe(table) for option in self.options)))

    def length(self, table: TableView[O]) -> Length | None:
        return None

    def question(self, table: TableView[O]) -> str:
        """The text that asks each player to accept the optional rules that the table has turned on.

        It is shown only if `Game.terms` returns any, and is empty by default.
        """
        return ""

    def demos(self, last_user_id: int) -> Mapping[str, O]:
        """The options of each game that `rackbot demo` offers, by its button's label.

        `last_user_id` is the id of the demo's last user, for an option that must name a player.
        """
        return {self.title: self.game.one_round or self.game.options_type()}


AnyGameUI = GameUI[Any, Any, Any]
