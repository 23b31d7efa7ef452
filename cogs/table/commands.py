"""The commands that every game has. A game's cog inherits them."""

from typing import ClassVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.i18n import N_, _
from bot.messages.answers import send_ephemeral
from bot.messages.layout import Layout, Text
from bot.tables import absence, proposals
from bot.tables.rights import require_seat
from bot.tables.table import Pace, RefusalError
from cogs.error_handler import handles_errors, say
from cogs.services import Services
from cogs.table.opening import open_table
from cogs.table.proposals import how_to_stop
from cogs.table.request import Request, seated

PACES = [
    app_commands.Choice(name=N_("live"), value=Pace.LIVE.value),
    app_commands.Choice(name=N_("relaxed"), value=Pace.RELAXED.value),
]
PACE_HELP = N_("live: a minute or two a move. relaxed: two days a move")
COMPUTERS_HELP = N_("How many computer players to seat")


class GameCog(commands.GroupCog):
    game: ClassVar[str]

    def __init__(self, services: Services) -> None:
        self.services = services

    def request(self, interaction: discord.Interaction) -> Request:
        """A request to this channel's table, which must be of this game."""
        assert interaction.channel_id is not None
        table = self.services.host.in_channel(interaction.channel_id)
        if table and table.game.name == self.game:
            return Request(self.services, interaction, table.id)
        if interaction.guild_id is None:
            text = _("Use this in your game's channel. To see your cards here, type anything.")
        elif table is None:
            text = _("There is no game here. Open one with `/{game} start`.")
        else:
            text = _("The game here is `/{other}`. For `/{game}`, start a thread.")
        raise RefusalError(text.format(game=self.game, other=table and table.game.name))

    @app_commands.command(description=N_("Take a seat, or open a lobby if there is no game here"))
    @handles_errors
    async def join(self, interaction: discord.Interaction) -> None:
        assert interaction.channel_id is not None
        if self.services.host.in_channel(interaction.channel_id) is None:
            options = self.services.host.games[self.game].options_type()
            await open_table(self.services, interaction, self.game, options)
        elif await self.request(interaction).join():
            await send_ephemeral(interaction, seated())

    @app_commands.command(description=N_("Begin the game (host only)"))
    @handles_errors
    async def deal(self, interaction: discord.Interaction) -> None:
        await self.request(interaction).deal()
        await say(interaction, _("Dealt. **My cards** on the board shows yours."))

    @app_commands.command(description=N_("Leave the game"))
    @handles_errors
    async def leave(self, interaction: discord.Interaction) -> None:
        await self.request(interaction).change(absence.leave)
        await say(interaction, _("You have left the game."))

    @app_commands.command(description=N_("Remove a player, if most of the table agrees"))
    @app_commands.describe(player=N_("Who to remove"))
    @handles_errors
    async def kick(self, interaction: discord.Interaction, player: discord.User) -> None:
        request = self.request(interaction)
        if player.id == interaction.user.id:
            text = _("No need for force. Use `/{game} leave`.")
            raise RefusalError(text.format(game=self.game))
        await request.propose(proposals.KICK, player.id)

    @app_commands.command(description=N_("End the game, if most of the table agrees"))
    @handles_errors
    async def stop(self, interaction: discord.Interaction) -> None:
        request = self.request(interaction)
        table = await request.mark_present()
        if table.state is None:
            await request.propose(proposals.ABANDON)
            return
        if not request.person.moderates:
            require_seat(table, request.person)
        await send_ephemeral(interaction, how_to_stop(table))

    @app_commands.command(description=N_("Bring the board to the bottom of the channel"))
    @handles_errors
    async def board(self, interaction: discord.Interaction) -> None:
        request = self.request(interaction)
        if interaction.guild_id is None:
            await request.show_view()
            return
        request.require_cards_allowed()
        table = await request.mark_present()
        case = self.services.scheduler.cases[table.id]
        if any(sheet.ballot for sheet in case.sheets()):
            self.services.scheduler.wake(case, unblock=True)
            text = _("Moving the board now would wipe the votes. [Here it is]({url}).")
            raise RefusalError(text.format(url=case.board_url))
        await self.services.answers.post_board(interaction, table)

    @app_commands.command(description=N_("The rules on one screen, for you only"))
    @handles_errors
    async def rules(self, interaction: discord.Interaction) -> None:
        ui = self.services.uis[self.game]
        await send_ephemeral(interaction, Layout((Text(ui.rules()),), ui.accent))
