"""Handing every click on a table's messages to its handler, by the button's id."""

from collections import Counter

import discord
from discord.ext import commands

from bot.errors import GameOverError, RefusalError
from bot.i18n import _, speaking, spoken
from bot.store import results
from bot.ui.replies import send_ephemeral
from cogs.error_handler import handles_errors
from cogs.game_ui.button_ids import TABLE, ButtonId
from cogs.services import Services
from cogs.table import daily
from cogs.table.click_handlers import HANDLERS, Click
from cogs.table.standings import standings

CLICKS_A_SECOND = 20
"""The limit for each person, so that one who mashes a button cannot use up everyone's requests."""


class Clicks(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(TABLE, self._route)
        self._second, self._clicks = 0, Counter[int]()

    async def _route(self, interaction: discord.Interaction, _rest: str) -> None:
        if button := ButtonId.parse(interaction.custom_id or ""):
            await self._handle(interaction, button)

    @handles_errors
    async def _handle(self, interaction: discord.Interaction, button: ButtonId) -> None:
        self._count(interaction.user.id)
        before = self._progress(button.table_id)
        try:
            await HANDLERS[button.action](Click(self.services, interaction, button))
            if self._progress(button.table_id) != before:  # It moved the game on: count afresh.
                self._clicks.pop(interaction.user.id, None)
        except GameOverError:
            if (table := self.services.tables.by_id.get(button.table_id)) and table.daily:
                await daily.update(self.services, interaction, table.daily)
                return
            self.services.messages.refresh(button.table_id)  # Its last messages may be due.
            result = await results.find(self.services.database, button.table_id)
            if result is None:
                raise
            with speaking(self.services.servers[result.guild_id].language or spoken()):
                await send_ephemeral(interaction, standings(self.services.uis[result.game], result))

    def _count(self, user_id: int) -> None:
        if (second := int(self.services.tables.now())) != self._second:
            self._second, self._clicks = second, Counter()
        self._clicks[user_id] += 1
        if self._clicks[user_id] > CLICKS_A_SECOND:
            text = _("That is over {count} taps a second. Breathe, then try again.")
            raise RefusalError(text.format(count=CLICKS_A_SECOND))

    def _progress(self, table_id: str) -> object:
        table = self.services.tables.by_id.get(table_id)
        return table and (table.status, len(table.players))
