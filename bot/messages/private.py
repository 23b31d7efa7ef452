"""Updating one player's private view, in a DM or in the channel, and their DM reminders."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from bot.discord_errors import (
    BarredDMsError,
    ChannelGoneError,
    ClosedDMsError,
    RejectedError,
    RepostError,
    TokenError,
)
from bot.messages import reminders
from bot.messages.sent import CardsGo, SentMessage, Token
from bot.messages.table_messages import CHANNEL, TableMessages
from bot.store import channel_players
from bot.ui.layout import Layout

_VIEW_LOST = TokenError, RejectedError, RepostError, ChannelGoneError
"""The errors after which a private view in the channel can no longer be updated."""


class PlayerSync:
    """Updates one player's private messages to match the table as it was last committed."""

    def __init__(self, messages: TableMessages, user_id: int) -> None:
        self._messages, self._user_id = messages, user_id
        self._client, self._layouts = messages.deps.client, messages.deps.layouts
        self.sent = messages.sent.player(user_id)

    def view(self, *, in_channel: bool = False) -> Layout:
        """Return the layout of the player's private view, worded for a DM unless `in_channel`."""
        messages, table = self._messages, self._messages.table
        url = None if messages.lacks_permission else messages.board_url
        seat, rejected = table.people[self._user_id], messages.rejected
        missing = messages.access.missing

        def lay_out() -> Layout:
            wanted = messages.wanted() if rejected else []
            parts = (each for each in wanted if each.key in rejected)
            blocked = [text for part in parts for text in part.layout.texts if text]
            return self._layouts.private(
                table, seat, url, blocked, missing=missing, in_channel=in_channel
            )

        return messages.cached((seat, url, missing, rejected, in_channel), lay_out)

    def _is_outdated(self, dm: SentMessage) -> bool:
        """True if this DM is from an earlier round and should be replaced, to notify the player."""
        earlier = dm.round != self._messages.table.status.round
        return earlier and self._is_playing() and not self._messages.keeps_dm(self.sent)

    def _is_playing(self) -> bool:
        """True if the game has not ended, and the player has neither left it nor been marked as
        away.

        Only such a player is sent new messages.
        """
        return self._messages.table.ending is None and self._user_id in self._messages.table.present

    def _board_is_coming(self) -> bool:
        """True if a new round's board is still being posted.

        Private views wait for it, so that they can link to the board and appear below it.
        """
        messages, queue = self._messages, self._messages.queue(CHANNEL)
        busy = queue.running or messages.answering > 0
        return busy and not queue.failures and messages.sent.round != messages.table.status.round

    async def show(self) -> None:
        """Post or edit the message that only this player sees, in the channel or a DM, to match the
        game.

        Also DM them a reminder to move, if one is due. Nothing is sent before the game starts.
        """
        sent, table = self.sent, self._messages.table
        if table.state is None or self._board_is_coming():
            return
        if sent.seating_token:
            await self._open_in_channel(sent.seating_token)
        if sent.in_channel and not sent.in_channel.writers:
            await self._show_in_channel(sent.in_channel)
        if sent.cards_go.takes_dms and not table.adult:
            with self._noting_closed_dms():
                await self._sync_dm()
                await self._sync_reminder()

    async def store_choice(self) -> None:
        """Store whether the player prefers the channel to DMs, for their next games on this server.

        Nothing is stored for a game with an adult deck, where DMs are not an option.
        """
        sent, table = self.sent, self._messages.table
        choice = sent.chose_channel
        if choice != sent.choice_stored and table.guild_id is not None and not table.adult:
            database = self._messages.deps.database
            await channel_players.put(database, table.guild_id, self._user_id, chosen=choice)
            sent.choice_stored = choice

    @contextmanager
    def _noting_closed_dms(self) -> Iterator[None]:
        """If the block fails because DMs are closed, suppress the error and stop DMing the player.

        Each rejected request counts towards Discord banning the bot.
        """
        sent = self.sent
        try:
            yield
        except (ClosedDMsError, ChannelGoneError) as error:
            sent.cards_go, sent.dm, sent.dm_channel_id = CardsGo.DMS_CLOSED, None, None
            sent.reminder, sent.old_dms, sent.closed_in = None, [], sent.wait
            if isinstance(error, BarredDMsError):
                sent.cards_go = CardsGo.DMS_BARRED
                self._client.dms.note_barred()

    async def _open_in_channel(self, token: Token) -> None:
        """Send the private view as an ephemeral follow-up to the click that seated the player.

        This is for a player who chose to play in the channel in an earlier game.
        """
        messages, sent = self._messages, self.sent
        view = SentMessage(messages.table.channel_id, token=token, ephemeral=True)
        if sent.in_channel is None and self._is_playing():
            with suppress(*_VIEW_LOST):
                await self._client.follow_up(view, self.view(in_channel=True))
                sent.move_view(view, messages.sent.board_id)
        sent.seating_token = None
        await messages.save()  # Store the id: a follow-up has no nonce.

    async def _show_in_channel(self, message: SentMessage) -> None:
        """Update the player's ephemeral private view in the channel.

        If the board has been reposted below the view, send a new view under it instead of editing.
        """
        sent, board_id = self.sent, self._messages.sent.board_id
        moved = board_id not in {None, sent.under_board} and not self._messages.table.ending
        try:
            if message.token and message.message_id and moved:
                token = replace(message.token, original=False)
                below = SentMessage(message.channel_id, token=token, ephemeral=True)
                await self._client.follow_up(below, self.view(in_channel=True))
                if sent.in_channel is message:
                    sent.in_channel, sent.under_board, below = below, board_id, message
                sent.to_delete.append(below)
                await self._messages.save()  # Store the id: a follow-up has no nonce.
            else:
                await self._client.show(message, self.view(in_channel=True), self._messages)
            lost = message.rejected
        except _VIEW_LOST:
            lost = True
        if lost and sent.in_channel is message:
            sent.in_channel = None

    async def _show_unless_gone(self, message: SentMessage, layout: Layout) -> None:
        with suppress(RepostError):
            await self._client.show(message, layout, self._messages)

    async def _sync_dm(self) -> None:
        messages, sent, layouts = self._messages, self.sent, self._layouts
        unused = messages.table.ending and sent.in_channel
        if sent.dm and sent.dm.message_id and (unused or self._is_outdated(sent.dm)):
            sent.old_dms.append(sent.dm)
            sent.dm = None

        if sent.in_channel is None:
            await self._show_dm()
        elif sent.dm and sent.dm.message_id is None:
            sent.drop_dm()
        elif sent.dm and not sent.dm_inactive:
            await self._show_unless_gone(sent.dm, layouts.inactive_dm(messages.table, self.view()))
            sent.dm_inactive = sent.in_channel is not None

    async def _show_dm(self) -> None:
        messages, sent = self._messages, self.sent
        sent.dm_inactive = False
        if sent.dm and sent.dm.message_id:
            try:
                await self._client.show(sent.dm, self.view(), messages)
            except RepostError:
                sent.drop_dm()

        if sent.dm is None and self._is_playing():
            new = await self._new_dm()
            sent.dm = sent.dm or new
        if sent.dm and sent.dm.message_id is None:
            sent.dm.round = messages.table.status.round
            opening = self._layouts.new_dm(messages.table)
            await self._client.show(sent.dm, self.view(), messages, opening=opening)

    async def _sync_reminder(self) -> None:
        sent, key = self.sent, reminders.reminder_key(self._messages, self._user_id)
        if sent.reminder and sent.reminder_for != key:
            sent.to_delete.append(sent.reminder)
            sent.reminder = None
        if key is None or not (sent.reminder or reminders.may_remind(self._messages, sent)):
            return
        if (reminder := sent.reminder) is None:
            reminder = sent.reminder = await self._new_dm()
            reminders.count_reminder(self._messages, sent)
        sent.reminder_for, layout = key, self._layouts.reminder(self._messages.table, ())
        await self._show_unless_gone(reminder, layout)

    async def _new_dm(self) -> SentMessage:
        """Return the record for a DM that is yet to be sent, opening the DM channel if needed."""
        sent = self.sent
        sent.dm_channel_id = sent.dm_channel_id or await self._client.dms.open(self._user_id)
        return SentMessage(sent.dm_channel_id)
