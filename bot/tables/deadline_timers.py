"""One timer for each table, set to its next reminder, deadline or idle timeout."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.errors import GameOverError
from bot.games.types import O, S
from bot.store.errors import StoreError
from bot.tables import deadlines
from bot.tables.manager import TableManager
from bot.tables.table import AnyTable, Table
from bot.timers import Timer, Timers

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
DEADLINE = "deadline"
UPTIME = Timer("uptime")
UPTIME_SECONDS = 3600
"""How often the bot stores that it is running, while any table has a deadline.

After a crash, players get back the downtime plus at most this much.
"""


class DeadlineTimers:
    """Sets a table's timer after each commit, and does what is due when the timer fires.

    The timers are derived from the tables and not stored, which saves each move a second write.
    """

    def __init__(self, tables: TableManager, timers: Timers) -> None:
        self._tables = tables
        self._timers = timers
        self.before_timeout: list[Callable[[AnyTable], Awaitable[None]]] = []
        """Callbacks that get a table whose deadline has passed, before its players are timed out.
        """
        timers.handlers |= {DEADLINE: self.run_due, UPTIME.job: self._note_uptime}
        tables.listeners.append(self.set)
        tables.failure_listeners.append(self._retry_later)

    def set(self, table: Table[O, S]) -> None:
        self._timers.set(Timer(DEADLINE, table.id), deadlines.next_due(table))
        if table.deadline:
            self._note_uptime_later()

    def cancel(self, table_id: str) -> None:
        self._timers.set(Timer(DEADLINE, table_id), None)

    def _retry_later(self, table_id: str) -> None:
        self._timers.set(Timer(DEADLINE, table_id), self._tables.now() + RETRY_SECONDS)

    async def run_due(self, table_id: str) -> None:
        """Apply any reminder or timeout that is due at a table, and set the table's next timer."""
        tables = self._tables
        try:
            with suppress(GameOverError):
                table = tables.clocks.adjusted(tables.playing(table_id))
                if deadlines.is_out_of_time(table, tables.now()):
                    for listener in self.before_timeout:
                        await listener(table)
                self.set(
                    await tables.change(table_id, lambda t: deadlines.run_due(t, tables.now()))
                )
        except StoreError as error:  # `_retry_later` has already set a retry timer.
            log.warning("%s", error)

    def _note_uptime_later(self) -> None:
        if not self._timers.is_set(UPTIME):
            self._timers.set(UPTIME, self._tables.now() + UPTIME_SECONDS)

    async def _note_uptime(self, _subject: str) -> None:
        if any(table.deadline for table in self._tables.by_id.values()):
            self._note_uptime_later()
            with suppress(StoreError):
                await self._tables.clocks.note_running()
