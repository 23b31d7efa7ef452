"""Stopping the clocks while the bot cannot hear Discord, and resuming the games afterwards."""

import asyncio

from discord.ext import commands

from bot.tables.table import Ending
from cogs.services import Services

BLIP_SECONDS = 3
"""The longest outage that costs nothing: Discord replays it, and its clicks can be answered."""
GAMES_A_SECOND = 4
"""How fast games are resumed. A game that someone touches first does not wait its turn."""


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
            # A server in an outage is still listed, so one that is missing has removed the bot.
            ours = table.guild_id and (table.guild_id >> 22) % (client.shard_count or 1) == shard_id
            if table.guild_id and ours and client.get_guild(table.guild_id) is None:
                await tables.end(table.id, Ending.CHANNEL_GONE)
        await self._reconnected(shard_id, missed_events=True)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Set the stored timers once every shard is up, as their jobs may look any server up."""
        self.services.timers.resume()

    async def _reconnected(self, shard_id: int, *, missed_events: bool) -> None:
        services, clocks = self.services, self.services.tables.clocks
        self._down.discard(shard_id)
        if missed_events:
            services.tables.stall_all(clocks.offline_since or services.tables.now())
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
            if table.id in clocks.stalled or table.clock_stopped or table.ending:
                services.deadlines.cancel(table.id)  # Or all that are overdue would run at once.
                waiting.append(table.id)
            else:
                services.deadlines.set(table)
        await self._resume(waiting)

    async def _resume(self, table_ids: list[str]) -> None:
        """Give these tables their downtime back, and check their messages."""
        self._outages += 1
        outage = self._outages
        for count, table_id in enumerate(table_ids):
            if count and count % GAMES_A_SECOND == 0:
                await asyncio.sleep(1)
            if outage != self._outages or self.services.timers.suspended:
                return
            await self.services.deadlines.run_due(table_id)
            self.services.messages.refresh(table_id, unblock=True)
