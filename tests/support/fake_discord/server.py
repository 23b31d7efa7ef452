"""The fake's parts, put together and served."""

import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler

from tests.support.fake_discord.api import ApiError, reply
from tests.support.fake_discord.channels import Channels
from tests.support.fake_discord.events import Events
from tests.support.fake_discord.guilds import Guilds
from tests.support.fake_discord.interactions import Interactions
from tests.support.fake_discord.limits import Limits
from tests.support.fake_discord.messages import Messages
from tests.support.fake_discord.mishaps import Mishaps
from tests.support.fake_discord.model import BOT, Json, snowflake

TOKEN = "the.right.token"
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class FakeDiscord:
    def __init__(self, seed: int = 0) -> None:
        self.guilds = Guilds()
        self.gateway = self.guilds.gateway
        self.channels = Channels(self.guilds)
        self.messages = Messages(self.guilds, self.channels)
        self.interactions = Interactions(self.guilds, self.messages)
        self.events = Events(self.guilds)
        self.limits = Limits()
        self.mishaps = Mishaps(random.Random(seed))
        self.pictures = 0
        """How many were uploaded in requests that took effect."""
        self.logins = 0
        self.commands: list[str] = []
        self.registrations = 0
        self.held: list[Json] = []
        """The registered commands, as Discord would list them."""
        self.portal: Json = {}
        """What the application's owner has changed in the Developer Portal."""
        self.url = ""

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/users/@me", self._login),
            web.get("/oauth2/applications/@me", self._application),
            web.put("/applications/{application}/commands", self._register),
            web.get("/applications/{application}/commands", self._list_commands),
            *self.channels.routes(),
            *self.messages.routes(),
            *self.events.routes(),
            *self.interactions.routes(),
        ]

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        middlewares = _hang_ups, self.limits.middleware, self.mishaps.middleware, _errors
        api = web.Application(middlewares=[*middlewares, self._count_pictures])
        api.add_routes(self.routes())
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_get("/", self.gateway.serve)
        app.add_subapp("/api", api)

        runner = web.AppRunner(app, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
            self.interactions.url = f"{self.url}/api"
            yield
        finally:
            await runner.cleanup()

    @web.middleware
    async def _count_pictures(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        response = await handler(request)
        self.pictures += (await request.read()).count(PNG_SIGNATURE)
        return response

    async def _login(self, request: web.Request) -> web.Response:
        self.logins += 1
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            raise ApiError(401, 0, "401: Unauthorized")
        self.messages.logged_in = time.monotonic()
        return reply(BOT.json())

    async def _application(self, request: web.Request) -> web.Response:
        return reply(
            {
                "id": str(BOT.id),
                "name": BOT.name,
                "description": "",
                "icon": None,
                "bot_public": False,
                "bot_require_code_grant": False,
                "owner": BOT.json(),
                "verify_key": "",
                **self.portal,
            }
        )

    async def _register(self, request: web.Request) -> web.Response:
        self.commands = [command["name"] for command in await request.json()]
        self.registrations += 1
        self.held = [{"id": name, "version": str(snowflake())} for name in self.commands]
        return reply([])

    async def _list_commands(self, request: web.Request) -> web.Response:
        return reply(self.held)


@web.middleware
async def _hang_ups(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Close a connection that a mishap has hung up, or whose bot died in mid-request."""
    try:
        return await handler(request)
    except ConnectionError:
        if request.transport:
            request.transport.abort()
        return web.Response()


@web.middleware
async def _errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ApiError as error:
        return error.response
