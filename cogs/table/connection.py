"""Stopping the clocks while the bot cannot hear Discord, and taking the games up again."""

import asyncio

from discord.ext import commands

from bot.messages.table_messages import TableMessages
from cogs.services import Services

BLIP_SECONDS = 3
"""Discord replays what a resumed shard missed, and a click can still be answered this late."""
GAMES_A_SECOND = 4
"""How fast games are taken up. A game that someone touches first does not wait its turn."""


class Connection(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._client = services.scheduler.dependencies.client.client
        self._down_since: dict[int, float] = {}
        self._outages = 0

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._down_since.setdefault(shard_id, self.services.host.now())
        self.services.timers.suspended = True

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        host = self.services.host
        downtime = host.now() - self._down_since.get(shard_id, host.now())
        await self._reconnected(shard_id, missed_events=downtime > BLIP_SECONDS)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        shards = self._client.shard_count or 1
        for case in list(self.services.scheduler.cases.values()):
            guild_id = case.table.guild_id
            # A server in an outage is still listed, so one that is missing has removed the bot.
            ours = guild_id and (guild_id >> 22) % shards == shard_id
            if guild_id and ours and self._client.get_guild(guild_id) is None:
                await self.services.scheduler.close(case)
        await self._reconnected(shard_id, missed_events=True)

    async def _reconnected(self, shard_id: int, *, missed_events: bool) -> None:
        services, cases = self.services, list(self.services.scheduler.cases.values())
        self._down_since.pop(shard_id, None)
        if missed_events:
            services.host.stall_all()
            for case in cases:
                case.recount = True
        if self._down_since or services.tasks.closing:
            return
        services.timers.suspended = False
        for case in cases:
            if case.table.id not in services.host.stalled:
                services.timers.set(case.table)
        await self._take_up(
            [c for c in cases if c.table.id in services.host.stalled or c.table.ending]
        )

    async def _take_up(self, cases: list[TableMessages]) -> None:
        """Give fresh deadlines and check the messages, the liveliest games first."""
        self._outages += 1
        outage = self._outages
        cases.sort(key=lambda case: -case.table.changed_at)
        for count, case in enumerate(cases):
            if count and count % GAMES_A_SECOND == 0:
                await asyncio.sleep(1)
            if outage != self._outages or self.services.timers.suspended:
                return
            case.ledger.doubt(views=False)  # Writing them again finds those that were deleted.
            await self.services.timers.run_due(case.table.id)
            self.services.scheduler.wake(case, unblock=True)
