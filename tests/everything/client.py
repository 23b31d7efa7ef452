"""The members' Discord app: what it shows them, and how it sends what they do.

Sending never waits for the bot, so that one action can overlap another.
"""

import re
from dataclasses import dataclass
from functools import cache

from discord import Permissions
from simcord import ChannelHandle, _modal, interactions
from simcord.backend.models import Interaction, Message
from simcord.backend.serializers import message_payload
from simcord.components import walk_components
from simcord.enums import ComponentType, InteractionType

TEXT_KEYS = ("label", "content", "description", "placeholder", "title")


@dataclass(eq=False)
class Version:
    """One of the bot's messages, as it was after one post or edit."""

    message: Message
    viewers: list
    """The members who can see it."""
    is_public: bool
    """Whether it is in the server, and is not ephemeral."""
    command: str | None
    """The command that led to it, directly or by way of buttons and forms."""
    lines: list[str]
    """All of its text, labels and alt texts included. A menu's option is one line."""
    controls: list[dict]
    """Its buttons and menus that are enabled."""
    ids: str
    """The custom ids of all its buttons and menus."""

    @property
    def reactions(self):
        """The reactions that the message has now, in the form of controls."""
        return [
            {"custom_id": f"reaction:{self.message.id}", "label": each.emoji, "type": None}
            for each in self.message.reactions
        ]

    @property
    def text(self):
        return "\n".join(self.lines)


@dataclass(eq=False)
class Sent:
    """A command, a tap or a form that a member has sent."""

    member: object
    interaction: Interaction
    """Simcord's record of it, which notes how the bot has answered."""
    name: str
    """A command's name after a slash, or else the custom id."""
    values: dict
    """A command's options, a form's fields, or a menu's picks under its custom id."""
    time: float

    @property
    def kind(self):
        return self.name if self.name.startswith("/") else kind_of(self.name)

    def is_answered_by(self, version):
        """Whether this is its reply, or a version of the message that it was sent from."""
        metadata = version.message.interaction_metadata
        is_reply = metadata and int(metadata["id"]) == self.interaction.id
        return is_reply or version.message.id == self.interaction.source_message_id


@cache
def kind_of(custom_id):
    """What is left of a custom id without its numbers and hashes, such as `table:move:draw`."""
    parts = custom_id.partition("#")[0].split(":")
    return ":".join(part for part in parts if re.fullmatch("(?![a-f]{6,}$)[a-z_-]+", part))


def _lines(message, parts):
    items = (item for part in parts for item in (part, *part.get("options", part.get("items", ()))))
    texts = (" ".join(item[key] for key in TEXT_KEYS if item.get(key)) for item in items)
    return "\n".join(filter(None, [message.content, *texts])).splitlines()


class Client:
    def __init__(self, world, members, monkeypatch, on_write):
        """`on_write` is given each version of a message at the moment when it is written."""
        self.world, self.members, self._backend = world, members, world.env.backend
        self.versions = []
        """Every version of every message, oldest first."""
        self.sent = []
        """The commands, taps and forms that have not been checked against the rules yet."""
        self._latest, self._commands, self._on_write = {}, {}, on_write
        for name in ("commit_message", "edit_message"):
            monkeypatch.setattr(self._backend, name, self._noting(getattr(self._backend, name)))

    # Seeing

    def _noting(self, write):
        def write_and_note(*args, **kwargs):
            message = write(*args, **kwargs)
            if message.author_id == self._backend.bot_user.id:
                self._note(message)
            return message

        return write_and_note

    def _note(self, message):
        channel = self._backend.get_channel(message.channel_id)
        parts = list(walk_components(message.components))
        controls = [part for part in parts if "custom_id" in part]
        version = Version(
            message,
            viewers=[
                member
                for member in self.members
                if message.visible_to(member.id) and self.sees(member, channel.id)
            ],
            is_public=bool(channel.guild_id) and not message.is_ephemeral,
            command=self._command_behind(message),
            lines=_lines(message, parts),
            controls=[control for control in controls if not control.get("disabled")],
            ids=" ".join(control["custom_id"] for control in controls),
        )
        self.versions.append(version)
        self._latest.pop(message.id, None)
        self._latest[message.id] = version
        self._on_write(version)

    def _command_behind(self, message):
        metadata = message and message.interaction_metadata
        return self._commands.get(int(metadata["id"])) if metadata else None

    def sees(self, member, channel_id):
        channel = self._backend.get_channel(channel_id)
        if not channel.guild_id:
            return member.id in channel.recipient_ids
        may = self._backend.compute_permissions(channel.guild_id, member.id, channel_id)
        return Permissions(may).view_channel

    def parent(self, channel_id):
        """The id of a thread's channel. For any other channel, its own."""
        return self._backend.get_channel(channel_id).permission_channel_id()

    def latest(self):
        """The present version of each message that is still there, the last to be written first."""
        return (each for each in reversed(self._latest.values()) if self.exists(each.message))

    def exists(self, message):
        return message.id in self._backend.messages[message.channel_id]

    def on_screen(self):
        """The messages that have something to tap, the last to be written first."""
        return (version for version in self.latest() if version.controls)

    def places(self, member):
        """The channels and threads that a member can see, oldest first, and then their DM."""
        world, channels = self.world, self._backend.channels.values()
        in_server = [
            ChannelHandle(world.env, world.guild, each)
            for each in channels
            if each.guild_id and self.sees(member, each.id)
        ]
        return [*in_server, member.member.user.dm_channel]

    def commands(self, member, channel_id):
        """The name and the registered definition of each command that a member is offered."""
        return {
            " ".join(path): leaf
            for root in self._backend.visible_commands(user_id=member.id, channel_id=channel_id)
            for path, leaf in interactions.command_leaves(root)
        }

    def registered(self):
        """The name of every command that the bot has registered."""
        roots = (root for scope in self._backend.commands.values() for root in scope.values())
        return {" ".join(path) for root in roots for path, _ in interactions.command_leaves(root)}

    # Sending. Each method returns simcord's record of the interaction.

    def _actor(self, member, channel_id):
        in_server = self._backend.get_channel(channel_id).guild_id
        return member.member if in_server else member.member.user

    def _send(self, member, channel_id, type_, data, values, *, message=None, command=None):
        guild_id = self._backend.get_channel(channel_id).guild_id
        record, payload = interactions.base_payload(
            self._backend,
            type=type_,
            channel_id=channel_id,
            guild_id=guild_id,
            user_id=member.id,
            data=data,
        )
        if message:
            payload["message"] = dict(message_payload(self._backend, message))
            record.source_message_id = message.id
        self._commands[record.id] = command or self._command_behind(message)
        if type_ != InteractionType.APPLICATION_COMMAND_AUTOCOMPLETE:
            name, now = data.get("custom_id") or f"/{command}", self.world.env.now().timestamp()
            self.sent.append(Sent(member, record, name, values, now))
        self._backend.emit("INTERACTION_CREATE", payload)
        return record

    def run(self, member, channel_id, name, values, *, typing=None):
        """Run a command, or with the name of an option as `typing`, ask to autocomplete that."""
        first, *rest = name.split()
        root = self._backend.find_command(first, self.world.guild.id)
        leaf, nesting = interactions.walk_to_subcommand(root, rest)
        actor = self._actor(member, channel_id)
        options, resolved = interactions.build_options(
            actor, name, leaf, values, partial=bool(typing), channel_id=channel_id
        )
        options = [each | {"focused": True} if each["name"] == typing else each for each in options]
        data = {key: root[key] for key in ("id", "name", "type")}
        data |= {"options": interactions.nest_options(root, nesting, options), "resolved": resolved}
        type_ = InteractionType.APPLICATION_COMMAND
        if typing:
            type_ = InteractionType.APPLICATION_COMMAND_AUTOCOMPLETE
        return self._send(member, channel_id, type_, data, values, command=name)

    def tap(self, member, message, control, picked):
        """Tap a button, or pick in a menu."""
        channel_id, resolved = message.channel_id, {}
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if "options" in control:
            data["values"] = picked
        elif control["type"] != ComponentType.BUTTON:
            actor = self._actor(member, channel_id)
            for handle in picked:
                interactions.resolve_handle(actor, handle, resolved, channel_id=channel_id)
            data |= {"values": [str(handle.id) for handle in picked], "resolved": resolved}
        type_ = InteractionType.MESSAGE_COMPONENT
        values = {control["custom_id"]: picked}
        return self._send(member, channel_id, type_, data, values, message=message)

    def submit(self, member, opening, values):
        """Send the form that was the answer to the interaction `opening`."""
        channel_id, form, resolved, uploads = opening.channel_id, opening.modal, {}, []
        actor = self._actor(member, channel_id)
        parts = _modal._modal_submit_nodes(
            form["components"], actor, values, resolved, channel_id, uploads
        )
        _modal._commit_modal_uploads(actor, channel_id, uploads, resolved)
        data = {"custom_id": form["custom_id"], "components": parts, "resolved": resolved}
        source = self._latest.get(opening.source_message_id)
        return self._send(
            member,
            channel_id,
            InteractionType.MODAL_SUBMIT,
            data,
            values,
            message=source and source.message,
            command=self._commands[opening.id],
        )

    def react(self, member, message, emoji):
        """Tap a reaction, which adds the member's own or takes it back."""
        if self.exists(message) and (reaction := message.reaction_for(emoji)):
            adds = member.id not in reaction.user_ids
            self._backend.set_reaction(message.channel_id, message.id, emoji, member.id, adds)

    def say(self, member, channel_id, text):
        self._backend.create_message(channel_id, member.id, text)
