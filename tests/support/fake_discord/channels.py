"""Servers, channels and DMs, with their messages and reactions."""

import time
from collections import OrderedDict, defaultdict

from aiohttp import web

from tests.support.fake_discord.gateway import Gateway
from tests.support.fake_discord.model import (
    BOT,
    ApiError,
    Channel,
    Json,
    Message,
    User,
    read_body,
    reply,
)

NONCE_SECONDS = 180
"""Discord says "a few minutes"."""


class Channels:
    def __init__(self) -> None:
        self.gateway = Gateway(self._guilds)
        self.logged_in = 0.0
        """When the bot's present process did."""
        self._channels: dict[int, Channel] = {}
        self._dms: dict[int, Channel] = {}
        self._by_guild: dict[int, list[Channel]] = defaultdict(list)
        self._nonces: OrderedDict[str, tuple[float, Message]] = OrderedDict()

    def routes(self) -> list[web.RouteDef]:
        message = "/channels/{channel}/messages/{message}"
        return [
            web.post("/users/@me/channels", self._open_dm),
            web.post("/channels/{channel}/messages", self._send),
            web.get(message, self._fetch),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
            web.put(message + "/reactions/{emoji}/@me", self._react),
            web.get(message + "/reactions/{emoji}", self._reactors),
        ]

    def add_channel(self, guild_id: int) -> Channel:
        """A new text channel. A server comes to be with its first."""
        channel = Channel(guild_id)
        self._channels[channel.id] = channel
        self._by_guild[guild_id].append(channel)
        if len(self._by_guild[guild_id]) == 1:
            self.gateway.dispatch("GUILD_CREATE", self._guild(guild_id))
        else:
            self.gateway.dispatch("CHANNEL_CREATE", channel.json())
        return channel

    def add_user(self, user: User) -> Channel:
        """Make a user known, and return their DM with the bot."""
        channel = Channel(recipient=user)
        self._channels[channel.id] = self._dms[user.id] = channel
        return channel

    def write(self, message: Message, body: Json, as_of: float | None = None) -> None:
        """Post a message, or edit it if it has been posted."""
        event = "MESSAGE_UPDATE" if message.written else "MESSAGE_CREATE"
        message.body |= body
        message.written, message.as_of = time.monotonic(), as_of or self.logged_in
        message.channel.messages[message.id] = message
        if not message.viewer:
            self.gateway.dispatch(event, message.json())
        if message.channel.watcher:
            message.channel.watcher(message)

    def remove(self, message: Message) -> None:
        del message.channel.messages[message.id]
        if not message.viewer:
            data = {"id": str(message.id), **message.channel.place}
            self.gateway.dispatch("MESSAGE_DELETE", data)

    def react(self, message: Message, user: User, emoji: str) -> None:
        users = message.reactions.setdefault(emoji, [])
        if user not in users:
            users.append(user)
            data = {"message_id": str(message.id), "user_id": str(user.id), **message.channel.place}
            reaction = {"emoji": {"id": None, "name": emoji}, "type": 0}
            self.gateway.dispatch("MESSAGE_REACTION_ADD", data | reaction)

    def _guilds(self) -> list[Json]:
        return [self._guild(guild_id) for guild_id in self._by_guild]

    def _guild(self, guild_id: int) -> Json:
        channels = [channel.json() for channel in self._by_guild[guild_id]]
        return {"id": str(guild_id), "name": "Club", "unavailable": False, "channels": channels}

    def _channel(self, request: web.Request) -> Channel:
        if channel := self._channels.get(int(request.match_info["channel"])):
            return channel
        raise ApiError(404, 10003, "Unknown Channel")

    def _message(self, request: web.Request) -> Message:
        message = self._channel(request).messages.get(int(request.match_info["message"]))
        if message is None or message.viewer:
            raise ApiError(404, 10008, "Unknown Message")
        return message

    async def _open_dm(self, request: web.Request) -> web.Response:
        return reply(self._dms[int((await read_body(request))["recipient_id"])].json())

    async def _send(self, request: web.Request) -> web.Response:
        body, channel, now = await read_body(request), self._channel(request), time.monotonic()
        if channel.recipient and not channel.recipient.takes_dms:
            raise ApiError(403, 50007, "Cannot send messages to this user")
        while self._nonces and next(iter(self._nonces.values()))[0] + NONCE_SECONDS <= now:
            self._nonces.popitem(last=False)
        if body.get("enforce_nonce") and (earlier := self._nonces.get(body["nonce"])):
            return reply(earlier[1].json())
        message = Message(channel)
        self.write(message, body)
        if "nonce" in body:
            self._nonces[body["nonce"]] = now, message
        return reply(message.json())

    async def _fetch(self, request: web.Request) -> web.Response:
        return reply(self._message(request).json())

    async def _edit(self, request: web.Request) -> web.Response:
        body, message = await read_body(request), self._message(request)
        self.write(message, body)
        return reply(message.json())

    async def _delete(self, request: web.Request) -> web.Response:
        self.remove(self._message(request))
        return web.Response(status=204)

    async def _react(self, request: web.Request) -> web.Response:
        self.react(self._message(request), BOT, request.match_info["emoji"])
        return web.Response(status=204)

    async def _reactors(self, request: web.Request) -> web.Response:
        users = self._message(request).reactions.get(request.match_info["emoji"], [])
        after = int(request.query.get("after", 0))
        return reply([user.json() for user in users if user.id > after])
