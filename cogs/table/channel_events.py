"""What happens around a game: chat, deletions, and changes to the bot's permissions."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import discord
from discord.ext import commands

from bot.messages.table_messages import CHANNEL
from bot.store.errors import StoreError
from bot.tables.manager import GameOverError
from cogs.channel_context import is_age_restricted
from cogs.services import Services


class ChannelEvents(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._host = services.host
        self._scheduler = services.scheduler

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        me = self._scheduler.dependencies.client.client.user
        case = self._scheduler.in_channel(message.channel.id)
        if case and me and message.author.id != me.id:
            case.chatter += 1

    def _repost(self, channel_id: int, message_ids: Iterable[int]) -> None:
        if case := self._scheduler.in_channel(channel_id):
            for name in filter(None, map(case.ledger.name_of, message_ids)):
                if not case.ledger.posts[name].final:
                    del case.ledger.posts[name]
                    case.recount = True
                    self._scheduler.wake(case)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._repost(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._repost(event.channel_id, event.message_ids)

    async def _close(self, channel_id: int) -> None:
        if case := self._scheduler.in_channel(channel_id):
            await self._scheduler.close(case)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in self._host.of_guild(guild.id):
            await self._close(table.channel_id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_thread_update")
    async def on_place_change(
        self, before: object, after: discord.abc.GuildChannel | discord.Thread
    ) -> None:
        await self.on_guild_available(after.guild)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Pause an adult game whose channel has lost its age restriction."""
        for table in self._host.of_guild(guild.id):
            if table.adult and table.state and (case := self._scheduler.cases.get(table.id)):
                self._scheduler.wake(case)
                channel = guild.get_channel_or_thread(table.channel_id)
                if channel and not (table.paused or is_age_restricted(channel)):
                    with suppress(GameOverError, StoreError):
                        await self._host.change(table.id, lambda t: replace(t, paused=True))

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    @commands.Cog.listener("on_thread_update")
    async def on_permissions_change(
        self,
        before: object,
        after: discord.abc.GuildChannel | discord.Role | discord.Member | discord.Thread,
    ) -> None:
        for table in self._host.of_guild(after.guild.id):
            case = self._scheduler.cases[table.id]
            if case.lane(CHANNEL).blocked:
                self._scheduler.wake(case, unblock=True)
