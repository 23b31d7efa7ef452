"""Tracking background tasks, so that shutdown can wait for them."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from bot.errors import log_error

log = logging.getLogger(__name__)


class Tasks:
    """The set of the bot's running background tasks.

    Cancelling is deliberately not offered: a discord.py request that is cancelled during a global
    rate limit hangs every later request.
    """

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self.closing = False
        """True if the bot is shutting down, and should start no new work."""

    def include_current(self) -> None:
        """Track the current task, which discord.py started, so that `drain` waits for it too."""
        task = asyncio.current_task()
        assert task is not None
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    def spawn(self, work: Coroutine[Any, Any, None], name: str) -> None:
        task = asyncio.create_task(work, name=name)
        self._running.add(task)
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_error(log, task.get_name(), error)

    async def drain(self) -> None:
        """Wait for all tracked tasks except the current one, including any that they start."""
        while others := self._running - {asyncio.current_task()}:
            await asyncio.wait(others)
