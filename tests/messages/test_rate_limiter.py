"""Who waits when there are too many requests, or too much to do."""

import asyncio
import re

import aiohttp
import pytest

from bot.messages.rate_limiter import SLOTS, RateLimiter
from tests.support.fake_discord.server import FakeDiscord
from tests.support.players import racko_turn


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


async def test_low_priority_requests_go_last_and_an_unused_slot_is_given_back(paced):
    (rate_limiter, send), order = paced, []

    async def take_a_turn(low_priority):
        async with rate_limiter.slot(low_priority=low_priority):
            order.append(low_priority)

    for _turn in range(2 * SLOTS):
        await take_a_turn(low_priority=False)
    order.clear()
    burst = asyncio.gather(*(send() for _ in range(SLOTS)))
    await asyncio.gather(
        *(take_a_turn(low_priority) for low_priority in (True, False, True, False)), burst
    )
    assert order == [False, False, True, True]


async def test_when_the_loop_is_late_the_next_player_goes_first_and_the_rest_catch_up(
    world, monkeypatch
):
    monkeypatch.setattr("bot.messages.loop_lag.LoopLag.is_late", lambda loop_lag: True)
    monkeypatch.setattr("bot.messages.scheduler.PUT_OFF_SECONDS", 10)
    friends = world.friends(4)
    await world.start("racko", friends)
    await world.wait(10)
    sent = len(world.env.http_requests)
    for _turn in range(2):
        mover = next(friend for friend in friends if "Draw" in friend.view.enabled)
        await racko_turn(mover)
    assert len(world.env.http_requests) - sent == 6  # two answers and the next rack, twice
    await world.wait(10)
    assert world.board.text.count("discarded") == 2
    assert all(
        len(re.findall(r"\n-# \w+ (drew|took) ", friend.view.text)) == 2 for friend in friends
    )
