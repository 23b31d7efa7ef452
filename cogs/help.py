"""Answering `/help`, a mention, and anything typed in a DM."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import GameOverError
from bot.i18n import ENGLISH, N_, _, speaking
from bot.messages.replies import logging_failures, say
from bot.store.errors import StoreError
from cogs.channel_context import language_of
from cogs.command_scope import also_in_dm
from cogs.error_handler import handles_errors
from cogs.services import Services


class Help(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    def _text(self) -> str:
        lines = [_("I am Rackbot. I deal, I count, and I do not peek.")]
        for game, ui in self.services.uis.items():
            start = _("`/{game} start` opens a table, and `/{game} rules` explains it.")
            lines.append(f"\n**{ui.title}** · {_(ui.pitch)}\n{start.format(game=game)}")
            more = {"daily": ui.daily_help, "challenge": ui.challenge_help}
            lines += [f"`/{game} {name}` · {_(text)}" for name, text in more.items() if text]
        lines.append("\n" + _("`/scores leaderboard` shows who has won."))
        return "\n".join(lines)

    @app_commands.command(description=N_("What Rackbot is, and how to start"))
    @also_in_dm
    @handles_errors
    async def help(self, interaction: discord.Interaction) -> None:
        await say(interaction, self._text())

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        me = self.services.client.user
        if me is None or message.author.bot or message.author.id == me.id:
            return
        if message.guild is None:
            if await self._resend_views(message.author.id):
                return
        elif me.id not in message.raw_mentions:  # A reply to a board is chat, not a question.
            return
        language = language_of(message.guild, self.services.servers) if message.guild else ENGLISH
        with speaking(language), logging_failures():
            await message.channel.send(
                self._text(), allowed_mentions=discord.AllowedMentions.none()
            )

    async def _resend_views(self, user_id: int) -> bool:
        tables = self.services.tables
        dealt = [table for table in tables.of_player(user_id) if table.state and not table.adult]
        for table in dealt:
            with suppress(GameOverError, StoreError):
                async with self.services.messages.resending_dm(table, user_id):
                    await tables.act(table.id, user_id)
        return bool(dealt)
