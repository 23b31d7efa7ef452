"""Stopping all clocks while the bot is disconnected from Discord, and resuming games afterwards."""

import asyncio

from discord.ext import commands

from bot.tables.table import Ending
from cogs.services import Services

BLIP_SECONDS = 3
"""The longest disconnection that needs no recovery.

Discord replays the missed events, and there is still time to answer the clicks among them.
"""
GAMES_A_SECOND = 4
"""How many games a second are resumed after an outage. One that a user acts on resumes at once."""


class Connection(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._down: set[int] = set()
        self._outages = 0

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        tables = self.services.tables
        self._down.add(shard_id)
        tables.clocks.offline_since = tables.clocks.offline_since or tables.now()
        self.services.timers.suspended = True

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        now = self.services.tables.now()
        downtime = now - (self.services.tables.clocks.offline_since or now)
        await self._reconnected(shard_id, missed_events=downtime > BLIP_SECONDS)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        client, tables = self.services.client, self.services.tables
        for table in list(tables.by_id.values()):
            # A server that has an outage is still listed, so a missing server has removed the bot.
            ours = table.guild_id and (table.guild_id >> 22) % (client.shard_count or 1) == shard_id
            if table.guild_id and ours and client.get_guild(table.guild_id) is None:
                await tables.end(table.id, Ending.CHANNEL_GONE)
        await self._reconnected(shard_id, missed_events=True)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start the stored timers once all shards are ready, as a job may look up any server."""
        self.services.timers.resume()

    async def _reconnected(self, shard_id: int, *, missed_events: bool) -> None:
        services, clocks = self.services, self.services.tables.clocks
        self._down.discard(shard_id)
        if missed_events:
            services.tables.note_downtime(clocks.offline_since or services.tables.now())
            services.messages.note_missed_events()
        if self._down or services.tasks.closing:
            return
        services.timers.suspended, clocks.offline_since = False, None
        if services.client.is_ready():
            services.timers.resume()
        waiting = []
        # Solo games come last, as they have no clock and nobody is waiting for them.
        for table in sorted(
            services.tables.by_id.values(), key=lambda t: (t.is_solo, -t.changed_at)
        ):
            if table.id in clocks.down_since or table.clock_stopped or table.ending:
                # Otherwise all the overdue timers would fire at once.
                services.deadlines.cancel(table.id)
                waiting.append(table.id)
            else:
                services.deadlines.set(table)
        await self._resume(waiting)

    async def _resume(self, table_ids: list[str]) -> None:
        """Extend these tables' deadlines by the downtime, and refresh their messages."""
        self._outages += 1
        outage = self._outages
        for count, table_id in enumerate(table_ids):
            if count and count % GAMES_A_SECOND == 0:
                await asyncio.sleep(1)
            if outage != self._outages or self.services.timers.suspended:
                return
            await self.services.deadlines.run_due(table_id)
            self.services.messages.refresh(table_id, unblock=True)
