"""What is cleared away from time to time."""

import asyncio
import logging

from discord.ext import commands

from bot.games.rackare import Options
from bot.store.errors import StoreError
from cogs.services import Services

log = logging.getLogger(__name__)

EVERY_SECONDS = 6 * 3600


class Housekeeping(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._timer: asyncio.TimerHandle | None = None

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._begin()

    async def cog_unload(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _begin(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(EVERY_SECONDS, self._begin)
        self.services.tasks.spawn(self._sweep(), "clearing away")

    async def _sweep(self) -> None:
        try:
            await self._prune_mixes()
        except StoreError as error:
            log.warning("%s", error)

    async def _prune_mixes(self) -> None:
        host = self.services.host
        if not host.unreadable:  # Nobody knows which mix such a game needs.
            options = (table.options for table in host.tables.values())
            await self.services.library.prune(o.deck for o in options if isinstance(o, Options))
