"""Answering an interaction with one of a game's own messages.

An answer is the quickest way to show a change, and is outside the global rate limit. If it fails,
the move still stands, and the lanes show it. Call these straight after the change, with no `await`
between: they claim their message before the lanes that the change woke have started.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.messages import channel, render
from bot.messages import private as desk
from bot.messages.errors import DeliveryError, classifying_errors
from bot.messages.layout import Layout
from bot.messages.scheduler import Scheduler
from bot.messages.sent import PlayerMessages, SentMessage, Token
from bot.messages.table_messages import TableMessages
from bot.tables.table import AnyTable

log = logging.getLogger(__name__)


@contextmanager
def logging_failures() -> Iterator[None]:
    """Around an answer, which cannot be tried again later."""
    try:
        with classifying_errors():
            yield
    except DeliveryError as error:
        log.warning("An interaction could not be answered (%s).", error)


async def send_ephemeral(interaction: discord.Interaction, layout: Layout) -> None:
    """Answer with a message of no lasting concern, for the one who asked."""
    layout = layout.for_an_answer()
    with logging_failures():
        if interaction.response.is_done():
            await interaction.followup.send(**render.sending(layout), ephemeral=True)
        else:
            await interaction.response.send_message(**render.sending(layout), ephemeral=True)


async def edit_ephemeral(interaction: discord.Interaction, layout: Layout) -> None:
    """Answer a click on a whisper by changing it."""
    with logging_failures():
        if interaction.response.is_done():
            await interaction.edit_original_response(**render.editing(layout))
        else:
            await interaction.response.edit_message(**render.editing(layout))


class Answers:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler

    @contextmanager
    def _answering(self, table: AnyTable) -> Iterator[TableMessages]:
        case = self._scheduler.cases[table.id]
        case.answering += 1
        try:
            with logging_failures():
                yield case
        finally:
            case.answering -= 1
            self._scheduler.wake(case)

    def _token(self, interaction: discord.Interaction) -> Token:
        return Token(interaction.token, self._scheduler.dependencies.client.now())

    async def _edit(
        self, interaction: discord.Interaction, post: SentMessage, layout: Layout
    ) -> None:
        layout = layout.for_an_answer()
        with post.writing(layout) as attached:
            await interaction.response.edit_message(**render.editing(layout, attached))
            post.token = self._token(interaction)

    async def _send(
        self,
        interaction: discord.Interaction,
        case: TableMessages,
        post: SentMessage,
        layout: Layout,
    ) -> None:
        # The token is stored first: with it, a lane can find out whether the answer arrived.
        post.token, layout = self._token(interaction), layout.for_an_answer()
        with post.writing(layout):
            await case.save()
            answer = await interaction.response.send_message(
                **render.sending(layout), ephemeral=post.ephemeral
            )
            post.message_id = answer.message_id

    async def update_board(self, interaction: discord.Interaction, table: AnyTable) -> None:
        """Answer a click on a public message by bringing that message up to date."""
        assert interaction.message is not None
        with self._answering(table) as case:
            name = case.ledger.name_of(interaction.message.id)
            sheet = next((sheet for sheet in channel.wanted(case) if sheet.name == name), None)
            if sheet and not channel.must_move(case.ledger.posts[sheet.name], sheet):
                await self._edit(interaction, case.ledger.posts[sheet.name], sheet.layout)
            else:
                await interaction.response.defer()

    async def post_board(self, interaction: discord.Interaction, table: AnyTable) -> None:
        """Answer with the board, which so comes to the bottom of the channel."""
        with self._answering(table) as case:
            parts = [sheet for sheet in case.sheets() if sheet.board]
            for sheet in parts:
                case.ledger.discard(sheet.name)
            case.chatter = 0
            post = case.ledger.posts[parts[0].name] = SentMessage(table.channel_id)
            await self._send(interaction, case, post, parts[0].layout)

    async def update_view(self, interaction: discord.Interaction, table: AnyTable) -> None:
        """Answer a click on a private view. The view now lives where it was clicked."""
        message, user_id = interaction.message, interaction.user.id
        assert message is not None
        with self._answering(table) as case:
            mine = case.ledger.desk(user_id)
            layout = desk.view(case, user_id)
            known = (post for post in (mine.here, mine.dm, *mine.retired) if post)
            post = next((post for post in known if post.message_id == message.id), None)
            if post is None and message.flags.ephemeral and not mine.stays_here:
                # A passing copy, such as `trade` shows. The view itself stays in the DM.
                await interaction.response.edit_message(**render.editing(layout))
                return
            if post and post is mine.dm and desk.is_outdated(case, user_id, post):
                layout = case.dependencies.screens.retired(table, post.round)
            else:
                post = post or SentMessage(message.channel.id, message.id)
                post.ephemeral = message.flags.ephemeral
                post.round = table.status.round
            _adopt(case, mine, post)
            await self._edit(interaction, post, layout)

    async def post_view(self, interaction: discord.Interaction, table: AnyTable) -> None:
        """Answer with the private view: ephemeral in a server, and an ordinary message in a DM."""
        assert interaction.channel_id is not None
        with self._answering(table) as case:
            post = SentMessage(interaction.channel_id, ephemeral=interaction.guild_id is not None)
            post.round = table.status.round
            _adopt(case, case.ledger.desk(interaction.user.id), post)
            await self._send(interaction, case, post, desk.view(case, interaction.user.id))

    def bring_down(self, table: AnyTable, user_id: int) -> None:
        """Send a player's view again, at the bottom of their DM."""
        case = self._scheduler.cases[table.id]
        mine = case.ledger.desk(user_id)
        _leave_channel(mine)
        desk.drop_dm(mine)
        mine.dms_closed = False
        self._scheduler.wake(case, unblock=True)


def _leave_channel(mine: PlayerMessages) -> None:
    if mine.here:
        mine.trash.append(mine.here)
    mine.here, mine.stays_here = None, False


def _adopt(case: TableMessages, mine: PlayerMessages, post: SentMessage) -> None:
    """Make `post` the player's view, and have the one that it replaces deleted."""
    if post is mine.here:
        return
    _leave_channel(mine)
    if post.message_id:
        mine.trash[:] = [old for old in mine.trash if old.message_id != post.message_id]
    if post.ephemeral:
        mine.here, mine.under = post, case.ledger.board_id
        mine.stays_here = mine.told = True
        return
    if post is not mine.dm:
        desk.drop_dm(mine)
    if post in mine.retired:
        mine.retired.remove(post)
    mine.dm, mine.dm_channel_id, mine.dms_closed = post, post.channel_id, False
