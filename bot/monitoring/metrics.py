"""The Prometheus metrics of clicks, requests to Discord, logged errors and games."""

import asyncio
import logging
import re
import time
from collections.abc import Iterator
from http import HTTPStatus

import aiohttp
import discord
from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from cogs.services import Services

BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)
GIVEN_UP_SECONDS = 10
"""After this long, a click is counted as unanswered. Discord itself waits only three seconds."""
SCOPES = ("user", "global", "shared", "other")
_CALLBACK = re.compile(r"/interactions/(\d+)/[^/]+/callback$")


class Clicks:
    """Times each click or command from its arrival until Discord has accepted the answer."""

    def __init__(self, registry: CollectorRegistry, trace: aiohttp.TraceConfig) -> None:
        self._arrivals: dict[int, tuple[float, asyncio.TimerHandle]] = {}
        self._latency = Histogram(
            "rackbot_click_seconds", "From click to answer.", buckets=BUCKETS, registry=registry
        )
        self._unanswered = Counter(
            "rackbot_clicks_unanswered", "Clicks that got no answer in time.", registry=registry
        )
        trace.on_request_end.append(self._on_reply)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        loop = asyncio.get_running_loop()
        timer = loop.call_later(GIVEN_UP_SECONDS, self._give_up, interaction.id)
        self._arrivals[interaction.id] = time.monotonic(), timer

    def _give_up(self, interaction_id: int) -> None:
        if self._arrivals.pop(interaction_id, None):
            self._unanswered.inc()

    async def _on_reply(
        self, _session: object, _request: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        callback = _CALLBACK.search(end.url.path)
        if callback and end.response.ok and (arrival := self._arrivals.pop(int(callback[1]), None)):
            arrived, timer = arrival
            timer.cancel()
            self._latency.observe(time.monotonic() - arrived)


class Requests:
    """Counts HTTP requests to Discord, including discord.py's own retries."""

    def __init__(self, registry: CollectorRegistry, trace: aiohttp.TraceConfig) -> None:
        self._requests = Counter(
            "rackbot_requests", "Requests to Discord.", ["status"], registry=registry
        )
        self._limited = Counter(
            "rackbot_rate_limits", "Replies of 429.", ["scope"], registry=registry
        )
        for scope in SCOPES:  # Start each at 0, or its first 429 would not show as an increase.
            self._limited.labels(scope)
        trace.on_request_end.append(self._on_reply)
        trace.on_request_exception.append(self._on_failure)

    async def _on_reply(
        self, _session: object, _request: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        self._requests.labels(end.response.status).inc()
        if end.response.status == HTTPStatus.TOO_MANY_REQUESTS:
            scope = end.response.headers.get("X-RateLimit-Scope")
            self._limited.labels(scope if scope in SCOPES else "other").inc()

    async def _on_failure(self, _session: object, _request: object, _failure: object) -> None:
        self._requests.labels("none").inc()


class Errors(logging.Handler):
    def __init__(self, registry: CollectorRegistry) -> None:
        super().__init__(logging.ERROR)
        self._errors = Counter("rackbot_errors", "Errors in the log.", registry=registry)

    def emit(self, record: logging.LogRecord) -> None:
        self._errors.inc()


class Tables(Collector):
    """Counts the games in play and their undelivered messages, at each scrape."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def collect(self) -> Iterator[GaugeMetricFamily]:
        tables = self._services.tables
        in_play = [table.game.name for table in tables.by_id.values() if not table.ending]
        games = GaugeMetricFamily("rackbot_games", "Games and lobbies in play.", labels=["game"])
        for name in tables.games:
            games.add_metric([name], in_play.count(name))
        yield games
        yield GaugeMetricFamily(
            "rackbot_games_set_aside", "Games that cannot be read.", len(tables.unreadable)
        )

        backlog = GaugeMetricFamily(
            "rackbot_delivery_backlog", "Boards and views that are behind.", labels=["state"]
        )
        for state, count in self._services.messages.backlog().items():
            backlog.add_metric([state], count)
        yield backlog
