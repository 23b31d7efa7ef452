"""Users, channels and messages, and how Discord writes each in JSON."""

import itertools
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import discord
from aiohttp import web

Json = dict[str, Any]

EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_serials = itertools.count()


def snowflake() -> int:
    return discord.utils.time_snowflake(discord.utils.utcnow()) + next(_serials) % 2**22


def reply(body: object, status: int = 200) -> web.Response:
    # discord.py takes a body for JSON only if its type has no charset, and a 429 only with `Via`.
    headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        self.response = reply({"code": code, "message": message}, status)


@dataclass(frozen=True)
class User:
    name: str
    takes_dms: bool = True
    id: int = field(default_factory=snowflake)

    def json(self) -> Json:
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}


BOT = User("Rackbot", id=42)


@dataclass(eq=False)
class Channel:
    guild_id: int | None = None
    recipient: User | None = None
    id: int = field(default_factory=snowflake)
    messages: dict[int, "Message"] = field(default_factory=dict)
    watcher: Callable[["Message"], None] | None = None
    """Told of each message as it is posted or edited."""

    @property
    def place(self) -> Json:
        """The fields by which an event says where it happened."""
        guild = {"guild_id": str(self.guild_id)} if self.guild_id else {}
        return {"channel_id": str(self.id), **guild}

    def json(self) -> Json:
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.json()]}
        return {"id": str(self.id), "type": 0, "name": "games", "position": 0, **self.place}


@dataclass(eq=False)
class Message:
    channel: Channel
    viewer: User | None = None
    """The only one who sees it, if it is ephemeral."""
    is_follow_up: bool = False
    id: int = field(default_factory=snowflake)
    body: Json = field(default_factory=dict)
    reactions: dict[str, list[User]] = field(default_factory=dict)
    written: float = 0
    as_of: float = 0
    """The bot chose what it shows no earlier than this."""

    @property
    def text(self) -> str:
        parts = (self.body, *_components(self.body))
        return "\n".join(part["content"] for part in parts if part.get("content"))

    @property
    def buttons(self) -> list[Json]:
        return [part for part in _components(self.body) if part["type"] == 2]

    def json(self) -> Json:
        reactions = [
            {
                "emoji": {"id": None, "name": emoji},
                "me": BOT in users,
                "count": len(users),
                "count_details": {"normal": len(users), "burst": 0},
            }
            for emoji, users in self.reactions.items()
        ]
        return {
            **self.channel.place,
            "id": str(self.id),
            "type": 0,
            "author": BOT.json(),
            "content": self.body.get("content") or "",
            "components": self.body.get("components", []),
            "flags": self.body.get("flags", 0) | (EPHEMERAL if self.viewer else 0),
            "reactions": reactions,
        }


def _components(parent: Json) -> Iterator[Json]:
    for component in parent.get("components", ()):
        yield component
        yield from _components(component)


async def read_body(request: web.Request) -> Json:
    """The JSON of a request, which is one of its parts if files come with it."""
    text = await request.read()
    if request.content_type != "application/json":
        # aiohttp's own parser would spool each picture to a file, and bind before the bot does.
        part = text.partition(b'name="payload_json"')[2].partition(b"\r\n\r\n")[2]
        text = part.partition(b"\r\n--")[0]
    body: Json = json.loads(text)
    return body
