"""The bot's greeting, sent once to a new server, and to anyone who mentions or DMs the bot."""

from contextlib import suppress
from datetime import timedelta

import discord
from discord.ext import commands

from bot.discord_errors import logging_failures
from bot.errors import GameOverError
from bot.i18n import ENGLISH, _, speaking
from bot.moderation.limits import POSTS, LimitError
from bot.store.errors import StoreError
from bot.ui import render
from bot.ui.layout import Layout, Text, rows
from cogs.channel_context import language_of
from cogs.daily_prompt import buttons as daily_prompt
from cogs.help import game_buttons, introduction
from cogs.services import Services

RECENTLY = timedelta(days=1)
"""How long after joining a server the bot still greets it, in case it joined while offline."""


def hello(services: Services, *, in_server: bool) -> Layout:
    lines = [introduction(), "", *(ui.blurb() for ui in services.uis.values())]
    starts = " · ".join(f"`/{game} start`" for game in services.uis)
    buttons = game_buttons(services, in_server=in_server)
    if in_server:
        lines.append(daily_prompt.blurb())
        buttons.append(daily_prompt.open_button())
        lines += ["", _("Tap a game to play it here, or type in any channel: {commands}")]
        lines.append(_("-# `/help` shows the rest. Admins pick language and decks in `/settings`."))
    else:
        lines += ["", _("Play me here, or your friends on a server: {commands}")]
        lines.append(_("-# `/help` shows the rest."))
    text = Text("\n".join(lines).format(commands=starts))
    return Layout((text, *rows(*buttons)), plain=True)


class Hello(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for guild in self.services.client.guilds:
            await self.on_guild_available(guild)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        joined = guild.me and guild.me.joined_at
        if joined and discord.utils.utcnow() - joined < RECENTLY:
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Greet a server in its system channel, once, if the bot may write there."""
        channel = guild.system_channel
        may = channel.permissions_for(guild.me) if channel and guild.me else None
        if channel and may and may.view_channel and may.send_messages:
            with suppress(StoreError):
                if await self.services.servers.note_greeting(guild.id):
                    await self._say(channel, guild)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        me = self.services.client.user
        if me is None or message.author.bot or message.author.id == me.id:
            return
        if message.guild is None:
            if not await self._resend_views(message.author.id):
                await self._say(message.channel, None)
        elif me.id in message.raw_mentions:  # A reply to a board is chat, not a question.
            with suppress(LimitError, StoreError):  # Stay silent: a refusal is a post too.
                async with self.services.limits.counting(
                    POSTS, message.guild.id, message.author.id
                ):
                    await self._say(message.channel, message.guild)

    async def _say(self, channel: discord.abc.Messageable, guild: discord.Guild | None) -> None:
        language = language_of(guild, self.services.servers) if guild else ENGLISH
        with speaking(language), logging_failures("The hello could not be sent"):
            await channel.send(**render.send_arguments(hello(self.services, in_server=bool(guild))))

    async def _resend_views(self, user_id: int) -> bool:
        """Send the user their private view of each of their games again by DM.

        True if they had any.
        """
        tables = self.services.tables
        dealt = [table for table in tables.of_player(user_id) if table.state and not table.adult]
        for table in dealt:
            with suppress(GameOverError, StoreError):
                async with self.services.messages.resending_dm(table, user_id):
                    await tables.act(table.id, user_id)
        return bool(dealt)
