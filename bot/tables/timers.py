"""Timers for the stored deadlines."""

import asyncio
import logging
from contextlib import suppress

from bot.errors import GameOverError
from bot.games.base import O, S
from bot.store.errors import StoreError
from bot.tables import deadlines
from bot.tables.manager import TableManager
from bot.tables.table import Table
from bot.tasks import Tasks

log = logging.getLogger(__name__)

RETRY_SECONDS = 10


class DeadlineTimers:
    """Keeps one timer for each table, set to whatever is due there next."""

    def __init__(self, tables: TableManager, tasks: Tasks) -> None:
        self.suspended = False
        """Whether deadlines are held back, as they are while the bot cannot hear the players."""
        self._tables = tables
        self._tasks = tasks
        self._timers: dict[str, asyncio.TimerHandle] = {}
        tables.listeners.append(self.set)

    def set(self, table: Table[O, S]) -> None:
        at = deadlines.next_due(table)
        self._run_in(table.id, None if at is None else at - self._tables.now())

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
            self._run_in(table_id, RETRY_SECONDS)
