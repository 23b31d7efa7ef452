"""Timers for the stored deadlines."""

import asyncio
import logging
from contextlib import suppress

from bot.store.errors import StoreError
from bot.tables import deadlines
from bot.tables.manager import GameOverError, TableManager
from bot.tables.table import AnyTable
from bot.tasks import Tasks

log = logging.getLogger(__name__)

RETRY_SECONDS = 10


class DeadlineTimers:
    def __init__(self, host: TableManager, tasks: Tasks) -> None:
        self.suspended = False
        """While the bot cannot hear the players, no deadline runs out."""
        self._host = host
        self._tasks = tasks
        self._timers: dict[str, asyncio.TimerHandle] = {}
        host.listeners.append(self.set)

    def set(self, table: AnyTable) -> None:
        at = deadlines.next_due(table)
        self._run_in(table.id, None if at is None else at - self._host.now())

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()

    def _run_in(self, table_id: str, seconds: float | None) -> None:
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        if seconds is not None:
            self._timers[table_id] = asyncio.get_running_loop().call_later(
                seconds, lambda: self._tasks.spawn(self.run_due(table_id), "keeping a deadline")
            )

    async def run_due(self, table_id: str) -> None:
        """Do what is due at a table, and set its next alarm."""
        if self.suspended:
            return
        host = self._host
        try:
            with suppress(GameOverError):
                self.set(await host.change(table_id, lambda t: deadlines.run_due(t, host.now())))
        except StoreError as error:
            log.warning("%s", error)
            self._run_in(table_id, RETRY_SECONDS)
