"""The socket over which events reach the bot. It serves one shard."""

import asyncio
import secrets
from collections import Counter, deque
from collections.abc import Iterable
from contextlib import suppress

from aiohttp import WSMsgType, web
from discord.gateway import DiscordWebSocket as Op

from tests.support.fake_discord.model import BOT, Guild, Json

EVENTS_KEPT = 10_000
"""How far back a session can be resumed from."""


class Link:
    """One connection. What is put in its outbox is sent in order."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self.transport = transport
        self.outbox: asyncio.Queue[Json] = asyncio.Queue()
        self.lost: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def pump(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while not socket.closed:
                await socket.send_json(await self.outbox.get())


class Gateway:
    def __init__(self, guilds: Iterable[Guild]) -> None:
        """`guilds` is read anew for each session."""
        self.link: Link | None = None
        self.connected = asyncio.Event()
        self.identity: Json = {}
        self.counts: Counter[str] = Counter()
        self._guilds = guilds
        self._session: str | None = None
        self._sequence = 0
        self._events: deque[Json] = deque(maxlen=EVENTS_KEPT)

    def dispatch(self, name: str, data: Json) -> None:
        """Send an event. With no connection, only a resumed session will get it."""
        self._sequence += 1
        event = {"op": Op.DISPATCH, "t": name, "s": self._sequence, "d": data}
        self._events.append(event)
        if self.link:
            self.link.outbox.put_nowait(event)

    def drop(self, *, resumable: bool) -> None:
        if not resumable:
            self._session = None
        if self.link:
            self.counts["dropped"] += 1
            self.link.transport.abort()
            self._lose(self.link)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        assert request.transport is not None
        link = Link(request.transport)
        link.outbox.put_nowait({"op": Op.HELLO, "d": {"heartbeat_interval": 41_250}})
        pump = asyncio.create_task(link.pump(socket))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(link, frame.json(), f"ws://{request.host}")
        finally:
            pump.cancel()
            self._lose(link)
        return socket

    def _receive(self, link: Link, frame: Json, url: str) -> None:
        match frame["op"]:
            case Op.HEARTBEAT:
                link.outbox.put_nowait({"op": Op.HEARTBEAT_ACK})
            case Op.IDENTIFY:
                self.identity = frame["d"]
                self._identify(link, url)
            case Op.RESUME:
                self._resume(link, frame["d"]["session_id"], frame["d"]["seq"])

    def _identify(self, link: Link, url: str) -> None:
        self._session, self._sequence = secrets.token_hex(8), 0
        self._events.clear()
        self._attach(link, "identified")
        ready = {
            "user": BOT.json(),
            "session_id": self._session,
            "resume_gateway_url": url,
            "shard": [0, 1],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in self._guilds],
        }
        self.dispatch("READY", ready)
        for guild in self._guilds:
            if guild.available:
                self.dispatch("GUILD_CREATE", guild.json())

    def _resume(self, link: Link, session: str, last_seen: int) -> None:
        if session != self._session or self._sequence - last_seen > EVENTS_KEPT:
            link.outbox.put_nowait({"op": Op.INVALIDATE_SESSION, "d": False})
            return
        for event in self._events:
            if event["s"] > last_seen:
                link.outbox.put_nowait(event)
        self._attach(link, "resumed")
        self.dispatch("RESUMED", {})

    def _attach(self, link: Link, how: str) -> None:
        self.counts[how] += 1
        self.link = link
        self.connected.set()

    def _lose(self, link: Link) -> None:
        if self.link is link:
            self.link = None
            self.connected.clear()
        if not link.lost.done():
            link.lost.set_result(None)
