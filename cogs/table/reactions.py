"""Votes, which arrive as reactions on a ballot."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.games.types import Ballot, Move, StaleMoveError
from bot.messages.ballots import LETTERS
from bot.messages.table_messages import TableMessages
from bot.store.errors import StoreError
from bot.tables import play
from bot.tables.manager import GameOverError
from bot.tables.table import Person, RefusalError
from cogs.services import Services


class Reactions(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    def _ballot(self, channel_id: int, message_id: int) -> TableMessages | None:
        """The case whose open ballot this message is a part of."""
        case = self.services.scheduler.in_channel(channel_id)
        name = case and case.ledger.name_of(message_id)
        if case and name and any(sheet.ballot and sheet.name == name for sheet in case.sheets()):
            return case
        return None

    def _recount(self, case: TableMessages | None) -> None:
        if case:
            case.recount = True
            self.services.scheduler.wake(case)

    async def _vote(self, event: discord.RawReactionActionEvent, verb: Ballot) -> None:
        emoji = str(event.emoji)
        case = self._ballot(event.channel_id, event.message_id) if emoji in LETTERS else None
        if case is None or event.user_id not in case.table.people:
            return
        if self.services.tasks.closing:
            return  # The reaction stands, and is read at the next start.
        self.services.tasks.include_current()
        if case.recounting:
            self._recount(case)
        voter, step = Person(event.user_id, name=""), case.table.status.step
        host = self.services.host
        move = Move(verb, (LETTERS.index(emoji),))
        try:
            with suppress(StaleMoveError, GameOverError, RefusalError):
                await host.act(
                    case.table.id,
                    voter.id,
                    lambda table: play.move(table, voter, step, move, host.now()),
                )
        except StoreError:
            self._recount(case)  # The reaction stands, so it can be read later.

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
        self._recount(self._ballot(event.channel_id, event.message_id))
