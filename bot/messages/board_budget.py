"""Sharing out among the boards the counted requests that nothing else needs."""

import asyncio
from collections.abc import Callable
from itertools import islice

from bot.messages.rate_limiter import RateLimiter

RESERVE = 9
"""The slots that boards leave free, so that what a player needs never waits behind one."""
POLL_SECONDS = 0.05


class BoardBudget:
    """A line of the tables whose board is out of date. Each has its turn when a request is spare.

    A board is laid out only then, so all the moves made while it waited share one edit.
    """

    def __init__(self, rate_limiter: RateLimiter) -> None:
        self.listeners: list[Callable[[str], None]] = []
        """Functions that are given the id of a table whose turn has come."""
        self.waiting: dict[str, None] = {}
        """The tables' ids, the longest waiting first."""
        self._rate_limiter = rate_limiter
        self._timer: asyncio.TimerHandle | None = None

    def must_wait(self, table_id: str) -> bool:
        """Whether requests are short. If so the table joins the line, or keeps its place there."""
        if not self.waiting and self._rate_limiter.free > RESERVE:
            return False
        self.waiting[table_id] = None
        self._poll_later()
        return True

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _poll_later(self) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        self._timer, spare = None, max(0, self._rate_limiter.free - RESERVE)
        for table_id in list(islice(self.waiting, spare)):
            del self.waiting[table_id]
            for listener in self.listeners:
                listener(table_id)
        if self.waiting:
            self._poll_later()
