"""Timers for the stored deadlines."""

import asyncio
import logging
from contextlib import suppress

from bot.errors import GameOverError
from bot.games.types import O, S
from bot.store.errors import StoreError
from bot.tables import deadlines
from bot.tables.manager import TableManager
from bot.tables.table import Table
from bot.tasks import Tasks

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
UPTIME_SECONDS = 3600
"""How often the time is stored while a clock runs. A kill gives back at most this much extra."""


class DeadlineTimers:
    """Keeps one timer for each table, set to whatever is due there next."""

    def __init__(self, tables: TableManager, tasks: Tasks) -> None:
        self.suspended = False
        """Whether deadlines are held back, as they are while the bot cannot hear the players."""
        self._tables = tables
        self._tasks = tasks
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._uptime_timer: asyncio.TimerHandle | None = None
        tables.listeners.append(self.set)
        tables.failure_listeners.append(lambda table_id: self._run_in(table_id, RETRY_SECONDS))

    def set(self, table: Table[O, S]) -> None:
        at = deadlines.next_due(table)
        self._run_in(table.id, None if at is None else at - self._tables.now())
        if table.deadline:
            self._note_uptime_later()

    def stop(self) -> None:
        if self._uptime_timer:
            self._uptime_timer.cancel()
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
        """Do what is due at a table, and set its next timer."""
        if self.suspended:
            return
        tables = self._tables
        try:
            with suppress(GameOverError):
                self.set(
                    await tables.change(table_id, lambda t: deadlines.run_due(t, tables.now()))
                )
        except StoreError as error:
            log.warning("%s", error)

    def _note_uptime_later(self) -> None:
        self._uptime_timer = self._uptime_timer or asyncio.get_running_loop().call_later(
            UPTIME_SECONDS, lambda: self._tasks.spawn(self._note_uptime(), "storing the time")
        )

    async def _note_uptime(self) -> None:
        self._uptime_timer = None
        if any(table.deadline for table in self._tables.by_id.values()):
            self._note_uptime_later()
            with suppress(StoreError):
                await self._tables.clocks.note_running()
