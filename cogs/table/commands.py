"""A game's slash commands: the ones that all games share, and any that the game adds."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import discord
from discord import app_commands

from bot.errors import NoRoomError, RefusalError
from bot.i18n import N_, _
from bot.tables import proposals
from bot.tables.rights import require_seat
from bot.ui.replies import say, send_ephemeral
from cogs import refusals
from cogs.command_scope import FOR_ANYONE, also_in_dm
from cogs.error_handler import handles_errors
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.button_ids import start_button
from cogs.services import Services
from cogs.table import leaving
from cogs.table.features import Features
from cogs.table.request import Request
from cogs.table.starting import join_or_start, start, start_command

Handler = Callable[[Request[Any]], Awaitable[None]]


@also_in_dm
class GameCommands(app_commands.Group):
    """One game's slash command group, `/NAME`. A feature's cog may add commands to it."""

    def __init__(self, services: Services, ui: AnyGameUI, features: Features) -> None:
        super().__init__(name=ui.game.name, description=ui.tagline)
        self.services = services
        self._ui = ui
        self._features = features
        self.add_command(start_command(ui, self._start))
        self._add(ui.view_command, ui.view_help, Request.show_view)
        for command in ui.commands:
            self._add(*command)
        solo = ("start", ui.view_command, "board", "stop") if ui.game.fewest_people == 1 else ()
        for each in self.commands:
            if each.name in {"rules", *solo}:
                each.extras = FOR_ANYONE

    def _add(self, name: str, description: str, handler: Handler) -> None:
        @self.command(name=name, description=description)
        async def callback(interaction: discord.Interaction) -> None:
            await self._handle(interaction, handler)

    @handles_errors
    async def _handle(self, interaction: discord.Interaction, handler: Handler) -> None:
        await handler(self.request(interaction))

    @handles_errors
    async def _start(self, interaction: discord.Interaction, given: Mapping[str, Any]) -> None:
        await start(self.services, interaction, self._ui, given)

    def request(self, interaction: discord.Interaction) -> Request[Any]:
        """Return a `Request` for this channel's table. Refuses if it has no table of this game."""
        assert interaction.channel_id is not None
        table = self.services.tables.in_channel(interaction.channel_id)
        if table and table.game.name == self.name:
            return Request(self.services, interaction, table.id)
        if interaction.guild_id is None:
            raise RefusalError(
                _("Use this in your game's channel. To see your cards here, type anything.")
            )
        if table:
            text = _("The game here is `/{other}`.").format(other=table.game.name)
            raise NoRoomError(text, self.name)
        buttons = [start_button(_("New game"), self.name)]
        for own in self.services.tables.personal(interaction.user.id):
            if own.game is self._ui.game:
                buttons += self._features.kind_ui(own.kind.name).buttons_to_open(own)
        raise refusals.RefusalWithButtonsError(_("There is no game here."), *buttons)

    @app_commands.command(description=N_("Take a seat, or open a lobby if there is no game here"))
    @handles_errors
    async def join(self, interaction: discord.Interaction) -> None:
        await join_or_start(self.services, interaction, self._ui)

    @app_commands.command(
        description=N_("Begin the game (the host, or any player if the host is quiet)")
    )
    @handles_errors
    async def deal(self, interaction: discord.Interaction) -> None:
        await self.request(interaction).deal()
        await say(
            interaction, _("The cards are dealt. Tap **My cards** on the board to see yours.")
        )

    @app_commands.command(description=N_("Leave the game"))
    @handles_errors
    async def leave(self, interaction: discord.Interaction) -> None:
        await leaving.leave(self.request(interaction))

    @app_commands.command(description=N_("Remove a player, if most players agree"))
    @app_commands.describe(player=N_("Who to remove"))
    @handles_errors
    async def kick(self, interaction: discord.Interaction, player: discord.User) -> None:
        request = self.request(interaction)
        if player.id == interaction.user.id:
            require_seat(request.table, request.person)
            text = _("To leave the game yourself, use `/{game} leave`.")
            raise RefusalError(text.format(game=self.name))
        await request.propose(proposals.KICK, player.id)

    @app_commands.command(description=N_("End the game, if most players agree"))
    @handles_errors
    async def stop(self, interaction: discord.Interaction) -> None:
        await self.request(interaction).ask_to_end()

    @app_commands.command(description=N_("Bring the board to the bottom of the channel"))
    @handles_errors
    async def board(self, interaction: discord.Interaction) -> None:
        request = self.request(interaction)
        if interaction.guild_id is None:
            await request.show_view()
            return
        request.require_cards_allowed()
        try:
            async with (
                request.counting_post(),
                self.services.messages.posting_board(interaction, request.table),
            ):
                await request.mark_present()
        except RefusalError:  # The board cannot be reposted, so at least bring it up to date.
            self.services.messages.refresh(request.table_id, unblock=True)
            raise

    @app_commands.command(description=N_("The rules on one screen, for you only"))
    @handles_errors
    async def rules(self, interaction: discord.Interaction) -> None:
        await send_ephemeral(interaction, self._ui.rules_layout())
