"""Deleting the data of servers that have removed the bot, and other expired data."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.challenges import limits as challenge_limits
from bot.daily import queries as daily_queries
from bot.daily_prompt import erasing as daily_prompts
from bot.moderation import copies
from bot.nights import queries as nights
from bot.scores import erasure, seasons
from bot.store import channel_players, unreadable
from bot.store import games as stored_games
from bot.store.errors import StoreError
from bot.store.servers import with_data
from bot.tables import saving
from bot.tables.table import DAY
from bot.timers import Timer
from cogs.services import Services

SOON_SECONDS = 3600
KEPT_SECONDS = 30 * DAY
"""How long a server's data is kept after the bot is removed from the server."""
SWEEP = Timer("sweep")
ERASE_SERVER = "erase_server"
"""The timer job that erases a server's data. It is cancelled if the bot is invited back."""


class Cleanup(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._timers, self._now = services.timers, services.tables.now
        self._timers.handlers |= {SWEEP.job: self._sweep, ERASE_SERVER: self._erase_server}

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._timers.set(SWEEP, self._now())

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if not self._timers.is_set(SWEEP):
            self._timers.set(SWEEP, self._now() + SOON_SECONDS)
        with suppress(StoreError):  # If this fails, the sweep sets the timer.
            await self._erase_later(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(StoreError):
            await self._timers.delete(Timer(ERASE_SERVER, str(guild.id)))

    async def _erase_later(self, guild_id: int) -> None:
        await self._timers.store(Timer(ERASE_SERVER, str(guild_id)), self._now() + KEPT_SECONDS)

    async def _sweep(self, _subject: str) -> None:
        services, database = self.services, self.services.database
        await self._catch_up_with_servers()
        await daily_queries.delete_old(database, self._now())
        await challenge_limits.delete_old(database, self._now())
        await services.limits.delete_expired(database)
        await services.library.mixes.delete_unused(saving.mixes_of(services.tables.by_id.values()))

    async def _catch_up_with_servers(self) -> None:
        """Set or cancel erase timers for servers that the bot left or rejoined while offline."""
        known = await with_data(self.services.database)
        present = {guild.id for guild in self.services.client.guilds}
        departed = set(map(int, self._timers.stored(ERASE_SERVER)))
        for guild_id in departed & present:
            await self._timers.delete(Timer(ERASE_SERVER, str(guild_id)))
        for guild_id in known - present - departed:
            await self._erase_later(guild_id)

    async def _erase_server(self, subject: str) -> None:
        services, database, guild_id = self.services, self.services.database, int(subject)
        if services.client.get_guild(guild_id):
            return  # The server invited the bot back while the bot was down.
        await erasure.reset(services.tables.career_totals, guild_id)
        await seasons.delete_server(database, guild_id)
        await daily_queries.delete_server(database, guild_id)
        await daily_prompts.delete_server(database, guild_id)
        await nights.delete_server(database, guild_id)
        await services.library.remove_all(guild_id)
        await copies.delete_shared(database, guild_id)
        await services.holds.lift_bars(guild_id)
        await services.limits.delete_server(guild_id)
        await services.servers.delete(guild_id)
        await channel_players.delete_server(database, guild_id)
        await stored_games.delete_set_aside(database, guild_id)
        await unreadable.delete_stale_copies(database)
        await services.troubles.delete_old()
        await services.library.mixes.delete_unused(saving.mixes_of(services.tables.by_id.values()))
