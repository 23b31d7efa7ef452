"""What phones make of the bot's messages: which of them ring, and where a countdown stops."""

import re
from datetime import datetime
from typing import NamedTuple

import discord


class Ring(NamedTuple):
    user_id: int
    message_id: int
    in_dm: bool
    content: str
    """The plain text as first sent, which is all that a notification shows."""
    at: float


class Phones:
    """Hears each new DM and each new ping that is not silent. An edit rings nothing."""

    def __init__(self, backend, monkeypatch):
        self.rings = []
        self._backend = backend
        commit = backend.commit_message

        def commit_and_ring(message, **options):
            self._ring(message)
            return commit(message, **options)

        monkeypatch.setattr(backend, "commit_message", commit_and_ring)

    def of(self, friend):
        return [ring for ring in self.rings if ring.user_id == friend.id]

    def countdown(self, screen):
        """The seconds that a countdown shows. It stands still from when its message was written."""
        written = datetime.fromisoformat(screen.stored.edited_timestamp or screen.stored.timestamp)
        return int(re.search(r"<t:(\d+):R>", screen.text)[1]) - written.timestamp()

    def _ring(self, message):
        backend = self._backend
        silent = message.flags & discord.MessageFlags.suppress_notifications.flag
        if silent or message.is_ephemeral or message.author_id != backend.bot_user.id:
            return
        channel, now = backend.get_channel(message.channel_id), backend.clock.now().timestamp()
        in_dm = channel.guild_id is None
        if in_dm and message.interaction_metadata and not message.content:
            return  # A view that answers a tap comes to a DM that its reader has open.
        for user_id in channel.recipient_ids if in_dm else message.ping_user_ids:
            self.rings.append(Ring(user_id, message.id, in_dm, message.content, now))
