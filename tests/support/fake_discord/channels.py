"""Making channels, threads and DMs, and finding the one that a request names."""

from aiohttp import web

from tests.support.fake_discord import rules
from tests.support.fake_discord.api import ApiError, read_body, reply
from tests.support.fake_discord.guilds import Guilds
from tests.support.fake_discord.model import Channel, Guild, Thread, User


class Channels:
    def __init__(self, guilds: Guilds) -> None:
        self.dms_opened = 0
        """How many times the bot has asked for a DM channel."""
        self._guilds = guilds
        self._channels: dict[int, Channel] = {}
        self._dms: dict[int, Channel] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/users/@me/channels", self._open_dm),
            web.get("/channels/{channel}", self._fetch),
            web.get("/channels/{channel}/thread-members/{user}", self._thread_member),
            web.get("/guilds/{guild}/members/{user}", self._member),
        ]

    def add_channel(self, guild_id: int) -> Channel:
        """Make a text channel. A server is made with its first."""
        guild = self._guilds.by_id.setdefault(guild_id, Guild(guild_id))
        channel = Channel(guild)
        self._channels[channel.id] = channel
        guild.channels.append(channel)
        if len(guild.channels) == 1:
            self._guilds.dispatch_about(channel, "GUILD_CREATE", guild.json())
        else:
            self._guilds.dispatch_about(channel, "CHANNEL_CREATE", channel.json())
        return channel

    def add_thread(self, parent: Channel, *, private: bool = False) -> Thread:
        """Make a thread, which the bot is not in."""
        assert parent.guild is not None
        thread = Thread(parent.guild, parent=parent, private=private)
        self._channels[thread.id] = thread
        parent.guild.threads.append(thread)
        self._guilds.dispatch_in(thread, "THREAD_CREATE", thread.json() | {"newly_created": True})
        return thread

    def add_user(self, user: User) -> Channel:
        """Make a user known, and return their DM with the bot."""
        channel = Channel(recipient=user)
        self._channels[channel.id] = self._dms[user.id] = channel
        return channel

    def named_in(self, request: web.Request) -> Channel:
        """The channel in a request's path, provided that the bot can reach it."""
        channel = self._channels.get(int(request.match_info["channel"]))
        if channel is None:
            raise ApiError(404, 10003, "Unknown Channel")
        rules.require_available(channel)
        rules.require_access(channel)
        return channel

    async def _open_dm(self, request: web.Request) -> web.Response:
        body = await read_body(request)
        self.dms_opened += 1
        return reply(self._dms[int(body["recipient_id"])].json())

    async def _fetch(self, request: web.Request) -> web.Response:
        return reply(self.named_in(request).json())

    async def _member(self, request: web.Request) -> web.Response:
        """Every known user is a member of every server."""
        user = self._dms[int(request.match_info["user"])].recipient
        assert user is not None
        return reply(user.member_json())

    async def _thread_member(self, request: web.Request) -> web.Response:
        thread, user_id = self.named_in(request), int(request.match_info["user"])
        if not isinstance(thread, Thread):
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        if user_id not in thread.members:
            raise ApiError(404, 10007, "Unknown Member")
        return reply(thread.member_json(user_id))
