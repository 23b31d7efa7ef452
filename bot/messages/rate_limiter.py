"""Keeping under Discord's limit of 50 requests a second."""

import asyncio
from types import SimpleNamespace

import aiohttp

SLOTS = 49
REST_SECONDS = 1


class RateLimiter:
    """Hands each request a slot, which is free again a second after the reply.

    However long a request was on its way, Discord then cannot count more than `SLOTS` in a second.
    """

    def __init__(self) -> None:
        self.free = SLOTS
        """How many slots are free, less the requests that wait for one."""
        self._slots = asyncio.Semaphore(SLOTS)

    def watch(self, trace: aiohttp.TraceConfig) -> None:
        """Limit every request of the session that has this trace, discord.py's retries included."""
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
