"""Commands and clicks, the bot's answers to them, and what their tokens can do."""

import asyncio
import secrets
import time
from collections import OrderedDict
from dataclasses import dataclass, field

import discord
from aiohttp import web
from discord import InteractionResponseType as Answer
from discord import InteractionType

from tests.support.fake_discord import rules
from tests.support.fake_discord.api import ApiError, read_body, reply
from tests.support.fake_discord.guilds import Guilds
from tests.support.fake_discord.messages import Messages
from tests.support.fake_discord.model import (
    BOT,
    EPHEMERAL,
    Channel,
    Json,
    Message,
    Upload,
    User,
    snowflake,
)

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
_USER_PERMISSIONS = str(discord.Permissions.all().value)
_OPTION_TYPES = {str: 3, int: 4, bool: 5, Upload: 11}


@dataclass(eq=False)
class Interaction:
    user: User
    channel: Channel
    kind: InteractionType
    message: Message | None = None
    """The one that was clicked, or the one that was sent in answer."""
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=secrets.token_hex)
    created: float = field(default_factory=time.monotonic)
    answer: asyncio.Future[Answer] = field(default_factory=asyncio.Future)
    answered: float = 0
    form: Json | None = None
    """The form that it was answered with."""

    def new_message(self, body: Json) -> Message:
        """An answer or a follow-up, which has yet to be written."""
        metadata = {
            "id": str(self.id),
            "type": self.kind.value,
            "user": self.user.json(),
            "authorizing_integration_owners": {"0": str(self.channel.guild_id or 0)},
        }
        viewer = self.user if body.get("flags", 0) & EPHEMERAL else None
        return Message(self.channel, viewer, interaction_metadata=metadata)


class Interactions:
    def __init__(self, guilds: Guilds, messages: Messages) -> None:
        self._guilds = guilds
        self._messages = messages
        self._by_token: OrderedDict[str, Interaction] = OrderedDict()
        self._uploads: dict[int, Upload] = {}
        self.url = ""
        """Where these routes are served."""

    def routes(self) -> list[web.RouteDef]:
        message = "/webhooks/{application}/{token}/messages/{message}"
        return [
            web.post("/interactions/{id}/{token}/callback", self._callback),
            web.post("/webhooks/{application}/{token}", self._follow_up),
            web.get(message, self._fetch),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
            web.get("/uploads/{upload}", self._download),
        ]

    def command(self, user: User, channel: Channel, name: str, options: Json) -> Interaction:
        """Use a subcommand, whose `name` is such as "racko start"."""
        group, subcommand = name.split()
        values, files = [], {}
        for option, value in options.items():
            values.append({"name": option, "type": _OPTION_TYPES[type(value)], "value": value})
            if isinstance(value, Upload):
                values[-1]["value"], files[str(value.id)] = str(value.id), self._attach(value)
        chosen = {"name": subcommand, "type": 1, "options": values}
        resolved = {"attachments": files}
        data = {"id": "1", "name": group, "type": 1, "options": [chosen], "resolved": resolved}
        return self._begin(
            Interaction(user, channel, InteractionType.application_command), {"data": data}
        )

    def click(self, user: User, message: Message, custom_id: str) -> Interaction:
        data = {"component_type": 2, "custom_id": custom_id}
        interaction = Interaction(user, message.channel, InteractionType.component, message)
        return self._begin(interaction, {"data": data, "message": message.json()})

    def submit(self, opening: Interaction, typed: str) -> Interaction:
        """Fill in the first field of the form that a click was answered with, and send it."""
        form, message = opening.form, opening.message
        assert form is not None
        assert message is not None
        first = form["components"][0]["component"]
        value = {"values": [typed]} if "options" in first else {"value": typed}
        box = {"type": first["type"], "custom_id": first["custom_id"], **value}
        data = {"custom_id": form["custom_id"], "components": [{"type": 18, "component": box}]}
        sent = Interaction(opening.user, opening.channel, InteractionType.modal_submit, message)
        return self._begin(sent, {"data": data, "message": message.json()})

    def _attach(self, upload: Upload) -> Json:
        self._uploads[upload.id], url = upload, f"{self.url}/uploads/{upload.id}"
        fields = {"id": str(upload.id), "filename": upload.name, "size": len(upload.content)}
        return fields | {"url": url, "proxy_url": url}

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._uploads[int(request.match_info["upload"])].content)

    def _begin(self, interaction: Interaction, event: Json) -> Interaction:
        self._by_token[interaction.token] = interaction
        while next(iter(self._by_token.values())).created + TOKEN_SECONDS < interaction.created:
            self._by_token.popitem(last=False)
        if not interaction.channel.is_available:
            return interaction
        self._guilds.reopen(interaction.channel)
        user = interaction.user.json()
        member = interaction.user.member_json() | {"permissions": _USER_PERMISSIONS}
        event |= {"member": member} if interaction.channel.guild_id else {"user": user}
        event |= interaction.channel.place | {
            "id": str(interaction.id),
            "type": interaction.kind.value,
            "application_id": str(BOT.id),
            "token": interaction.token,
            "version": 1,
            "channel": interaction.channel.json(),
            "app_permissions": str(interaction.channel.bot_permissions.value),
            "attachment_size_limit": 10 * 2**20,
        }
        self._guilds.gateway.dispatch("INTERACTION_CREATE", event)
        return interaction

    async def _callback(self, request: web.Request) -> web.Response:
        body, interaction = await read_body(request), self._by_token[request.match_info["token"]]
        rules.require_available(interaction.channel)
        if interaction.answer.done():
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() > interaction.created + ANSWER_SECONDS:
            raise ApiError(404, 10062, "Unknown interaction")
        answer = Answer(body["type"])
        receipt = {"id": str(interaction.id)}
        resource: Json = {"type": answer.value}
        if answer in {Answer.channel_message, Answer.message_update}:
            is_new = answer is Answer.channel_message
            message = interaction.new_message(body["data"]) if is_new else interaction.message
            if message is None or (message.written and message.id not in message.channel.messages):
                raise ApiError(404, 10008, "Unknown Message")
            self._messages.write(message, body["data"], as_of=interaction.created)
            interaction.message = message
            receipt["response_message_id"] = str(message.id)
            resource["message"] = message.json()
        elif answer is Answer.deferred_channel_message:
            interaction.message = interaction.new_message(body.get("data", {}))
        elif answer is Answer.modal:
            interaction.form = body["data"]
        interaction.answered = time.monotonic()
        interaction.answer.set_result(answer)
        if "with_response" not in request.query:
            return web.Response(status=204)
        return reply({"interaction": receipt, "resource": resource})

    def _answered(self, request: web.Request) -> Interaction:
        interaction = self._by_token.get(request.match_info["token"])
        if interaction is None or time.monotonic() > interaction.created + TOKEN_SECONDS:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        if not interaction.answer.done():
            raise ApiError(404, 10015, "Unknown Webhook")
        rules.require_available(interaction.channel)
        return interaction

    def _message(self, request: web.Request) -> Message:
        interaction, name = self._answered(request), request.match_info["message"]
        original = interaction.message.id if interaction.message else 0
        if found := interaction.channel.messages.get(int(name) if name.isdigit() else original):
            return found
        if interaction.message and not (name.isdigit() or interaction.message.written):
            return interaction.message  # The answer was deferred, and this is its first content.
        raise ApiError(404, 10008, "Unknown Message")

    def _to_change(self, request: web.Request) -> Message:
        message = self._message(request)
        if not message.viewer:
            rules.require_unarchived(message.channel)
        return message

    async def _follow_up(self, request: web.Request) -> web.Response:
        body = await read_body(request)
        message = self._answered(request).new_message(body)
        message.is_follow_up = True
        self._messages.write(message, body)
        return reply(message.json())

    async def _fetch(self, request: web.Request) -> web.Response:
        return reply(self._message(request).json())

    async def _edit(self, request: web.Request) -> web.Response:
        body, message = await read_body(request), self._to_change(request)
        self._messages.write(message, body)
        return reply(message.json())

    async def _delete(self, request: web.Request) -> web.Response:
        self._messages.remove(self._to_change(request))
        return web.Response(status=204)
