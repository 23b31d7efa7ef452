"""The demo's own message, under the game: whose seat to take next, and what else to play."""

import asyncio
from collections.abc import Callable, Sequence

import discord
from discord.ext import commands

from bot.demo import tables
from bot.demo.tables import Offer
from bot.games.base import O, S
from bot.i18n import _
from bot.messages import render
from bot.messages.layout import Button, Layout, Text, rows
from bot.tables.table import Person, Table
from bot.tasks import Tasks
from cogs.error_handler import handles_errors
from cogs.services import Services
from cogs.table.table_view import TableView


class Guide(commands.Cog):
    def __init__(
        self,
        services: Services,
        channel: discord.TextChannel,
        people: Sequence[Person],
        wipe: Callable[[], None],
    ) -> None:
        self._wipe = wipe
        self.services = services
        self._channel = channel
        self._people = people
        self.offers = tables.offers(services, people)
        self._message: discord.Message | None = None
        self._under: int | None = None
        self._lock = asyncio.Lock()
        self._tasks = Tasks()
        services.tables.listeners.append(self._on_commit)

    async def deal(self, offer: Offer) -> None:
        """Deal a game in an emptied channel, so that it opens in view."""
        channel = self._channel
        await tables.abandon(self.services, channel.id)
        self._wipe()
        self._message = None
        await tables.deal(self.services, offer, self._people, channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.custom_id in self.offers:
            await self._switch(interaction)

    @handles_errors
    async def _switch(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer()
        await self.deal(self.offers[str(interaction.custom_id)])

    @commands.Cog.listener()
    async def on_app_command_completion(self, *_command: object) -> None:
        await self._show(buried=True)

    def _on_commit(self, _table: object) -> None:
        self._tasks.spawn(self._show(buried=False), "showing the demo's guide")

    async def _show(self, *, buried: bool) -> None:
        async with self._lock:
            await self.services.tasks.drain()  # The game's messages go first.
            board_id = self.services.messages.board_id(self._channel.id)
            offers = rows(*(Button(offer.label, name) for name, offer in self.offers.items()))
            next_seat = _next_seat(self.services.tables.in_channel(self._channel.id))
            layout = Layout((*next_seat, Text(_("-# A simulation. Deal a new game:")), *offers))
            if self._message and not buried and board_id == self._under:
                await self._message.edit(**render.editing(layout))
                return
            if self._message:
                await self._message.delete()
            self._message = await self._channel.send(**render.sending(layout))
            self._under = board_id


def _next_seat(table: Table[O, S] | None) -> list[Text]:
    if table is None or len(table.people) == 1:
        return []
    table_view = TableView.of(table)
    if not table_view.awaited:
        return []
    text = _("-# 👆 Waiting for **{name}**. *Viewing as* changes seats.")
    return [Text(text.format(name=table_view.name(table_view.awaited[0])))]
