"""The HTTP server for `/health` and `/metrics`."""

import logging

import aiohttp
from aiohttp import web
from discord.ext import commands
from prometheus_client import CollectorRegistry, Gauge, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.monitoring import MonitorError
from bot.monitoring.metrics import Clicks, Errors, Requests, Tables
from cogs.services import Services

log = logging.getLogger(__name__)


class Monitor:
    def __init__(self, bot: commands.AutoShardedBot, trace: aiohttp.TraceConfig) -> None:
        self._registry = registry = CollectorRegistry()
        self._shard_count = bot.shard_count or 1
        self._connected: set[int] = set()
        self._errors = Errors(registry)
        gateway = Gauge("rackbot_gateway_up", "1 if every shard is up.", registry=registry)
        gateway.set_function(self._is_up)
        ProcessCollector(registry=registry)
        Requests(registry, trace)
        bot.add_listener(Clicks(registry, trace).on_interaction)
        bot.add_listener(self._on_shard_up, "on_shard_ready")
        bot.add_listener(self._on_shard_up, "on_shard_resumed")
        bot.add_listener(self._on_shard_down, "on_shard_disconnect")

        app = web.Application()
        app.router.add_get("/health", self._health)
        app.router.add_get("/metrics", make_aiohttp_handler(registry))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    def watch(self, services: Services) -> None:
        self._registry.register(Tables(services))

    async def start(self, host: str, port: int) -> None:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, host, port).start()
        except OSError as error:
            raise MonitorError(
                f"Port {port} on {host} cannot be used ({error.strerror}). "
                "Choose another MONITOR_PORT or MONITOR_HOST, or stop the program that has it."
            ) from None
        logging.root.addHandler(self._errors)
        log.info("Serving /health and /metrics on %s, port %d", host, port)

    async def stop(self) -> None:
        logging.root.removeHandler(self._errors)
        if self._runner.server:
            await self._runner.cleanup()

    async def _on_shard_up(self, shard_id: int) -> None:
        self._connected.add(shard_id)

    async def _on_shard_down(self, shard_id: int) -> None:
        self._connected.discard(shard_id)

    def _is_up(self) -> bool:
        return len(self._connected) == self._shard_count

    async def _health(self, _request: web.Request) -> web.Response:
        if self._is_up():
            return web.Response(text="Connected to Discord.\n")
        return web.Response(status=503, text="Not connected to Discord.\n")
