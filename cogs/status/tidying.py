"""Deleting what the Discord self-test has posted, even if the bot is stopped during the test."""

from contextlib import suppress

import discord

from bot.discord_errors import ChannelGoneError, RepostError, classifying_errors, logging_failures
from bot.store.errors import StoreError
from bot.timers import Timer
from cogs.services import Services

JOB = "tidy_after_test"
LATE_SECONDS = 300
"""How long after the self-test posts a message or thread it is deleted, if it is still there."""


class Tidying:
    """Tracks the self-test's messages and threads, and deletes them.

    Each is tracked by a stored timer, whose subject is `CHANNEL_ID/MESSAGE_ID` or a thread's id.
    """

    def __init__(self, services: Services) -> None:
        self._client, self._timers = services.client, services.timers
        self._now = services.tables.now
        self._timers.handlers[JOB] = self._remove_late

    async def note(self, *ids: int) -> Timer:
        """Schedule a deletion.

        `ids` is (channel id, message id) for a message, or a thread's id.
        """
        timer = Timer(JOB, "/".join(map(str, ids)))
        with suppress(StoreError):  # The test still removes it, unless the bot is stopped first.
            await self._timers.store(timer, self._now() + LATE_SECONDS)
        return timer

    async def remove(self, timer: Timer) -> bool:
        """Delete the timer's message or thread now.

        Return False if a thread could only be closed.
        """
        is_gone = await self._remove(timer.subject)
        with suppress(StoreError):
            await self._timers.delete(timer)
        return is_gone

    async def _remove_late(self, subject: str) -> None:
        with logging_failures("Something that a test of Discord posted could not be removed"):
            await self._remove(subject)

    async def _remove(self, subject: str) -> bool:
        channel_id, *message_ids = map(int, subject.split("/"))
        with suppress(RepostError, ChannelGoneError), classifying_errors():
            if message_ids:
                channel = self._client.get_partial_messageable(channel_id)
                await channel.get_partial_message(message_ids[0]).delete()
            elif isinstance(thread := await self._client.fetch_channel(channel_id), discord.Thread):
                return await _remove_thread(thread)
        return True


async def _remove_thread(thread: discord.Thread) -> bool:
    """Delete a thread and return True, or if the bot may not, close it and return False.

    Deleting needs Manage Threads, even for a thread that the bot created.
    """
    me, parent = thread.guild.me, thread.parent
    may = parent.permissions_for(me) if parent else discord.Permissions()
    if isinstance(parent, discord.TextChannel) and may.read_message_history:
        async for message in parent.history(limit=10, after=discord.Object(thread.id - 1)):
            is_notice = message.type is discord.MessageType.thread_created
            if is_notice and (message.author.id, message.content) == (me.id, thread.name):
                await message.delete()  # Discord has announced the thread in the bot's name.
    if may.manage_threads:
        await thread.delete()
        return True
    if not thread.archived:
        await thread.edit(archived=True)
    return False
