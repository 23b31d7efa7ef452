"""Delaying send queues while the event loop is busy, or while few Discord requests are left.

A message's layout is built only after the delay, so all moves made meanwhile share one edit.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from bot.messages.rate_limiter import RateLimiter
from bot.messages.send_queue import SendQueue

YIELD_SECONDS = 1
"""The longest that a non-urgent send queue is delayed because clicks are being answered."""
PATIENCE_SECONDS = 30
"""The longest that a non-urgent send queue is delayed because urgent queues are waiting."""
RESERVE = 9
"""How many rate limit slots board edits leave free, so that urgent requests need not wait."""
POLL_SECONDS = 0.05


class _Waiter(NamedTuple):
    since: float
    on_ready: Callable[[], None]


def _start_first(line: dict[SendQueue, _Waiter], count: int) -> None:
    """Remove the first `count` queues from a waiting line, and let them run."""
    for queue in list(islice(line, count)):
        line.pop(queue).on_ready()


class TimeBudget:
    """Lets send queues run one per iteration of the event loop, so clicks are handled in between.

    Each answered click lets one extra urgent queue run. A busy loop answers many clicks in one
    iteration, and the next players' private views would otherwise fall further and further behind.
    """

    def __init__(self) -> None:
        self._urgent: dict[SendQueue, _Waiter] = {}
        self._others: dict[SendQueue, _Waiter] = {}
        self._unanswered = 0
        self._answered = 0
        """How many clicks have been answered since the last poll."""
        self._next_poll: asyncio.Handle | None = None

    def join(self, queue: SendQueue, on_ready: Callable[[], None]) -> None:
        """Put a queue in line. `on_ready` is called when the queue may run."""
        line = self._urgent if queue.urgent else self._others
        line[queue] = _Waiter(asyncio.get_running_loop().time(), on_ready)
        self._schedule_poll()

    def hurry(self, queue: SendQueue) -> None:
        """Mark a queue urgent.

        If it is waiting among the non-urgent, move it to the urgent line.
        """
        queue.urgent = True
        if waiter := self._others.pop(queue, None):
            self.join(queue, waiter.on_ready)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Delay the non-urgent queues while the `with` block prepares the response to a click."""
        self._unanswered += 1
        try:
            yield
        finally:
            self._unanswered -= 1
            self._answered += 1
            self._schedule_poll()

    def _schedule_poll(self, at: float | None = None) -> None:
        """Schedule `_poll` for the next iteration of the event loop, or for the loop time `at`.

        A poll that is already scheduled for the next iteration is never postponed.
        """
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
        _start_first(self._urgent, 1 + self._answered)
        self._answered = 0
        if self._others and now >= self._oldest_since + patience:
            _start_first(self._others, 1)
        if self._urgent or (self._others and not self._unanswered):
            self._schedule_poll()
        elif self._others:
            self._schedule_poll(at=self._oldest_since + YIELD_SECONDS)

    @property
    def _oldest_since(self) -> float:
        """The loop time at which the longest-waiting non-urgent queue began to wait."""
        return next(iter(self._others.values())).since


class RequestBudget:
    """Delays non-urgent board edits until the global rate limit has slots to spare."""

    def __init__(self, rate_limiter: RateLimiter) -> None:
        self.waiting: dict[SendQueue, Callable[[], None]] = {}
        """The waiting send queues in order of arrival, each with the function to call at its turn.
        """
        self._rate_limiter = rate_limiter
        self._is_polling = False
        self._started: list[SendQueue] = []
        """The queues that have been told to run, and may not have taken their rate limit slot yet.
        """

    @property
    def is_exhausted(self) -> bool:
        """True if a board edit must wait: no slot is spare, or other boards are waiting already."""
        return bool(self.waiting) or self._spare_slots() <= 0

    def join(self, queue: SendQueue, on_ready: Callable[[], None]) -> None:
        """Put a queue in line for a spare slot. A queue that is already in line keeps its place."""
        self.waiting.setdefault(queue, on_ready)
        self._schedule_poll()

    def leave(self, queue: SendQueue) -> None:
        self.waiting.pop(queue, None)

    def _schedule_poll(self) -> None:
        if self.waiting and not self._is_polling:
            self._is_polling = True
            asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)

    def _spare_slots(self) -> int:
        self._started = [queue for queue in self._started if queue.running and queue.urgent]
        return self._rate_limiter.free - RESERVE - len(self._started)

    def _poll(self) -> None:
        self._is_polling = False
        for _slot in range(min(self._spare_slots(), len(self.waiting))):
            self._started.append(queue := next(iter(self.waiting)))
            self.waiting.pop(queue)()
        self._schedule_poll()
