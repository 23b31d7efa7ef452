"""Keeping under Discord's limit of 50 requests a second."""

import asyncio
from types import SimpleNamespace

import aiohttp

SLOTS = 49
REST_SECONDS = 1


class RateLimiter:
    """Makes each request take one of `SLOTS` slots, which is freed a second after the response.

    However long a request takes to arrive, Discord then never counts more than `SLOTS` in a second.
    """

    def __init__(self) -> None:
        self.free = SLOTS
        """How many more requests may start now within the rate limit. Negative while some wait."""
        self._slots = asyncio.Semaphore(SLOTS)

    def watch(self, trace: aiohttp.TraceConfig) -> None:
        """Limit all requests of the session that has this trace, including discord.py's retries."""
        trace.on_request_start.append(self._on_start)
        trace.on_request_end.append(self._on_end)
        trace.on_request_exception.append(self._on_end)

    async def _on_start(
        self, _session: object, request: SimpleNamespace, start: aiohttp.TraceRequestStartParams
    ) -> None:
        # A request that is made with an interaction's token is outside the limit.
        request.counted = "Authorization" in start.headers
        if request.counted:
            self.free -= 1
            await self._slots.acquire()

    async def _on_end(self, _session: object, request: SimpleNamespace, _end: object) -> None:
        if request.counted:
            asyncio.get_running_loop().call_later(REST_SECONDS, self._release)

    def _release(self) -> None:
        self.free += 1
        self._slots.release()
