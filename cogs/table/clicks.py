"""Every click on a game's messages comes here, and is routed by its id.

This listens to raw interactions, and not through a `DynamicItem`, which drops a click without an
answer when its button has just left the message.
"""

import discord
from discord.ext import commands

from bot.messages.answers import send_ephemeral
from bot.store import results
from bot.tables.manager import GameOverError
from cogs.error_handler import handles_errors
from cogs.services import Services
from cogs.table.actions import ButtonId
from cogs.table.buttons import HANDLERS, Click
from cogs.table.standings import standings
from cogs.table.throttle import Throttle


class Clicks(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._throttle = Throttle(services.host.now)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if action := ButtonId.parse(interaction.custom_id or ""):
            await self._handle(interaction, action)

    def _progress(self, table_id: str) -> object:
        table = self.services.host.tables.get(table_id)
        return table and (table.status, len(table.players))

    @handles_errors
    async def _handle(self, interaction: discord.Interaction, action: ButtonId) -> None:
        self._throttle.count(interaction.user.id)
        before = self._progress(action.table_id)
        try:
            await HANDLERS[action.action](Click(self.services, interaction, action))
            if self._progress(action.table_id) != before:
                self._throttle.reset(interaction.user.id)
        except GameOverError:
            if case := self.services.scheduler.cases.get(action.table_id):
                self.services.scheduler.wake(case)  # Its last messages are still to be written.
            result = await results.find(self.services.database, action.table_id)
            if result is None:
                raise
            await send_ephemeral(interaction, standings(self.services.uis[result.game], result))
