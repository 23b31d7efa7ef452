"""Discord on a bad day: a layer over simcord, and the troubles that a test can bring about.

A trouble that passes is a context manager. Several can overlap, and end in any order.
"""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager
from unittest.mock import patch

import discord
from simcord import ChannelHandle
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

from bot.app import PERMISSIONS
from tests.support.troubles.api import Api
from tests.support.troubles.gateway import Gateway
from tests.support.troubles.phones import Phones

OPEN_DM = "POST /users/@me/channels"
KINDS_OF_CHANNEL = ("text", "thread", "private thread", "forum post", "voice chat")


def _unavailable():
    return BackendError(503, 0, "Service Unavailable")


class Troubles:
    """Makes a world as hard as Discord. The bot is left with its invite's permissions alone."""

    def __init__(self, world, monkeypatch):
        self._world, self._backend = world, world.env.backend
        self._me, self._denied = self._backend.bot_user.id, Counter()
        self._api = Api(self._backend, monkeypatch)
        self._gateway = Gateway(self._backend, self._api, monkeypatch)
        self.phones = Phones(self._backend, monkeypatch)
        self.requests = self._api.requests
        """Every request from now on, the refused ones too."""
        [role_id] = self._backend.get_member(world.guild.id, self._me).role_ids
        self._backend.edit_role(world.guild.id, role_id, {"permissions": PERMISSIONS.value})

    # Channels

    async def move_to(self, kind, friends, *, with_bot=True):
        """Make a channel of this kind the world's. Only a private thread can be without the bot."""
        world, backend = self._world, self._backend
        if kind == "voice chat":
            world.channel = world.guild.create_voice_channel("lounge")
        elif kind != "text":
            forum, private = kind == "forum post", kind == "private thread"
            parent = world.guild.create_forum_channel("forum") if forum else world.channel
            type_ = ChannelType.PRIVATE_THREAD if private else ChannelType.PUBLIC_THREAD
            thread = backend.create_thread(
                parent.id, "side table", friends[0].id, type=type_, broadcast=False
            )
            members = [friend.id for friend in friends] + [self._me] * (private and with_bot)
            thread.thread_members.update(dict.fromkeys(members, backend.now_iso()))
            backend.announce_thread_create(thread)
            world.channel = ChannelHandle(world.env, world.guild, thread)
        await world.env.settle()

    async def mention_bot(self, friend):
        """Mention the bot in the thread, which adds it."""
        thread = self._backend.add_thread_member(self._world.channel.id, self._me)
        self._backend.emit("THREAD_CREATE", serializers.thread_payload(self._backend, thread))
        await friend.member.send(self._world.channel, f"<@{self._me}>")

    @property
    def is_archived(self):
        thread = self._backend.get_channel(self._world.channel.id).thread_metadata
        return bool(thread and thread.archived)

    async def set_thread(self, **metadata):
        """Set whether the thread is `archived` or `locked`."""
        self._backend.edit_channel(self._world.channel.id, {}, thread_metadata=metadata)
        await self._world.env.settle()

    @asynccontextmanager
    async def locked(self, *, archived=False):
        await self.set_thread(locked=True, archived=archived or self.is_archived)
        yield
        await self.set_thread(locked=False, archived=False)

    @asynccontextmanager
    async def without(self, permission):
        """Deny the bot a permission in the channel, or in a thread's parent."""
        backend, guild_id = self._backend, self._world.guild.id
        channel_id = backend.get_channel(self._world.channel.id).permission_channel_id()

        def deny(change):
            self._denied[permission] += change
            denied = discord.Permissions(**dict.fromkeys(+self._denied, True)).value
            backend.set_overwrite(channel_id, Overwrite(target_id=self._me, type=1, deny=denied))

        deny(+1)
        await self._world.env.settle()
        yield
        deny(-1)
        if permission == "view_channel":
            threads = self._gateway.active_threads(guild_id)
            backend.emit("THREAD_LIST_SYNC", {"guild_id": str(guild_id), "threads": threads})
        await self._world.env.settle()

    async def delete(self, screen):
        """Delete a message, as a moderator."""
        self._backend.delete_message(screen.channel_id, screen.id)
        await self._world.env.settle()

    # The connection

    @asynccontextmanager
    async def bot_stopped(self):
        await self._world.env.restart_bot(discord.Client(intents=discord.Intents(guilds=True)))
        yield
        await self._world.restart()

    @asynccontextmanager
    async def gateway_down(self, *, replayed):
        """An outage, whose events are either replayed or lost with the session."""
        world = self._world
        self._gateway.missed = missed = []
        await world.gateway("shard_disconnect")
        yield
        self._gateway.missed = None
        with world.env._bot_scope():
            if replayed:
                for deliver in missed:
                    deliver()
                world.env.bot.dispatch("shard_resumed", 0)
            else:
                world.env.bot.get_shard(0)._parent._reconnect(0)
        await world.env.settle()

    @asynccontextmanager
    async def server_unavailable(self):
        """The server sends no events and fails all requests, while DMs work."""
        backend, guild_id = self._backend, self._world.guild.id
        async with self.failing(lambda r: r.channel and r.channel.guild_id == guild_id):
            backend.emit("GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
            self._gateway.unavailable.add(guild_id)
            await self._world.env.settle()
            yield
        self._gateway.unavailable.remove(guild_id)
        guild = serializers.guild_create_payload(backend, backend.get_guild(guild_id))
        backend.emit("GUILD_CREATE", guild)
        await self._world.env.settle()

    # Requests. `which` is a pattern such as `POST /channels/*`, or a test of a `Request`.

    @asynccontextmanager
    async def _ruling(self, rules, which, error, times):
        hit = []

        def rule(request):
            if len(hit) == times:
                return None
            if not (request.matches(which) if isinstance(which, str) else which(request)):
                return None
            hit.append(request)
            return error()

        rules.append(rule)
        yield hit
        rules.remove(rule)

    def failing(self, which, *, status=503, code=0, times=None):
        """Fail these requests, or the first so many. Yields the list of those that it has hit."""
        return self._ruling(
            self._api.refusals, which, lambda: BackendError(status, code, "Refused"), times
        )

    def losing_replies(self, which, *, times=None):
        """Like `failing`, but each request takes effect before the bot gets its 503."""
        return self._ruling(self._api.losses, which, _unavailable, times)

    @asynccontextmanager
    async def flaky(self, rng, *, fail, lose):
        """Fail one share of the requests about messages, and lose the replies to another."""

        def by_chance(share):
            return lambda r: (r.channel or r.matches(OPEN_DM)) and rng.random() < share

        async with self.failing(by_chance(fail)), self.losing_replies(by_chance(lose)):
            yield

    @asynccontextmanager
    async def slow(self, method, seconds):
        """Make each request of an HTTP method take this long."""

        def slowed(client):
            request = client.request

            async def wait_and_request(self, route, *args, **options):
                if route.method == method:
                    await asyncio.sleep(seconds)
                return await request(self, route, *args, **options)

            return patch.object(client, "request", wait_and_request)

        with slowed(FakeHTTPClient), slowed(FakeWebhookAdapter):
            yield

    def automod(self, *words):
        """Block public messages that have any of these words."""

        def blocked(request):
            return request.is_public and any(word.lower() in request.text.lower() for word in words)

        return self.failing(blocked, status=400, code=200000)

    def uploads_refused(self):
        return self.failing(lambda request: request.files, status=403, code=400001)

    def old_attachments_refused(self):
        """Refuse an `attachment://` whose file is not in the same request."""

        def dangles(request):
            urls = {
                item["media"]["url"] for part in request.parts for item in part.get("items", ())
            }
            uploaded = {f"attachment://{file.filename}" for file in request.files}
            return any(url.startswith("attachment://") for url in urls - uploaded)

        return self.failing(dangles, status=400, code=50035)

    # Players

    def _refuse_for_good(self, which, code):
        error = BackendError(403, code, "Refused")
        self._api.refusals.append(lambda request: error if which(request) else None)

    def close_dms(self, friend):
        self._refuse_for_good(lambda request: request.matches(sending_to(friend)), 50007)

    def flag_bot(self, *, opens=False):
        """Flag the bot for spam. If it `opens` DMs, it learns of that only when it sends one."""
        self._refuse_for_good(lambda r: is_new_dm(r) or (not opens and r.matches(OPEN_DM)), 20026)

    def dismiss(self, friend):
        """Hide a player's ephemeral messages. The bot is not told, and can still edit them."""
        for screen in friend.ephemerals:
            self._backend.get_message(screen.channel_id, screen.id).visible_to = lambda _user: False


def sending_to(friend):
    """The pattern of a new DM to this player."""
    return f"POST /channels/{friend.member.user.dm_channel.id}/messages"


def is_new_dm(request):
    return request.matches("POST /channels/*/messages") and request.channel.guild_id is None
