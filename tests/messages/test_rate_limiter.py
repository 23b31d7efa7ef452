"""The limit on counted requests, over real HTTP."""

import asyncio

import aiohttp
import pytest

from bot.messages.rate_limiter import REST_SECONDS, SLOTS, RateLimiter
from tests.support.fake_discord.server import FakeDiscord


@pytest.fixture
async def paced():
    fake, rate_limiter, trace = FakeDiscord(), RateLimiter(), aiohttp.TraceConfig()
    rate_limiter.watch(trace)
    async with fake.serving(), aiohttp.ClientSession(fake.url, trace_configs=[trace]) as session:

        async def send():
            path = f"/api/channels/{fake.channels.add_channel(1).id}/messages"
            async with session.post(path, json={}, headers={"Authorization": "Bot x"}) as response:
                return response.status

        yield rate_limiter, send


async def test_a_burst_never_meets_the_global_limit(paced):
    _rate_limiter, send = paced
    assert await asyncio.gather(*(send() for _ in range(120))) == [200] * 120


async def test_slots_are_free_again_a_second_after_their_replies(paced):
    rate_limiter, send = paced
    await send()
    assert rate_limiter.free == SLOTS - 1
    await asyncio.sleep(REST_SECONDS + 0.1)
    assert rate_limiter.free == SLOTS
