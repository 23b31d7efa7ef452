"""What a game's own button does, and its `join`: take a seat here, or else open a table."""

import discord
from discord.ext import commands

from bot.errors import NoRoomError
from bot.i18n import _
from bot.tables.manager import channel_taken_text
from cogs.error_handler import handles_errors
from cogs.services import Services
from cogs.table.button_ids import START
from cogs.table.game_ui import AnyGameUI
from cogs.table.opening import start
from cogs.table.refusals import RefusalWithButtonsError
from cogs.table.request import Request
from cogs.table.table_view import TableView


async def join_or_start(
    services: Services, interaction: discord.Interaction, ui: AnyGameUI
) -> None:
    """Take a seat at this game's table, or open one. Unlike `start`, it ends no idle match."""
    table = services.tables.in_channel(interaction.channel_id or 0)
    if table and table.game is ui.game:
        if table.state is not None and table.seat_of(interaction.user.id) is not None:
            raise RefusalWithButtonsError(
                _("You already have a seat."), TableView.of(table).my_cards()
            )
        await Request(services, interaction, table.id).take_seat()
    elif table and table.guild_id and table.state is not None:
        raise NoRoomError(channel_taken_text(), ui.game.name)
    else:
        await start(services, interaction, ui, {})


class StartButtons(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(START, self._click)

    @handles_errors
    async def _click(self, interaction: discord.Interaction, game: str) -> None:
        await join_or_start(self.services, interaction, self.services.uis[game])
