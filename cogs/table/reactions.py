"""Turning letter reactions on a game's voting message into votes.

A spectator's reaction is recorded as a cheer instead, which scores nothing.
"""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.errors import GameOverError, RefusalError
from bot.games.types import Ballot, IllegalMoveError, Move, StaleMoveError
from bot.store.errors import StoreError
from bot.tables import play
from bot.tables.table import Person
from bot.ui.layout import LETTERS
from cogs.services import Services


class Reactions(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    async def _vote(self, event: discord.RawReactionActionEvent, verb: Ballot) -> None:
        services, emoji = self.services, str(event.emoji)
        if emoji not in LETTERS or (event.member and event.member.bot):
            return
        table = services.messages.note_reaction(event.channel_id, event.message_id)
        if table is None:
            return
        if services.tasks.closing:
            return  # The reaction stays on the message, and is counted at the next start.
        services.tasks.include_current()
        forgotten_until = services.holds.forgotten_until(event.user_id)
        voter = Person(event.user_id, name="", forgotten_until=forgotten_until)
        step = table.status.step
        move, now = Move(verb, (LETTERS.index(emoji),)), services.tables.now
        try:
            with suppress(StaleMoveError, GameOverError, RefusalError, IllegalMoveError):
                await services.tables.act(
                    table.id, voter.id, lambda table: play.react(table, voter, step, move, now())
                )
        except StoreError:  # The reaction stays on the message, so a recount will find it.
            services.messages.recount(event.channel_id, event.message_id)

    @commands.Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await self._vote(event, Ballot.REACT)

    @commands.Cog.listener()
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await self._vote(event, Ballot.UNREACT)

    @commands.Cog.listener("on_raw_reaction_clear")
    @commands.Cog.listener("on_raw_reaction_clear_emoji")
    async def on_cleared(
        self, event: discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent
    ) -> None:
        self.services.messages.recount(event.channel_id, event.message_id)
