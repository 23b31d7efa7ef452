"""Clearing away the data of servers that have removed the bot, and mixes that no game uses."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.games.rackare.game import Options
from bot.scores import erasure
from bot.store import decks as stored_decks
from bot.store import departures
from bot.store import games as stored_games
from bot.store.errors import StoreError
from bot.tables.table import AnyTable
from cogs.services import Services

log = logging.getLogger(__name__)

SOON_SECONDS = 3600
KEPT_SECONDS = 30 * 24 * 3600
"""How long a server's data outlasts the bot's removal from it."""


class Cleanup(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._timer: asyncio.TimerHandle | None = None
        services.host.listeners.append(self._on_commit)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._begin()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._sweep_in(SOON_SECONDS)
        with suppress(StoreError):  # The sweep makes up for it.
            await departures.note(self.services.database, guild.id, self.services.host.now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(StoreError):
            await departures.cancel(self.services.database, guild.id)

    def _on_commit(self, table: AnyTable) -> None:
        if table.ending and isinstance(table.options, Options):
            self._sweep_in(SOON_SECONDS)

    async def cog_unload(self) -> None:
        self._call_off()

    def _call_off(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _sweep_in(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if self._timer is None or loop.time() + seconds < self._timer.when():
            self._call_off()
            self._timer = loop.call_later(seconds, self._begin)

    def _begin(self) -> None:
        self._call_off()
        self.services.tasks.spawn(self._sweep(), "clearing away")

    async def _sweep(self) -> None:
        try:
            await self._erase_departed()
            await self._prune_mixes()
        except StoreError as error:
            log.warning("%s", error)
            self._sweep_in(SOON_SECONDS)

    async def _erase_departed(self) -> None:
        services, database, now = self.services, self.services.database, self.services.host.now()
        if services.timers.suspended:  # The list of servers may be incomplete.
            self._sweep_in(SOON_SECONDS)
            return
        guilds = services.scheduler.dependencies.client.client.guilds
        await departures.compare(database, (guild.id for guild in guilds), now)
        for guild_id, noticed_at in await departures.load(database):
            if now < noticed_at + KEPT_SECONDS:
                self._sweep_in(noticed_at + KEPT_SECONDS - now)
                continue
            await erasure.reset(services.host.career_totals, guild_id)
            await services.library.remove_all(guild_id)
            await services.servers.delete(guild_id)
            await stored_games.delete_set_aside(database, guild_id)
            await departures.cancel(database, guild_id)

    async def _prune_mixes(self) -> None:
        services = self.services
        set_aside = await stored_decks.versions_set_aside(services.database)
        options = (table.options for table in list(services.host.tables.values()))
        in_play = (each.deck for each in options if isinstance(each, Options))
        await services.library.prune([*set_aside, *in_play])
