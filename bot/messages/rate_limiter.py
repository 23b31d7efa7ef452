"""Keeping under Discord's limit of 50 requests a second, and choosing who waits."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from types import SimpleNamespace

import aiohttp

SLOTS = 49
REST_SECONDS = 1

_reserved: ContextVar[list[None]] = ContextVar("reserved")
"""This task's reservation: a list with one item while it has a slot that is still unused."""


class RateLimiter:
    """Hands each request a slot, which is free again a second after the reply.

    However long a request was on its way, Discord then cannot count more than `SLOTS` in a second.
    """

    def __init__(self) -> None:
        self._free = SLOTS
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._low_priority: deque[asyncio.Future[None]] = deque()

    def watch(self, trace: aiohttp.TraceConfig) -> None:
        """Limit every request of the session that has this trace, discord.py's retries included."""
        trace.on_request_start.append(self._on_start)
        trace.on_request_end.append(self._on_end)
        trace.on_request_exception.append(self._on_end)

    @asynccontextmanager
    async def slot(self, *, low_priority: bool) -> AsyncIterator[None]:
        """Wait for a slot ahead of a request, so that what is sent can be chosen after the wait."""
        await self._take(self._low_priority if low_priority else self._urgent)
        token = _reserved.set(unused := [None])
        try:
            yield
        finally:
            _reserved.reset(token)
            if unused:
                unused.clear()
                self._release()

    async def _take(self, queue: deque[asyncio.Future[None]]) -> None:
        if self._free:
            self._free -= 1
        else:
            queue.append(waiter := asyncio.get_running_loop().create_future())
            await waiter

    def _release(self) -> None:
        while queue := self._urgent or self._low_priority:
            if not (waiter := queue.popleft()).done():
                waiter.set_result(None)
                return
        self._free += 1

    async def _on_start(
        self, _session: object, request: SimpleNamespace, start: aiohttp.TraceRequestStartParams
    ) -> None:
        # A request that is made with an interaction's token is outside the limit.
        request.counted = "Authorization" in start.headers
        if request.counted and (unused := _reserved.get(None)):
            unused.clear()
        elif request.counted:
            await self._take(self._urgent)

    async def _on_end(self, _session: object, request: SimpleNamespace, _end: object) -> None:
        if request.counted:
            asyncio.get_running_loop().call_later(REST_SECONDS, self._release)
