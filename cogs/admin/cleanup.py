"""Deleting the data of servers that have removed the bot, and whatever else is no longer needed."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.scores import erasure
from bot.store import challenges, channel_players, dailies, departed_servers
from bot.store import games as stored_games
from bot.store.errors import StoreError
from bot.tables import saving
from bot.tables.table import day_of
from cogs.services import Services
from cogs.table.challenges import UNANSWERED_SECONDS

log = logging.getLogger(__name__)

SOON_SECONDS = 3600
KEPT_SECONDS = 30 * 24 * 3600
"""How long a server's data outlasts the bot's removal from it."""


class Cleanup(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._timer: asyncio.TimerHandle | None = None

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._begin()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._sweep_in(SOON_SECONDS)
        with suppress(StoreError):  # The sweep makes up for it.
            now = self.services.tables.now()
            await departed_servers.note(self.services.database, guild.id, now)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(StoreError):
            await departed_servers.cancel(self.services.database, guild.id)

    async def cog_unload(self) -> None:
        self._cancel_timer()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _sweep_in(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if self._timer is None or loop.time() + seconds < self._timer.when():
            self._cancel_timer()
            self._timer = loop.call_later(seconds, self._begin)

    def _begin(self) -> None:
        self._cancel_timer()
        self.services.tasks.spawn(self._sweep(), "cleaning up")

    async def _sweep(self) -> None:
        try:
            await self._erase_departed()
            database, now = self.services.database, self.services.tables.now()
            await dailies.delete_old(database, day_of(now))
            await challenges.delete_before(database, now - UNANSWERED_SECONDS)
            in_play = saving.mixes_of(self.services.tables.by_id.values())
            await self.services.library.mixes.delete_unused(in_play)
        except StoreError as error:
            log.warning("%s", error)
            self._sweep_in(SOON_SECONDS)

    async def _erase_departed(self) -> None:
        services, database, now = self.services, self.services.database, self.services.tables.now()
        if services.timers.suspended:  # The list of servers may be incomplete.
            self._sweep_in(SOON_SECONDS)
            return
        present = (guild.id for guild in services.client.guilds)
        await departed_servers.compare(database, present, now)
        for guild_id, noticed_at in await departed_servers.load(database):
            if now < noticed_at + KEPT_SECONDS:
                self._sweep_in(noticed_at + KEPT_SECONDS - now)
                continue
            await erasure.reset(services.tables.career_totals, guild_id)
            await services.library.remove_all(guild_id)
            await services.servers.delete(guild_id)
            await channel_players.delete_server(database, guild_id)
            await stored_games.delete_set_aside(database, guild_id)
            await departed_servers.cancel(database, guild_id)
