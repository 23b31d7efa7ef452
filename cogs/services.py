"""The parts of the running bot that every cog is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.backups.daily import DailyBackup
from bot.decks.library import DeckLibrary
from bot.decks.model import Deck
from bot.errors import UnknownButtonError
from bot.games.base import Game
from bot.messages.sync import MessageSync
from bot.moderation.holds import Holds
from bot.moderation.limits import Limits
from bot.status.troubles import Troubles
from bot.store.database import Database
from bot.store.servers import Servers
from bot.tables.deadline_timers import DeadlineTimers
from bot.tables.manager import TableManager
from bot.tasks import Tasks
from bot.timers import Timers
from cogs.game_ui.base import AnyGameUI
from cogs.router import Router


@dataclass(frozen=True, slots=True)
class Services:
    client: commands.Bot | commands.AutoShardedBot
    database: Database
    tables: TableManager
    timers: Timers
    deadlines: DeadlineTimers
    messages: MessageSync
    uis: Mapping[str, AnyGameUI]
    """Each game's UI, by the game's name."""
    tasks: Tasks
    library: DeckLibrary
    servers: Servers
    holds: Holds
    limits: Limits
    troubles: Troubles
    backup: DailyBackup
    router: Router = field(default_factory=Router)

    @property
    def deck_game(self) -> Game[Any, Any]:
        """The game that uses the servers' decks of cards."""
        return next(ui.game for ui in self.uis.values() if ui.game.decks)

    def has_enough_cards(self, deck: Deck) -> bool:
        """True if this deck, or mix of decks, has enough cards to deal `deck_game`."""
        decks = self.deck_game.decks
        return decks is not None and decks.has_enough_cards(deck)

    def ui_named(self, game: str) -> AnyGameUI:
        """The UI of the game named in a button's id.

        Raises `UnknownButtonError` if there is none.
        """
        if game not in self.uis:
            raise UnknownButtonError
        return self.uis[game]

    def ui_asked(self, interaction: discord.Interaction) -> AnyGameUI:
        """The UI of the game whose slash command has been used."""
        assert interaction.command is not None
        return self.uis[interaction.command.qualified_name.split()[0]]

    def commands_of(self, ui: AnyGameUI) -> app_commands.Group:
        """A game's slash command group, to which a feature can add a command."""
        group = self.client.tree.get_command(ui.game.name)
        assert isinstance(group, app_commands.Group)
        return group
