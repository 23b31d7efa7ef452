"""Messages and their reactions, and the routes that take the bot's own token."""

import time
from collections import OrderedDict
from collections.abc import Iterable

from aiohttp import web
from discord import Permissions

from tests.support.fake_discord import rules
from tests.support.fake_discord.api import ApiError, has_files, read_body, reply
from tests.support.fake_discord.channels import Channels
from tests.support.fake_discord.guilds import Guilds
from tests.support.fake_discord.model import BOT, Channel, Json, Message, Thread, User

NONCE_SECONDS = 180
"""Discord says "a few minutes"."""
HISTORY_LIMIT = 100
_REACTING = Permissions(add_reactions=True, read_message_history=True)


class Messages:
    def __init__(self, guilds: Guilds, channels: Channels) -> None:
        self.nonce_seconds: float = NONCE_SECONDS
        self.logged_in = 0.0
        """When the bot's present process did."""
        self._guilds = guilds
        self._channels = channels
        self._nonces: OrderedDict[str, tuple[float, Message]] = OrderedDict()

    def routes(self) -> list[web.RouteDef]:
        message = "/channels/{channel}/messages/{message}"
        return [
            web.post("/channels/{channel}/messages", self._send),
            web.get("/channels/{channel}/messages", self._history),
            web.get(message, self._fetch),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
            web.put(message + "/reactions/{emoji}/@me", self._react),
            web.get(message + "/reactions/{emoji}", self._reactors),
        ]

    def write(self, message: Message, body: Json, as_of: float | None = None) -> None:
        """Post a message, or edit it if it has been posted."""
        rules.require_valid_body(message.body, body)
        channel, is_new = message.channel, not message.written
        _number_pictures(body.get("components", ()), message.id)
        message.body |= body
        message.written, message.as_of = time.monotonic(), as_of or self.logged_in
        channel.messages[message.id] = message
        if is_new and not message.viewer:
            self._guilds.reopen(channel)
            self._guilds.dispatch_in(channel, "MESSAGE_CREATE", _with_nonce(message))
        elif not message.viewer:
            self._guilds.dispatch_in(channel, "MESSAGE_UPDATE", message.json())
        if channel.watcher:
            channel.watcher(message)

    def remove(self, message: Message) -> None:
        del message.channel.messages[message.id]
        if not message.viewer:
            data = {"id": str(message.id), **message.channel.place}
            self._guilds.dispatch_in(message.channel, "MESSAGE_DELETE", data)

    def react(self, message: Message, user: User, emoji: str) -> None:
        users = message.reactions.setdefault(emoji, [])
        if user not in users:
            users.append(user)
            data = {"message_id": str(message.id), "user_id": str(user.id), **message.channel.place}
            reaction = {"emoji": {"id": None, "name": emoji}, "type": 0}
            self._guilds.dispatch_in(message.channel, "MESSAGE_REACTION_ADD", data | reaction)

    def _message(self, request: web.Request) -> Message:
        message = self._channels.named_in(request).messages.get(int(request.match_info["message"]))
        if message is None or message.viewer:
            raise ApiError(404, 10008, "Unknown Message")
        return message

    def _to_read(self, request: web.Request) -> Message:
        rules.require_access(self._channels.named_in(request), to_history=True)
        return self._message(request)

    def _to_change(self, request: web.Request) -> Message:
        message = self._message(request)
        rules.require_unarchived(message.channel)
        return message

    def _sent_before(self, body: Json) -> Message | None:
        """The message that has this body's nonce, if that is enforced and still remembered."""
        oldest = time.monotonic() - self.nonce_seconds
        while self._nonces and next(iter(self._nonces.values()))[0] <= oldest:
            self._nonces.popitem(last=False)
        earlier = self._nonces.get(body["nonce"]) if body.get("enforce_nonce") else None
        return earlier[1] if earlier else None

    async def _send(self, request: web.Request) -> web.Response:
        body, channel = await read_body(request), self._channels.named_in(request)
        if channel.recipient and not channel.recipient.takes_dms:
            raise ApiError(403, 50007, "Cannot send messages to this user")
        needed = channel.sending_permission | Permissions(attach_files=has_files(request))
        rules.require_permissions(channel, needed)
        return reply(_with_nonce(self._sent_before(body) or self._post(channel, body)))

    def _post(self, channel: Channel, body: Json) -> Message:
        message = Message(channel)
        self.write(message, body)
        if "nonce" in body:
            self._nonces.setdefault(body["nonce"], (message.written, message))
        if isinstance(channel, Thread):
            self._guilds.add_to_thread(channel, BOT)
        return message

    async def _history(self, request: web.Request) -> web.Response:
        channel, query = self._channels.named_in(request), request.query
        limit = int(query.get("limit", 50))
        if not 1 <= limit <= HISTORY_LIMIT:
            raise ApiError(400, 50035, "Invalid Form Body: limit")
        if not channel.bot_permissions.read_message_history:
            return reply([])
        ids = sorted(each.id for each in channel.messages.values() if not each.viewer)
        if "before" in query:  # Discord heeds only one of `before` and `after`.
            page = [each for each in ids if each < int(query["before"])][-limit:]
        elif "after" in query:
            page = [each for each in ids if each > int(query["after"])][:limit]
        else:
            page = ids[-limit:]
        return reply([channel.messages[each].json() for each in reversed(page)])

    async def _fetch(self, request: web.Request) -> web.Response:
        return reply(self._to_read(request).json())

    async def _edit(self, request: web.Request) -> web.Response:
        body, message = await read_body(request), self._to_change(request)
        self.write(message, body)
        return reply(message.json())

    async def _delete(self, request: web.Request) -> web.Response:
        self.remove(self._to_change(request))
        return web.Response(status=204)

    async def _react(self, request: web.Request) -> web.Response:
        message = self._to_change(request)
        rules.require_permissions(message.channel, _REACTING)
        self.react(message, BOT, request.match_info["emoji"])
        return web.Response(status=204)

    async def _reactors(self, request: web.Request) -> web.Response:
        users = self._to_read(request).reactions.get(request.match_info["emoji"], [])
        after = int(request.query.get("after", 0))
        return reply([user.json() for user in users if user.id > after])


def _number_pictures(components: Iterable[Json], file_id: int) -> None:
    for each in components:
        for item in each.get("items", ()):
            item["media"]["attachment_id"] = str(file_id)
        _number_pictures(each.get("components", ()), file_id)


def _with_nonce(message: Message) -> Json:
    """A message as it is shown when it is sent, which is the only time that it has its nonce."""
    return message.json() | ({"nonce": message.body["nonce"]} if "nonce" in message.body else {})
