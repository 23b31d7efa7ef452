"""`/health`, `/metrics` and the container's probe."""

import asyncio
import logging
import os
import socket
import sys
from asyncio.subprocess import PIPE
from types import SimpleNamespace

import aiohttp
import pytest
from prometheus_client import CollectorRegistry
from prometheus_client.parser import text_string_to_metric_families

from bot.monitoring import metrics
from tests.support.fake_discord import mishaps
from tests.support.fake_discord.model import User
from tests.support.fake_discord.server import TOKEN


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server


@pytest.fixture
def port(taken):
    port = taken.getsockname()[1]
    taken.close()
    return str(port)


async def scrape_until(port, name, least=1, most=float("inf"), **labels):
    """The metrics' text, once one of them is in the range."""
    async with aiohttp.ClientSession() as session:
        while True:
            async with session.get(f"http://127.0.0.1:{port}/metrics") as response:
                text = await response.text()
            for family in text_string_to_metric_families(text):
                for sample in family.samples:
                    if sample[:2] == (name, labels) and least <= sample.value <= most:
                        return text
            await asyncio.sleep(0.05)


async def probe(port):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.monitoring.probe"),
        env={**os.environ, "MONITOR_PORT": port},
        stderr=PIPE,
    )
    complaint = (await process.communicate())[1].decode().strip()
    return process.returncode, complaint


async def test_health_follows_the_gateway(loopback, port, monkeypatch):
    gateway = loopback.fake.gateway
    async with loopback.running(DISCORD_TOKEN=TOKEN, MONITOR_PORT=port):
        await gateway.connected.wait()
        await scrape_until(port, "rackbot_gateway_up")
        assert await probe(port) == (0, "")

        unheard = asyncio.Queue()
        with monkeypatch.context() as patch:
            patch.setattr(gateway, "_resume", lambda *request: unheard.put_nowait(request))
            gateway.drop(resumable=True)
            request = await unheard.get()
        assert await probe(port) == (1, "Not connected to Discord.")
        gateway._resume(*request)
        await scrape_until(port, "rackbot_gateway_up")
    code, complaint = await probe(port)
    assert code == 1
    assert "does not answer" in complaint


async def test_games_clicks_and_429s_are_counted_without_naming_anyone(loopback, port, monkeypatch):
    fake, ada = loopback.fake, User("Ada")
    channel = fake.channels.add_channel(guild_id=7 << 40)
    fake.channels.add_user(ada)
    async with loopback.running(DISCORD_TOKEN=TOKEN, MONITOR_PORT=port):
        await fake.gateway.connected.wait()
        await scrape_until(port, "rackbot_gateway_up")
        first = fake.interactions.command(ada, channel, "racko start", {})
        await scrape_until(port, "rackbot_click_seconds_count", 1, 1)
        await scrape_until(port, "rackbot_games", 1, 1, game="racko")

        monkeypatch.setattr(mishaps, "KINDS", ("429",))
        fake.mishaps.rate = 1
        fake.interactions.command(ada, channel, "racko board", {})
        text = await scrape_until(port, "rackbot_rate_limits_total", scope="shared")
    for secret in (TOKEN, first.token, ada.name, ada.id, channel.id, channel.guild_id):
        assert str(secret) not in text


async def test_a_port_that_is_taken_is_named_before_any_login(loopback, taken):
    port = str(taken.getsockname()[1])
    message = await loopback.refusal(DISCORD_TOKEN=TOKEN, MONITOR_PORT=port)
    assert f"Port {port} on 127.0.0.1 cannot be used" in message
    assert loopback.fake.logins == 0


async def test_a_board_that_cannot_be_delivered_is_backlog_until_it_is(world):
    registry = CollectorRegistry()
    registry.register(metrics.Tables(world.env.bot.services))
    ada, bo = world.friends(2)
    await ada.slash("racko start")

    def failed():
        return registry.get_sample_value("rackbot_delivery_backlog", {"state": "failed"})

    assert failed() == 0
    world.env.inject_error("PATCH", "*", status=503, times=4)
    await bo.slash("racko join")
    assert failed() == 1
    await world.wait(60)
    assert failed() == 0


async def test_errors_and_unanswered_clicks_are_counted(monkeypatch):
    registry, log = CollectorRegistry(), logging.getLogger(__name__)
    log.addHandler(metrics.Errors(registry))
    log.warning("Not counted.")
    log.error("Counted.")
    assert registry.get_sample_value("rackbot_errors_total") == 1

    monkeypatch.setattr(metrics, "GIVEN_UP_SECONDS", 0)
    await metrics.Clicks(registry, aiohttp.TraceConfig()).on_interaction(SimpleNamespace(id=1))
    await asyncio.sleep(0.01)
    assert registry.get_sample_value("rackbot_clicks_unanswered_total") == 1
