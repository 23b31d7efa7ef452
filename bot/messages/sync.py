"""`MessageSync`, through which the rest of the bot uses a table's message delivery."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

import discord

from bot.discord_errors import logging_failures
from bot.errors import GameOverError
from bot.games.types import O, S
from bot.messages.answers import Answer
from bot.messages.budget import RequestBudget
from bot.messages.client import MessageClient
from bot.messages.keys import ProposalKey
from bot.messages.private import PlayerSync
from bot.messages.rate_limiter import RateLimiter
from bot.messages.scheduler import Scheduler
from bot.messages.sent import CardsGo, Token
from bot.messages.table_messages import CHANNEL, Dependencies, TableMessages
from bot.messages.wanted import Access, Layouts
from bot.status.troubles import Troubles
from bot.store import channel_players
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.tables.manager import TableManager
from bot.tables.table import AnyTable, Table
from bot.tasks import Tasks
from bot.ui.layout import Layout
from bot.ui.replies import is_private

Context = AbstractAsyncContextManager[None]


class MessageSync:
    """Keeps every table's Discord messages up to date. Each commit of a table triggers an update.

    Cogs use it for two more things. To respond to an interaction with one of a table's messages, a
    cog makes its change inside `updating`, `posting_board` or `posting_view`. If that block raises,
    no response is sent. A cog also reports Discord's events through the `note_...` methods.
    """

    def __init__(
        self,
        client: discord.Client,
        rate_limiter: RateLimiter,
        database: Database,
        tables: TableManager,
        layouts: Layouts,
        access: Callable[[AnyTable], Access],
        forgotten_until: Callable[[int], float | None],
        troubles: Troubles,
        tasks: Tasks,
    ) -> None:
        sender = MessageClient(client, tables.now)
        self._tables = tables
        budget = RequestBudget(rate_limiter)
        self._deps = Dependencies(
            tables, database, sender, layouts, access, budget, forgotten_until, troubles
        )
        self._scheduler = Scheduler(self._deps, tasks)
        self._by_table = self._scheduler.by_table

    async def load(self) -> None:
        await self._scheduler.load()

    def stop(self) -> None:
        self._scheduler.stop()

    def updating(self, interaction: discord.Interaction, table: Table[O, S]) -> Context:
        """After the `async with` block, respond to a click by updating the clicked message."""
        if is_private(interaction):
            return self._answering(interaction, table, interaction.user.id, Answer.update_view)
        return self._answering(interaction, table, CHANNEL, Answer.update_board)

    def posting_board(self, interaction: discord.Interaction, table: Table[O, S]) -> Context:
        """After the `async with` block, respond with a new copy of the game's public message.

        That copy replaces the old one, and is the one kept up to date from then on.
        """
        return self._answering(interaction, table, CHANNEL, Answer.post_board)

    def posting_view(self, interaction: discord.Interaction, table: Table[O, S]) -> Context:
        """After the `async with` block, respond with the user's private view.

        That message is the one kept up to date from then on.
        """
        return self._answering(interaction, table, interaction.user.id, Answer.post_view)

    @asynccontextmanager
    async def _answering(
        self,
        interaction: discord.Interaction,
        table: Table[O, S],
        recipient: int,
        send: Callable[[Answer], Awaitable[None]],
    ) -> AsyncIterator[None]:
        with self._scheduler.suspending(table, recipient) as (messages, release):
            yield
            with logging_failures():
                await send(Answer(interaction, messages, release))

    @asynccontextmanager
    async def seating(
        self, interaction: discord.Interaction, table: Table[O, S]
    ) -> AsyncIterator[None]:
        """Wrap a block that adds the user to the table and responds to the interaction.

        If the user last chose to see their cards in the channel instead of by DM, store the
        interaction's token, which is needed to send them an ephemeral message there.
        """
        user_id, deps = interaction.user.id, self._deps
        with self._scheduler.suspending(table, user_id) as (messages, _release):
            yield
            if table.guild_id is None or messages.table.seat_of(user_id) is None:
                return
            with suppress(StoreError):  # If this fails, the view is sent by DM.
                if await channel_players.has(deps.database, table.guild_id, user_id):
                    player = messages.sent.player(user_id)
                    player.choose_channel()
                    player.choice_stored = True
                    player.seating_token = Token(interaction.token, deps.tables.now(), False)

    @asynccontextmanager
    async def resending_dm(self, table: Table[O, S], user_id: int) -> AsyncIterator[None]:
        """After the `async with` block, replace a player's private view with a new DM."""
        with self._scheduler.suspending(table, user_id) as (messages, _release):
            yield
            player = messages.sent.player(user_id)
            player.drop_channel_view()
            player.drop_dm()
            player.cards_go = CardsGo.BY_DM
            self._scheduler.wake(messages, unblock=True)

    @asynccontextmanager
    async def forgetting(self, table_id: str, user_id: int) -> AsyncIterator[None]:
        """Wrap a block that erases a player from a table.

        First wait for their pending messages to be sent. After the block, erase the record of those
        messages, and delete any proposal message about the player.
        """
        await self._scheduler.wait_for(table_id, user_id)
        yield
        if messages := self._by_table.get(table_id):
            messages.queues.pop(user_id, None)
            for key in list(messages.sent.channel):
                if isinstance(key, ProposalKey) and key.target == user_id:
                    messages.sent.discard(key)
            await messages.save()

    async def are_up_to_date(self, table_ids: Iterable[str]) -> bool:
        """Wait for these tables' pending sends and edits.

        True if all succeed within two seconds.
        """
        return await self._scheduler.wait_for_all(table_ids)

    def view(self, table_id: str, user_id: int) -> Layout:
        """Return the layout of a player's private view, for a copy that is not kept up to date."""
        if (messages := self._by_table.get(table_id)) is None:
            raise GameOverError
        return PlayerSync(messages, user_id).view()

    def board_texts(self, table_id: str) -> list[str]:
        """Return the texts of the public message that shows a table's lobby or current round.

        If that takes several messages, only the first is used. The texts are for a copy with no
        buttons.
        """
        boards = (each.layout for each in self._by_table[table_id].wanted() if each.board)
        return next((board.texts for board in boards), [])

    def board_id(self, channel_id: int) -> int | None:
        messages = self._in_channel(channel_id)
        return messages.sent.board_id if messages else None

    def backlog(self) -> dict[str, int]:
        """Count the send queues of all tables, in three states.

        The keys are "sending" (running now), "failed" (idle after a failure) and "waiting" (with a
        board edit postponed for Discord's rate limit).
        """
        queues = [queue for each in self._by_table.values() for queue in each.queues.values()]
        failed = sum(bool(queue.failures) and not queue.running for queue in queues)
        sending, waiting = sum(queue.running for queue in queues), self._deps.request_budget.waiting
        return {"sending": sending, "failed": failed, "waiting": len(waiting)}

    def refresh(self, table_id: str, *, unblock: bool = False) -> None:
        """Bring a table's messages up to date now.

        With `unblock`, also retry at once the send queues that are blocked, as by a missing
        permission.
        """
        if messages := self._by_table.get(table_id):
            self._scheduler.wake(messages, unblock=unblock)

    def recount(self, channel_id: int, message_id: int) -> None:
        """Recount the votes from the reactions, if this message is part of an open ballot."""
        if (messages := self._in_channel(channel_id)) and messages.is_ballot(message_id):
            self._recount(messages)

    def note_chat(self, channel_id: int) -> None:
        """Count a chat message in a table's channel.

        After several, a later update posts the game's public message again, below the chat.
        """
        if messages := self._in_channel(channel_id):
            messages.chat_count += 1

    def note_deleted(self, channel_id: int, message_ids: Iterable[int]) -> None:
        """Post again any of these deleted messages that is still wanted, except results."""
        if messages := self._in_channel(channel_id):
            for key in filter(None, map(messages.sent.key_of, message_ids)):
                if not messages.sent.channel[key].final:
                    del messages.sent.channel[key]
                    self._recount(messages)

    def note_reaction(self, channel_id: int, message_id: int) -> AnyTable | None:
        """Return the channel's table if reactions on this message count as votes, or else None.

        If the reactions are being fetched for a recount, schedule another, as that fetch may miss
        this one.
        """
        messages = self._in_channel(channel_id)
        if not (messages and messages.is_ballot(message_id)):
            return None
        if messages.recounting:  # The recount in progress may have missed this reaction.
            self._recount(messages)
        return messages.table

    def note_access_change(self, guild_id: int) -> None:
        """Recheck the bot's access to a server's tables, after a permission change or an outage."""
        ended = (self._by_table[table_id].table for table_id in self._scheduler.ended)
        ended_here = [table for table in ended if table.guild_id == guild_id]
        for table in (*self._tables.of_guild(guild_id), *ended_here):
            self._scheduler.check_access(self._by_table[table.id])

    def rewrite_board(self, channel_id: int) -> None:
        """Edit the public message of the channel's game now, even if it seems up to date.

        Also recount the votes that were cast as reactions.
        """
        if messages := self._in_channel(channel_id):
            messages.note_missed_events()
            self._scheduler.wake(messages, unblock=True)

    def note_missed_events(self) -> None:
        """Record that Discord events, such as reactions or deletions, may have been missed.

        At each table's next update, the public message of its current round is edited even if it
        seems up to date, and its reaction votes are recounted.
        """
        for messages in self._by_table.values():
            messages.note_missed_events()

    def _in_channel(self, channel_id: int) -> TableMessages | None:
        table = self._tables.in_channel(channel_id)
        return self._by_table[table.id] if table else None

    def _recount(self, messages: TableMessages) -> None:
        messages.recount = True
        self._scheduler.wake(messages)
