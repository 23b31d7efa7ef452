"""Listeners for Discord events that affect a table: chat, deletions and permission changes."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord.ext import commands

from bot.errors import GameOverError
from bot.moderation.writing import has_automod
from bot.store.errors import StoreError
from bot.tables.table import Ending
from cogs.channel_context import is_age_restricted, is_hidden_from_bot
from cogs.services import Services


class ChannelEvents(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._client = services.client
        self._tables = services.tables
        self._messages = services.messages

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if (me := self._client.user) and message.author.id != me.id:
            self._messages.note_chat(message.channel.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._messages.note_deleted(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._messages.note_deleted(event.channel_id, event.message_ids)

    async def _close(self, channel_id: int) -> None:
        if table := self._tables.in_channel(channel_id):
            await self._tables.end(table.id, Ending.CHANNEL_GONE)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in self._tables.of_guild(guild.id):
            await self._close(table.channel_id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_thread_update")
    async def on_channel_change(
        self, before: object, after: discord.abc.GuildChannel | discord.Thread
    ) -> None:
        await self.on_guild_available(after.guild)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Redraw the server's adult games, and pause any whose channel is not age-restricted."""
        for table in self._tables.of_guild(guild.id):
            if table.adult and table.state:
                self._messages.refresh(table.id)
                channel = guild.get_channel_or_thread(table.channel_id)
                is_known = channel and not is_hidden_from_bot(channel)
                if is_known and not (table.paused or is_age_restricted(channel)):
                    with suppress(GameOverError, StoreError):
                        await self._tables.change(table.id, lambda t: replace(t, paused=True))

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    @commands.Cog.listener("on_thread_update")
    async def on_permissions_change(
        self,
        before: object,
        after: discord.abc.GuildChannel | discord.Role | discord.Member | discord.Thread,
    ) -> None:
        self._check_permissions(after.guild)

    @commands.Cog.listener()
    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        """Redraw a server's game messages when it gains or loses AutoMod rules.

        By default, the **Write** button for typing a card is hidden on a server with AutoMod rules.
        """
        if has_automod(before.features) != has_automod(after.features):
            for table in self._tables.of_guild(after.id):
                self._messages.refresh(table.id)

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        self._check_permissions(role.guild)

    def _check_permissions(self, guild: discord.Guild) -> None:
        """Recheck the bot's permissions in the channel of each of a server's tables.

        For a table in a thread that discord.py has not cached, also recount the votes cast by
        reaction, in case any were missed.
        """
        self._messages.note_access_change(guild.id)
        for table in self._tables.of_guild(guild.id):
            board_id = self._messages.board_id(table.channel_id)
            if board_id and not guild.get_channel_or_thread(table.channel_id):
                self._messages.recount(table.channel_id, board_id)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_join")
    async def on_availability_change(self, guild: discord.Guild) -> None:
        self._messages.note_access_change(guild.id)

    @commands.Cog.listener("on_thread_join")
    @commands.Cog.listener("on_thread_remove")
    async def on_thread_access_change(self, thread: discord.Thread) -> None:
        """Edit the game's main message in the thread, to test if the bot still has access.

        discord.py's cache cannot tell.
        """
        self._messages.note_access_change(thread.guild.id)
        if thread.locked or not thread.archived:  # A request would unarchive an unlocked thread.
            self._messages.rewrite_board(thread.id)

    @commands.Cog.listener()
    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        if after.locked and after.archived:  # discord.py has dropped it from the cache.
            self._messages.rewrite_board(after.id)
