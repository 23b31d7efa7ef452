"""Giving what can wait only the requests and the time that nothing else needs.

A message is laid out when its turn comes, so all the moves made while it waited share one edit.
"""

import asyncio
from collections.abc import Callable, Hashable
from itertools import islice

from bot.messages.rate_limiter import RateLimiter

RESERVE = 9
"""The slots that boards leave free, so that what a player needs never waits behind one."""
POLL_SECONDS = 0.05


class Budget:
    """A waiting line. Every so many seconds, as many have their turn as `spare` allows."""

    def __init__(self, spare: Callable[[], int], seconds: float) -> None:
        self.waiting: dict[Hashable, Callable[[], None]] = {}
        """What each does at its turn, the longest waiting first."""
        self._spare, self._seconds = spare, seconds
        self._timer: asyncio.TimerHandle | None = None

    @classmethod
    def of_requests(cls, rate_limiter: RateLimiter) -> "Budget":
        """A turn for each counted request that is spare."""
        return cls(lambda: max(0, rate_limiter.free - RESERVE), POLL_SECONDS)

    @classmethod
    def of_time(cls) -> "Budget":
        """One turn in each pass of the event loop. The busier that is, the fewer its passes."""
        return cls(lambda: 1, 0)

    @property
    def is_short(self) -> bool:
        return bool(self.waiting) or not self._spare()

    def join(self, key: Hashable, at_turn: Callable[[], None]) -> None:
        """Join the line. One that is in it already keeps its place."""
        self.waiting[key] = at_turn
        self._poll_later()

    def serve(self, key: Hashable) -> None:
        """Give one its turn now, if it is waiting."""
        if at_turn := self.waiting.pop(key, None):
            at_turn()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _poll_later(self) -> None:
        if self._timer is None and self.waiting:
            self._timer = asyncio.get_running_loop().call_later(self._seconds, self._poll)

    def _poll(self) -> None:
        self._timer = None
        for key in list(islice(self.waiting, self._spare())):
            self.serve(key)
        self._poll_later()
