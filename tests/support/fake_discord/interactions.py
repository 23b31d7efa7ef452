"""Commands and clicks, the bot's answers to them, and what their tokens can do."""

import asyncio
import secrets
import time
from collections import OrderedDict
from dataclasses import dataclass, field

import discord
from aiohttp import web
from discord import InteractionResponseType as Answer

from tests.support.fake_discord.channels import Channels
from tests.support.fake_discord.model import (
    BOT,
    EPHEMERAL,
    ApiError,
    Channel,
    Json,
    Message,
    User,
    read_body,
    reply,
    snowflake,
)

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
_PERMISSIONS = str(discord.Permissions.all().value)
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


@dataclass(eq=False)
class Interaction:
    user: User
    channel: Channel
    message: Message | None = None
    """The one that was clicked, or the one that was sent in answer."""
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=secrets.token_hex)
    created: float = field(default_factory=time.monotonic)
    answer: asyncio.Future[Answer] = field(default_factory=asyncio.Future)
    answered: float = 0


class Interactions:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels
        self._by_token: OrderedDict[str, Interaction] = OrderedDict()

    def routes(self) -> list[web.RouteDef]:
        message = "/webhooks/{application}/{token}/messages/{message}"
        return [
            web.post("/interactions/{id}/{token}/callback", self._callback),
            web.post("/webhooks/{application}/{token}", self._follow_up),
            web.get(message, self._fetch),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
        ]

    def command(self, user: User, channel: Channel, name: str, options: Json) -> Interaction:
        """Use a subcommand, whose `name` is such as "racko start"."""
        group, subcommand = name.split()
        values = [
            {"name": option, "type": _OPTION_TYPES[type(value)], "value": value}
            for option, value in options.items()
        ]
        chosen = {"name": subcommand, "type": 1, "options": values}
        data = {"id": "1", "name": group, "type": 1, "options": [chosen]}
        return self._begin(Interaction(user, channel), {"type": 2, "data": data})

    def click(self, user: User, message: Message, custom_id: str) -> Interaction:
        data = {"component_type": 2, "custom_id": custom_id}
        event = {"type": 3, "data": data, "message": message.json()}
        return self._begin(Interaction(user, message.channel, message), event)

    def _begin(self, interaction: Interaction, event: Json) -> Interaction:
        self._by_token[interaction.token] = interaction
        while next(iter(self._by_token.values())).created + TOKEN_SECONDS < interaction.created:
            self._by_token.popitem(last=False)
        user = interaction.user.json()
        member = {"user": user, "roles": [], "flags": 0, "permissions": _PERMISSIONS}
        event |= {"member": member} if interaction.channel.guild_id else {"user": user}
        event |= interaction.channel.place | {
            "id": str(interaction.id),
            "application_id": str(BOT.id),
            "token": interaction.token,
            "version": 1,
            "channel": interaction.channel.json(),
            "app_permissions": _PERMISSIONS,
            "attachment_size_limit": 10 * 2**20,
        }
        self._channels.gateway.dispatch("INTERACTION_CREATE", event)
        return interaction

    async def _callback(self, request: web.Request) -> web.Response:
        body, interaction = await read_body(request), self._by_token[request.match_info["token"]]
        if interaction.answer.done():
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() > interaction.created + ANSWER_SECONDS:
            raise ApiError(404, 10062, "Unknown interaction")
        answer = Answer(body["type"])
        receipt = {"id": str(interaction.id)}
        resource: Json = {"type": answer.value}
        if answer is Answer.channel_message:
            interaction.message = _new_message(interaction, body["data"])
        if answer in {Answer.channel_message, Answer.message_update}:
            message = interaction.message
            if message is None or (message.written and message.id not in message.channel.messages):
                raise ApiError(404, 10008, "Unknown Message")
            self._channels.write(message, body["data"], as_of=interaction.created)
            receipt["response_message_id"] = str(message.id)
            resource["message"] = message.json()
        interaction.answered = time.monotonic()
        interaction.answer.set_result(answer)
        return reply({"interaction": receipt, "resource": resource})

    def _answered(self, request: web.Request) -> Interaction:
        interaction = self._by_token.get(request.match_info["token"])
        if interaction is None or time.monotonic() > interaction.created + TOKEN_SECONDS:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        if not interaction.answer.done():
            raise ApiError(404, 10015, "Unknown Webhook")
        return interaction

    def _message(self, request: web.Request) -> Message:
        interaction, name = self._answered(request), request.match_info["message"]
        original = interaction.message.id if interaction.message else 0
        if found := interaction.channel.messages.get(int(name) if name.isdigit() else original):
            return found
        raise ApiError(404, 10008, "Unknown Message")

    async def _follow_up(self, request: web.Request) -> web.Response:
        body = await read_body(request)
        message = _new_message(self._answered(request), body)
        message.is_follow_up = True
        self._channels.write(message, body)
        return reply(message.json())

    async def _fetch(self, request: web.Request) -> web.Response:
        return reply(self._message(request).json())

    async def _edit(self, request: web.Request) -> web.Response:
        body, message = await read_body(request), self._message(request)
        self._channels.write(message, body)
        return reply(message.json())

    async def _delete(self, request: web.Request) -> web.Response:
        self._channels.remove(self._message(request))
        return web.Response(status=204)


def _new_message(interaction: Interaction, body: Json) -> Message:
    ephemeral = body.get("flags", 0) & EPHEMERAL
    return Message(interaction.channel, viewer=interaction.user if ephemeral else None)
