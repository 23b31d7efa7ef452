"""Delaying work until there is time or a request to spare.

A message is laid out only after its wait, so all the moves made meanwhile share one edit.
"""

import asyncio
import heapq
import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from bot.messages.rate_limiter import RateLimiter
from bot.messages.send_queue import SendQueue

PATIENCE_SECONDS = 30
"""How long a queue that is not urgent lets urgent ones go first."""
PASSES = 8
"""A queue that is not urgent runs in one of so many passes of the event loop."""
RESERVE = 9
"""The slots that boards leave free, so that what a player needs never waits behind one."""
POLL_SECONDS = 0.05


class _Waiter(NamedTuple):
    due: float
    number: int
    queue: SendQueue
    on_ready: Callable[[], None]


class Budget(ABC):
    """A waiting line of send queues. At each poll, as many go on as there is something to spare."""

    def __init__(self) -> None:
        self.waiting: dict[SendQueue, _Waiter] = {}
        self._heap: list[_Waiter] = []
        """The waiters in order, with the old entries of those that have moved up."""
        self._numbers = itertools.count()
        self._is_polling = False

    @abstractmethod
    def _spare(self) -> int:
        """How many may go on now."""

    @abstractmethod
    def _schedule_poll(self) -> None: ...

    def join(self, queue: SendQueue, on_ready: Callable[[], None]) -> None:
        """Have a queue wait. One that is waiting keeps its place, unless it has become urgent."""
        due = asyncio.get_running_loop().time() + (0 if queue.urgent else PATIENCE_SECONDS)
        if queue not in self.waiting or due < self.waiting[queue].due:
            waiter = self.waiting[queue] = _Waiter(due, next(self._numbers), queue, on_ready)
            heapq.heappush(self._heap, waiter)
        if not self._is_polling:
            self._is_polling = True
            self._schedule_poll()

    def hurry(self, queue: SendQueue) -> None:
        """Make a queue urgent, and move it up if it is waiting."""
        queue.urgent = True
        if waiter := self.waiting.get(queue):
            self.join(queue, waiter.on_ready)

    def _poll(self) -> None:
        spare = self._spare()
        while self._heap and (spare > 0 or not self.waiting):
            waiter = heapq.heappop(self._heap)
            if self.waiting.get(waiter.queue) is waiter:
                self._let_go(self.waiting.pop(waiter.queue))
                spare -= 1
        self._is_polling = bool(self.waiting)
        if self._is_polling:
            self._schedule_poll()

    def _let_go(self, waiter: _Waiter) -> None:
        waiter.on_ready()


class TimeBudget(Budget):
    """Lets at most one queue run in a pass of the event loop. A busy loop makes fewer passes."""

    def __init__(self) -> None:
        super().__init__()
        self._passes = itertools.cycle(range(PASSES))

    def _spare(self) -> int:
        is_due = self._heap[0].due <= asyncio.get_running_loop().time()
        return is_due or next(self._passes) == 0

    def _schedule_poll(self) -> None:
        asyncio.get_running_loop().call_soon(self._poll)


class RequestBudget(Budget):
    """Lets one board be edited for each counted request that nothing else needs."""

    def __init__(self, rate_limiter: RateLimiter) -> None:
        super().__init__()
        self._rate_limiter = rate_limiter
        self._promised: list[SendQueue] = []
        """The queues that have been let go, and may have yet to take their slot."""

    @property
    def is_exhausted(self) -> bool:
        return bool(self.waiting) or self._spare() <= 0

    def _spare(self) -> int:
        self._promised = [queue for queue in self._promised if queue.running and queue.urgent]
        return self._rate_limiter.free - RESERVE - len(self._promised)

    def _schedule_poll(self) -> None:
        asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)

    def _let_go(self, waiter: _Waiter) -> None:
        self._promised.append(waiter.queue)
        waiter.on_ready()
