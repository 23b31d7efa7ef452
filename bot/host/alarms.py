"""Timers for the stored deadlines."""

import asyncio
from contextlib import suppress

from bot.host import deadlines
from bot.host.host import GameOverError, Host
from bot.host.table import AnyTable
from bot.tasks import Tasks


class Alarms:
    def __init__(self, host: Host, tasks: Tasks) -> None:
        self._host = host
        self._tasks = tasks
        self._timers: dict[str, asyncio.TimerHandle] = {}
        host.listeners.append(self._set)

    async def resume(self, table_id: str) -> None:
        """Take a table up after downtime, which costs nobody a turn."""
        with suppress(GameOverError):
            self._set(await self._host.change(table_id, deadlines.restart))

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()

    def _set(self, table: AnyTable) -> None:
        if timer := self._timers.pop(table.id, None):
            timer.cancel()
        if (at := deadlines.next_alarm(table)) is not None:
            self._timers[table.id] = asyncio.get_running_loop().call_later(
                at - self._host.now(),
                lambda: self._tasks.spawn(self._ring(table.id), "keeping a deadline"),
            )

    async def _ring(self, table_id: str) -> None:
        host = self._host
        with suppress(GameOverError):
            self._set(await host.change(table_id, lambda table: deadlines.ring(table, host.now())))
