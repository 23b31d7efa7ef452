"""`Feature` and `KindUI`: how a feature adds to tables without `cogs/table` importing it."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord
from discord.ext import commands

from bot.errors import GameOverError
from bot.i18n import _, speaking, spoken
from bot.store import results
from bot.tables.kinds import InServer, Kind
from bot.tables.saving import Recorder
from bot.tables.table import AnyTable
from bot.ui.layout import Button, Layout, Text
from bot.ui.replies import send_ephemeral
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.button_ids import start_button
from cogs.game_ui.table_view import TableView
from cogs.services import Services
from cogs.table import lobby, standings
from cogs.table.rematch import EndedGame, open_rematch


class KindUI:
    """The layouts and replies that depend on a table's `Kind`.

    This class serves an ordinary game in a server's channel. A feature with its own `Kind`
    subclasses it, and overrides what differs.
    """

    kind: type[Kind] = InServer

    def lobby(
        self, ui: AnyGameUI, table: AnyTable, view: TableView[Any], more: list[Button]
    ) -> Layout:
        """Return the layout of the message in which players join, before the cards are dealt.

        `more` are extra buttons to include in it, from `Feature.buttons`.
        """
        return lobby.lobby(ui, table, view, more)

    def announcements(self, ui: AnyGameUI, table: AnyTable) -> list[Layout]:
        """Messages to post once above the lobby, which stay in the channel. Empty by default."""
        return []

    def invitation(self, ui: AnyGameUI, table: AnyTable) -> Text:
        """The lobby's text that mentions the users in `table.invited`.

        By default, a rematch offer.
        """
        return lobby.rematch_offer(table)

    def below_winners(self, table: AnyTable) -> str:
        """A line of text to show under the winners' names when the game ends. By default, ""."""
        return ""

    def no_result(self, ui: AnyGameUI, table: AnyTable) -> str:
        """The text shown to players instead of final standings, to say why the table ended."""
        return standings.no_result(ui, table)

    def new_game_buttons(self, table: AnyTable) -> list[Button]:
        """The buttons shown on a lobby that was stopped before the deal.

        By default, **New game**.
        """
        return [start_button(_("New game"), table.game.name)]

    def buttons_to_open(self, table: AnyTable) -> list[Button]:
        """The buttons that reopen a user's personal table, which has no public message.

        They are offered with the reply "There is no game here". By default there are none.
        """
        return []

    def updating(
        self, services: Services, interaction: discord.Interaction, table: AnyTable
    ) -> AbstractAsyncContextManager[None]:
        """Return a context manager that, on exit, edits the clicked message to match the table."""
        return services.messages.updating(interaction, table)

    async def show_ending(
        self, services: Services, interaction: discord.Interaction, table_id: str
    ) -> None:
        """Answer a click on an ended game with its standings.

        Raises `GameOverError` if it has none.
        """
        services.messages.refresh(table_id)  # Its final messages may still be unsent.
        if (result := await results.find(services.database, table_id)) is None:
            raise GameOverError
        with speaking(services.servers[result.guild_id].language or spoken()):
            layout = standings.standings(services.uis[result.game], result)
            await send_ephemeral(interaction, layout)

    async def rematch(
        self, services: Services, interaction: discord.Interaction, ended: EndedGame
    ) -> None:
        await open_rematch(services, interaction, ended)


class Offer(NamedTuple):
    """A button in the **More** menu, with a short description of what it does."""

    button: Button
    effect: str


@dataclass(frozen=True)
class Feature:
    """What one feature, such as challenges, adds to the bot. `cogs/registry.py` lists them all."""

    recorder: Recorder | None = None
    """Stores the feature's own records, in the transaction that stores a table."""
    cog: Callable[[Services], commands.Cog] | None = None
    """Builds the cog with the feature's commands, and with its buttons that belong to no table."""
    kind_ui: KindUI | None = None
    """The UI of the feature's own kind of table, if it has one."""
    buttons: Callable[[AnyTable], list[Button]] = lambda _table: []
    """Returns the buttons that the feature adds to a table's lobby or final message."""
    for_moderators: Callable[[AnyTable], list[Offer]] = lambda _table: []
    """Returns the feature's entries that only moderators see in a table's **More** menu."""
    actions: Mapping[str, Callable[..., Awaitable[None]]] = field(default_factory=dict)
    """The handlers of the feature's table buttons, by action. They work as in `click_handlers`."""


class Features:
    """The additions of all the features, combined."""

    def __init__(self, features: Iterable[Feature] = ()) -> None:
        self._features = features = tuple(features)
        self._usual = KindUI()
        self._kind_uis = {each.kind_ui.kind.name: each.kind_ui for each in features if each.kind_ui}
        self.kinds = [kind_ui.kind for kind_ui in self._kind_uis.values()]
        self.recorders = [each.recorder for each in features if each.recorder]
        self.cogs = [each.cog for each in features if each.cog]
        self.actions = {name: run for each in features for name, run in each.actions.items()}

    def kind_ui(self, kind: str | None) -> KindUI:
        """The UI for the table kind with this name, or the default UI if no feature has it."""
        return self._kind_uis.get(kind or "", self._usual)

    def buttons(self, table: AnyTable) -> list[Button]:
        return [button for feature in self._features for button in feature.buttons(table)]

    def for_moderators(self, table: AnyTable) -> list[Offer]:
        return [offer for feature in self._features for offer in feature.for_moderators(table)]
