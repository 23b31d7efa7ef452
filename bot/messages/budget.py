"""Delaying work until there is time or a request to spare.

A message is laid out only after its wait, so all the moves made meanwhile share one edit.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from bot.messages.rate_limiter import RateLimiter
from bot.messages.send_queue import SendQueue

YIELD_SECONDS = 1
"""How long a queue that is not urgent waits for a moment in which no click needs an answer."""
PATIENCE_SECONDS = 30
"""How long it lets urgent queues go first."""
RESERVE = 9
"""The slots that boards leave free, so that what a player needs never waits behind one."""
POLL_SECONDS = 0.05


class _Waiter(NamedTuple):
    since: float
    on_ready: Callable[[], None]


def _let_go(line: dict[SendQueue, _Waiter], count: int) -> None:
    for queue in list(islice(line, count)):
        line.pop(queue).on_ready()


class TimeBudget:
    """Lets one queue run in a pass of the event loop, so that clicks get in between.

    Each click that has been answered lets one more urgent queue run. A busy loop answers many in a
    pass, and the next players' views would otherwise fall further and further behind.
    """

    def __init__(self) -> None:
        self._urgent: dict[SendQueue, _Waiter] = {}
        self._others: dict[SendQueue, _Waiter] = {}
        self._unanswered = 0
        self._answered = 0
        """How many clicks have been answered since the last poll."""
        self._next_poll: asyncio.Handle | None = None

    def join(self, queue: SendQueue, on_ready: Callable[[], None]) -> None:
        line = self._urgent if queue.urgent else self._others
        line[queue] = _Waiter(asyncio.get_running_loop().time(), on_ready)
        self._schedule_poll()

    def hurry(self, queue: SendQueue) -> None:
        """Make a queue urgent, and move it up if it is waiting."""
        queue.urgent = True
        if waiter := self._others.pop(queue, None):
            self.join(queue, waiter.on_ready)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """The block prepares the answer to a click. Queues that are not urgent wait for it."""
        self._unanswered += 1
        try:
            yield
        finally:
            self._unanswered -= 1
            self._answered += 1
            self._schedule_poll()

    def _schedule_poll(self, at: float | None = None) -> None:
        """Poll in the next pass, or `at` a later time. A poll in the next pass is never put off."""
        if isinstance(self._next_poll, asyncio.TimerHandle):
            self._next_poll.cancel()
        elif self._next_poll:
            return
        loop = asyncio.get_running_loop()
        self._next_poll = loop.call_at(at, self._poll) if at else loop.call_soon(self._poll)

    def _poll(self) -> None:
        self._next_poll, now = None, asyncio.get_running_loop().time()
        patience = YIELD_SECONDS if self._unanswered else 0
        if self._urgent:
            patience = PATIENCE_SECONDS
        _let_go(self._urgent, 1 + self._answered)
        self._answered = 0
        if self._others and now >= self._oldest + patience:
            _let_go(self._others, 1)
        if self._urgent or (self._others and not self._unanswered):
            self._schedule_poll()
        elif self._others:
            self._schedule_poll(at=self._oldest + YIELD_SECONDS)

    @property
    def _oldest(self) -> float:
        """Since when the first of the queues that are not urgent has waited."""
        return next(iter(self._others.values())).since


class RequestBudget:
    """Lets one board be edited for each counted request that nothing else needs."""

    def __init__(self, rate_limiter: RateLimiter) -> None:
        self.waiting: dict[SendQueue, Callable[[], None]] = {}
        """What to call for each queue at its turn, in the order in which they came."""
        self._rate_limiter = rate_limiter
        self._is_polling = False
        self._promised: list[SendQueue] = []
        """The queues that have been let go, and may have yet to take their slot."""

    @property
    def is_exhausted(self) -> bool:
        return bool(self.waiting) or self._spare() <= 0

    def join(self, queue: SendQueue, on_ready: Callable[[], None]) -> None:
        """Have a queue wait. One that is waiting already keeps its place."""
        self.waiting.setdefault(queue, on_ready)
        self._schedule_poll()

    def leave(self, queue: SendQueue) -> None:
        self.waiting.pop(queue, None)

    def _schedule_poll(self) -> None:
        if self.waiting and not self._is_polling:
            self._is_polling = True
            asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)

    def _spare(self) -> int:
        self._promised = [queue for queue in self._promised if queue.running and queue.urgent]
        return self._rate_limiter.free - RESERVE - len(self._promised)

    def _poll(self) -> None:
        self._is_polling = False
        for _slot in range(min(self._spare(), len(self.waiting))):
            self._promised.append(queue := next(iter(self.waiting)))
            self.waiting.pop(queue)()
        self._schedule_poll()
