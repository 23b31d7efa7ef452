"""Giving what can wait only the requests and the time that nothing else needs.

A message is laid out when its turn comes, so all the moves made while it waited share one edit.
"""

import asyncio
import heapq
import itertools
from collections.abc import Callable, Hashable
from typing import NamedTuple

from bot.messages.rate_limiter import RateLimiter

RESERVE = 9
"""The slots that boards leave free, so that what a player needs never waits behind one."""
POLL_SECONDS = 0.05
PATIENCE_SECONDS = 30
"""For how long one that can wait lets those that cannot go first."""


class _Place(NamedTuple):
    due: float
    number: int
    key: Hashable
    at_turn: Callable[[], None]


class Budget:
    """A waiting line. Every so many seconds, as many have their turn as `spare` allows."""

    def __init__(self, spare: Callable[[], int], seconds: float) -> None:
        self.waiting: dict[Hashable, _Place] = {}
        self._order: list[_Place] = []
        """A heap of the places, and of those given up for better ones."""
        self._numbers = itertools.count()
        self._spare, self._seconds = spare, seconds
        self._timer: asyncio.Handle | None = None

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

    def join(self, key: Hashable, at_turn: Callable[[], None], *, urgent: bool = False) -> None:
        """Join the line. One that is in it already keeps its place, unless the new is better."""
        due = asyncio.get_running_loop().time() + (0 if urgent else PATIENCE_SECONDS)
        if key not in self.waiting or due < self.waiting[key].due:
            place = self.waiting[key] = _Place(due, next(self._numbers), key, at_turn)
            heapq.heappush(self._order, place)
            self._poll_later()

    def hurry(self, key: Hashable) -> None:
        """Make one urgent, if it is waiting."""
        if place := self.waiting.get(key):
            self.join(key, place.at_turn, urgent=True)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _poll_later(self) -> None:
        if self._timer is None and self.waiting:
            loop, seconds = asyncio.get_running_loop(), self._seconds
            self._timer = (
                loop.call_later(seconds, self._poll) if seconds else loop.call_soon(self._poll)
            )

    def _poll(self) -> None:
        self._timer, turns = None, self._spare()
        while self._order and (turns or not self.waiting):
            place = heapq.heappop(self._order)
            if self.waiting.get(place.key) is place:
                del self.waiting[place.key]
                place.at_turn()
                turns -= 1
        self._poll_later()
