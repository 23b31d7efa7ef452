"""Delaying message updates while the event loop is busy, or Discord's rate limit is near.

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
"""The longest that a non-urgent message update is held back so that clicks are answered first."""
PATIENCE_SECONDS = 30
"""The longest that a non-urgent message update is held back so that urgent ones go first."""
RESERVE = 9
"""How many of the requests that Discord allows each second are kept free for urgent messages.

Non-urgent edits of a game's public board wait instead of using them.
"""
POLL_SECONDS = 0.05


class _Waiter(NamedTuple):
    since: float
    on_ready: Callable[[], None]


def _start_first(line: dict[SendQueue, _Waiter], count: int) -> None:
    """Remove the `count` longest-waiting send queues from `line`, and call their `on_ready`."""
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
        """How many clicks have been answered since `_poll` last ran.

        Each lets one extra urgent send queue start.
        """
        self._next_poll: asyncio.Handle | None = None

    def join(self, queue: SendQueue, on_ready: Callable[[], None]) -> None:
        """Make a send queue wait for its turn on the event loop, and call `on_ready` at that turn.

        Urgent queues go first.
        """
        line = self._urgent if queue.urgent else self._others
        line[queue] = _Waiter(asyncio.get_running_loop().time(), on_ready)
        self._schedule_poll()

    def hurry(self, queue: SendQueue) -> None:
        """Mark a send queue as urgent. If it is waiting to run, move it ahead of the non-urgent."""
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
    """Delays non-urgent edits of games' public messages ("boards") near Discord's global rate
    limit.
    """

    def __init__(self, rate_limiter: RateLimiter) -> None:
        self.waiting: dict[SendQueue, Callable[[], None]] = {}
        """The send queues waiting for Discord's rate limit to edit a public message, oldest first.

        Each maps to the function that starts its edit.
        """
        self._rate_limiter = rate_limiter
        self._is_polling = False
        self._started: list[SendQueue] = []
        """The send queues just released from `waiting`, which may not have sent their edit yet.

        They are counted against the rate limit already.
        """

    @property
    def is_exhausted(self) -> bool:
        """True if a non-urgent edit of a game's public message must wait for Discord's rate limit.

        That is so if at most `RESERVE` more requests may be made now, or other edits are waiting.
        """
        return bool(self.waiting) or self._spare_slots() <= 0

    def join(self, queue: SendQueue, on_ready: Callable[[], None]) -> None:
        """Call `on_ready` once Discord's rate limit has room for this queue to edit a public
        message.

        Queues are served in order of arrival, and one that is already waiting keeps its place.
        """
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
