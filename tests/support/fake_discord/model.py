"""Users, servers, channels and messages, and how Discord writes each in JSON."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import discord
from discord import ChannelType, Permissions

from tests.support.fake_discord import permissions

Json = dict[str, Any]

EPHEMERAL = discord.MessageFlags(ephemeral=True).value
COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value
_serials = itertools.count()


def snowflake() -> int:
    return discord.utils.time_snowflake(discord.utils.utcnow()) + next(_serials) % 2**22


@dataclass(frozen=True)
class User:
    name: str
    takes_dms: bool = True
    id: int = field(default_factory=snowflake)

    def json(self) -> Json:
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    def member_json(self) -> Json:
        """The user as a member of any server."""
        return {"user": self.json(), "roles": [_MEMBER_ROLE_ID], "flags": 0}


BOT = User("Rackbot", id=42)
_OWNER_ID = "43"
_BOT_ROLE_ID = "44"
_MEMBER_ROLE_ID = "45"
_LONG_AGO = "2020-01-01T00:00:00+00:00"


@dataclass(frozen=True)
class Upload:
    """A file that a user attaches to a command."""

    name: str
    content: bytes
    id: int = field(default_factory=snowflake)


@dataclass(eq=False)
class Guild:
    id: int
    available: bool = True
    channels: list["Channel"] = field(default_factory=list)
    threads: list["Thread"] = field(default_factory=list)
    events: list[Json] = field(default_factory=list)

    def listed_threads(self) -> list["Thread"]:
        """The threads that the bot is told of: those that it can see, unless they are archived."""
        return [thread for thread in self.threads if thread.bot_can_see and not thread.archived]

    def json(self) -> Json:
        roles = (
            (str(self.id), "@everyone", permissions.EVERYONE),
            (_MEMBER_ROLE_ID, "Member", permissions.MEMBER),
            (_BOT_ROLE_ID, BOT.name, permissions.INVITED),
        )
        return {
            "id": str(self.id),
            "name": "Club",
            "unavailable": False,
            "owner_id": _OWNER_ID,
            "roles": [
                {"id": role_id, "name": name, "permissions": str(rights.value), "position": place}
                for place, (role_id, name, rights) in enumerate(roles)
            ],
            "members": [
                {"user": BOT.json(), "roles": [_BOT_ROLE_ID], "flags": 0, "joined_at": _LONG_AGO}
            ],
            "channels": [channel.json() for channel in self.channels],
            "threads": [thread.json() for thread in self.listed_threads()],
            "guild_scheduled_events": self.events,
        }


@dataclass(eq=False)
class Channel:
    """A server's text channel, or a DM."""

    guild: Guild | None = None
    recipient: User | None = None
    id: int = field(default_factory=snowflake)
    denied: Permissions = field(default_factory=Permissions.none)
    """What the channel's overwrite for the bot takes away."""
    messages: dict[int, "Message"] = field(default_factory=dict)
    watcher: Callable[["Message"], None] | None = None
    """Told of each message as it is posted or edited."""

    @property
    def guild_id(self) -> int | None:
        return self.guild.id if self.guild else None

    @property
    def is_available(self) -> bool:
        return self.guild is None or self.guild.available

    @property
    def is_archived(self) -> bool:
        return isinstance(self, Thread) and self.archived

    @property
    def bot_permissions(self) -> Permissions:
        return permissions.granted(self.denied, in_thread=False)

    @property
    def sending_permission(self) -> Permissions:
        return permissions.sending(in_thread=isinstance(self, Thread))

    @property
    def bot_can_see(self) -> bool:
        return self.bot_permissions.view_channel

    @property
    def place(self) -> Json:
        """The fields by which an event says where it happened."""
        guild = {"guild_id": str(self.guild.id)} if self.guild else {}
        return {"channel_id": str(self.id), **guild}

    def json(self) -> Json:
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.json()]}
        overwrite = {"id": str(BOT.id), "type": 1, "allow": "0", "deny": str(self.denied.value)}
        return {
            "id": str(self.id),
            "guild_id": str(self.guild_id),
            "type": ChannelType.text.value,
            "name": "games",
            "position": 0,
            "permission_overwrites": [overwrite] if self.denied.value else [],
        }


@dataclass(eq=False, kw_only=True)
class Thread(Channel):
    """A thread, which has the permissions of its parent."""

    parent: Channel
    private: bool = False
    archived: bool = False
    members: set[int] = field(default_factory=set)
    """The ids of the users who are in it."""

    @property
    def bot_permissions(self) -> Permissions:
        return permissions.granted(self.parent.denied, in_thread=True)

    @property
    def bot_can_see(self) -> bool:
        return self.parent.bot_can_see and (not self.private or BOT.id in self.members)

    def member_json(self, user_id: int) -> Json:
        return {
            "id": str(self.id),
            "user_id": str(user_id),
            "join_timestamp": _LONG_AGO,
            "flags": 0,
        }

    def json(self) -> Json:
        kind = ChannelType.private_thread if self.private else ChannelType.public_thread
        return {
            "id": str(self.id),
            "guild_id": str(self.guild_id),
            "parent_id": str(self.parent.id),
            "owner_id": _OWNER_ID,
            "type": kind.value,
            "name": "a game",
            "message_count": len(self.messages),
            "member_count": len(self.members),
            "thread_metadata": {
                "archived": self.archived,
                "locked": False,
                "auto_archive_duration": 60,
                "archive_timestamp": _LONG_AGO,
            },
            **({"member": self.member_json(BOT.id)} if BOT.id in self.members else {}),
        }


@dataclass(eq=False)
class Message:
    channel: Channel
    viewer: User | None = None
    """The only one who sees it, if it is ephemeral."""
    is_follow_up: bool = False
    interaction_metadata: Json | None = None
    """The interaction that it answers or follows up, if any."""
    id: int = field(default_factory=snowflake)
    body: Json = field(default_factory=dict)
    reactions: dict[str, list[User]] = field(default_factory=dict)
    written: float = 0
    as_of: float = 0
    """The bot chose what it shows no earlier than this."""

    @property
    def content(self) -> str:
        """The text of a plain message. One that is laid out in components has none."""
        return self.body.get("content") or ""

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
        message = {
            **self.channel.place,
            "id": str(self.id),
            "type": 0,
            "author": BOT.json(),
            "content": self.content,
            "components": self.body.get("components", []),
            "flags": self.body.get("flags", 0) | (EPHEMERAL if self.viewer else 0),
            "reactions": reactions,
        }
        if self.interaction_metadata:
            message["interaction_metadata"] = self.interaction_metadata
            message["webhook_id"] = message["application_id"] = str(BOT.id)
        return message


def _components(parent: Json) -> Iterator[Json]:
    for component in parent.get("components", ()):
        yield component
        yield from _components(component)
