"""Discord's REST API where it is stricter than simcord's, with a hook for failures."""

from dataclasses import dataclass
from fnmatch import fnmatch

import discord
from simcord.backend import serializers
from simcord.backend.errors import BackendError, missing_access
from simcord.backend.models import Channel
from simcord.components import walk_components
from simcord.enums import CallbackType, ChannelType
from simcord.http import router

NONCE_SECONDS = 180


@dataclass
class Request:
    """One request by the bot, and how it went."""

    method: str
    path: str
    body: dict
    """The message that it sends or edits, if any."""
    files: list
    channel: Channel | None
    ephemeral: bool
    at: float
    error: BackendError | None = None

    def matches(self, pattern):
        """Whether it fits a pattern such as `POST /channels/*/messages`."""
        return fnmatch(f"{self.method} {self.path}", pattern)

    @property
    def is_public(self):
        """Whether it is about what everyone in a server's channel sees."""
        return bool(self.channel and self.channel.guild_id and not self.ephemeral)

    @property
    def parts(self):
        return list(walk_components(self.body.get("components") or []))

    @property
    def text(self):
        return "\n".join(filter(None, (part.get("content") for part in [self.body, *self.parts])))


class Api:
    """Stands between the bot and simcord's routes.

    Each of `refusals` and `losses` is a function from a request to an error or None. A refused
    request has no effect. A lost one takes effect, and the bot gets the error all the same.
    """

    def __init__(self, backend, monkeypatch):
        self.requests, self.refusals, self.losses = [], [], []
        self.nonce = None
        """The nonce of the message that is being made, which its gateway event repeats."""
        self._backend, self._dispatch, self._nonces = backend, router.dispatch, {}
        monkeypatch.setattr(router, "dispatch", self._handle)

    def _handle(self, backend, method, path, **options):
        request = self._read(method, path, options.get("json"), options.get("files") or [])
        self.requests.append(request)
        try:
            _raise_first([*self.refusals, self._channel_rules], request)
            reply = self._carry_out(
                request, lambda: self._dispatch(backend, method, path, **options)
            )
            _raise_first(self.losses, request)
        except BackendError as error:
            request.error = error
            raise
        return reply

    def _read(self, method, path, json, files):
        backend, body = self._backend, json if isinstance(json, dict) else {}
        channel_id = message_id = None
        match path.strip("/").split("/"):
            case ["channels", number, *_]:
                channel_id = int(number)
            case ["interactions", _, token, _]:
                interaction = backend.interactions[backend.interaction_tokens[token]]
                channel_id = interaction.channel_id
                if body["type"] == CallbackType.UPDATE_MESSAGE:
                    message_id = interaction.source_message_id
                body = body.get("data") or {}
            case ["webhooks", _, token, *rest]:
                interaction = backend.interactions[backend.interaction_tokens[token]]
                channel_id = interaction.channel_id
                if rest:
                    message_id = interaction.message_id if rest[1] == "@original" else int(rest[1])
        message = backend.messages.get(channel_id, {}).get(message_id)
        flags = message.flags if message else body.get("flags") or 0
        ephemeral = bool(flags & discord.MessageFlags.ephemeral.flag)
        channel, now = backend.channels.get(channel_id), backend.clock.now().timestamp()
        return Request(method, path, body, files, channel, ephemeral, now)

    def _channel_rules(self, request):
        """What a voice channel, a locked thread and an archived one refuse."""
        backend, channel = self._backend, request.channel
        if not request.is_public:
            return None
        by_token = not request.matches("* /channels/*")
        may = backend.compute_permissions(channel.guild_id, backend.bot_user.id, channel.id)
        if channel.type == ChannelType.VOICE and not (by_token or discord.Permissions(may).connect):
            return missing_access()
        if not channel.is_thread or request.method == "GET":
            return None
        if channel.thread_metadata.archived and request.method != "POST":
            return BackendError(400, 50083, "Thread is archived")
        if channel.thread_metadata.locked and not by_token:
            return BackendError(403, 160005, "Thread is locked")
        return None

    def _carry_out(self, request, dispatch):
        if self._closes_own_thread(request):
            backend, thread = self._backend, request.channel
            backend.edit_channel(thread.id, {}, thread_metadata=request.body)
            return serializers.thread_payload(backend, thread)
        if not request.matches("POST /channels/*/messages"):
            return dispatch()
        nonce = request.body.get("nonce")
        sent_at, earlier = self._nonces.get(nonce, (0, None))
        if nonce and request.body.get("enforce_nonce") and request.at < sent_at + NONCE_SECONDS:
            return earlier
        self.nonce = nonce
        try:
            reply = dispatch() | {"nonce": nonce}
        finally:
            self.nonce = None
        self._nonces[nonce] = request.at, reply
        thread = request.channel
        if thread.is_thread and thread.thread_metadata.archived:
            self._backend.edit_channel(thread.id, {}, thread_metadata={"archived": False})
        return reply

    def _closes_own_thread(self, request):
        """Discord lets whoever made a thread close it, where simcord asks for a permission."""
        is_own = request.channel and request.channel.owner_id == self._backend.bot_user.id
        is_edit = is_own and request.matches(f"PATCH /channels/{request.channel.id}")
        return is_edit and request.body == {"archived": True}


def _raise_first(rules, request):
    for rule in rules:
        if error := rule(request):
            raise error
