"""Background work that can be waited for at shutdown."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from bot.errors import log_error

log = logging.getLogger(__name__)


class Tasks:
    """A set of running tasks.

    There is no way to cancel one: a discord.py request that is cancelled during a global rate
    limit hangs every later request.
    """

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self.closing = False
        """Whether the bot is shutting down, and so takes on nothing new."""

    def include_current(self) -> None:
        """Wait for this task too, though discord.py started it."""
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
        """Wait for every other task, and for those that they start."""
        while others := self._running - {asyncio.current_task()}:
            await asyncio.wait(others)
