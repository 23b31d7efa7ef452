"""Routing every click on a table's messages to its handler, by the button's id.

This listens to raw interactions, and not through a `DynamicItem`, which drops a click without an
answer when its button has just left the message.
"""

import discord
from discord.ext import commands

from bot.errors import GameOverError
from bot.messages.replies import send_ephemeral
from bot.store import results
from cogs.error_handler import handles_errors
from cogs.services import Services
from cogs.table.actions import ButtonId
from cogs.table.buttons import HANDLERS, Click
from cogs.table.standings import standings
from cogs.table.throttle import Throttle


class Clicks(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._throttle = Throttle(services.tables.now)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if button := ButtonId.parse(interaction.custom_id or ""):
            await self._handle(interaction, button)

    def _progress(self, table_id: str) -> object:
        table = self.services.tables.by_id.get(table_id)
        return table and (table.status, len(table.players))

    @handles_errors
    async def _handle(self, interaction: discord.Interaction, button: ButtonId) -> None:
        self._throttle.count(interaction.user.id)
        before = self._progress(button.table_id)
        try:
            await HANDLERS[button.action](Click(self.services, interaction, button))
            if self._progress(button.table_id) != before:
                self._throttle.reset(interaction.user.id)
        except GameOverError:
            self.services.messages.refresh(button.table_id)  # Its last messages may be due.
            result = await results.find(self.services.database, button.table_id)
            if result is None:
                raise
            await send_ephemeral(interaction, standings(self.services.uis[result.game], result))
