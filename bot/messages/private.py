"""Making a player's private messages right: their view, in a DM or the channel, and nudges."""

from contextlib import suppress
from dataclasses import replace

from bot.messages import errors
from bot.messages.errors import ChannelGoneError, RepostError
from bot.messages.layout import Layout
from bot.messages.sent import SentMessage
from bot.messages.table_messages import CHANNEL, TableMessages


class PlayerSync:
    """One player's private messages at one table, which it always reads as last committed."""

    def __init__(self, messages: TableMessages, user_id: int) -> None:
        self._messages, self._user_id = messages, user_id
        self._client, self._layouts = messages.deps.client, messages.deps.layouts
        self.sent = messages.sent.player(user_id)

    def view(self) -> Layout:
        messages, table = self._messages, self._messages.table
        url = None if messages.queue(CHANNEL).blocked else messages.board_url
        seat = table.people[self._user_id]
        layout = messages.cached((seat, url), lambda: self._layouts.private(table, seat, url))
        return layout.without_picture() if messages.deps.loop_lag.skips_pictures() else layout

    def is_outdated(self, dm: SentMessage) -> bool:
        """Whether a DM is of an earlier round. Each round gets a new one, so that a phone rings."""
        return self._is_playing() and dm.round != self._messages.table.status.round

    def _is_playing(self) -> bool:
        """Whether the player gets new messages. Those who have left or are away do not."""
        return self._messages.table.ending is None and self._user_id in self._messages.table.present

    def _board_is_coming(self) -> bool:
        """Whether a new round's board is on its way. Views wait, to link to it and land below."""
        messages, queue = self._messages, self._messages.queue(CHANNEL)
        busy = queue.running or messages.answering > 0
        return busy and not queue.failures and messages.sent.round != messages.table.status.round

    async def run(self) -> None:
        """Edit, post and delete until the player has their view, and a nudge if one is due."""
        sent, table = self.sent, self._messages.table
        if table.state is None or self._board_is_coming():
            return
        if sent.in_channel and not sent.in_channel.writers:
            await self._show_in_channel(sent.in_channel)
        if not (sent.dms_closed or table.adult):
            try:
                await self._sync_dms()
                await self._sync_nudge()
            except (errors.ClosedDMsError, ChannelGoneError):
                # Each refusal counts towards a ban, so none is asked for again.
                sent.dms_closed, sent.dm, sent.dm_channel_id = True, None, None
                sent.nudge, sent.old_dms = None, []
        await self._client.delete(sent.to_delete)

    async def _show_in_channel(self, message: SentMessage) -> None:
        """Edit the view, or send it again if the board has moved below it."""
        sent, board_id = self.sent, self._messages.sent.board_id
        try:
            if message.token and message.message_id and board_id and sent.under_board != board_id:
                token = replace(message.token, original=False)
                below = SentMessage(message.channel_id, token=token, ephemeral=True)
                await self._client.follow_up(below, self.view())
                if sent.in_channel is message:
                    sent.in_channel, sent.under_board, below = below, board_id, message
                sent.to_delete.append(below)
            else:
                await self._client.show(message, self.view(), self._messages.save)
        except (errors.TokenError, errors.RejectedError, RepostError, ChannelGoneError):
            if sent.in_channel is message:
                sent.in_channel = None

    async def _show_unless_gone(self, message: SentMessage, layout: Layout) -> None:
        with suppress(RepostError):
            await self._client.show(message, layout, self._messages.save)

    async def _sync_dms(self) -> None:
        messages, sent, layouts = self._messages, self.sent, self._layouts
        if sent.dm and sent.dm.message_id and self.is_outdated(sent.dm):
            sent.old_dms.append(sent.dm)
            sent.dm = None

        if sent.in_channel is None:
            await self._show_dm()
        elif sent.dm and not sent.dm_inactive:
            await self._show_unless_gone(sent.dm, layouts.inactive_dm(messages.table, self.view()))
            sent.dm_inactive = sent.in_channel is not None

        for old in [old for old in sent.old_dms if not old.writers]:
            await self._show_unless_gone(old, layouts.old_dm(messages.table, old.round))
            if old in sent.old_dms:
                sent.old_dms.remove(old)

    async def _show_dm(self) -> None:
        messages, sent = self._messages, self.sent
        sent.dm_inactive, number = False, messages.table.status.round

        def latest() -> Layout | None:
            same = self._user_id in messages.table.people and messages.table.status.round == number
            return self.view() if same else None

        if sent.dm and sent.dm.message_id:
            try:
                await self._client.show(sent.dm, self.view(), messages.save, latest)
            except RepostError:
                sent.drop_dm()

        if sent.dm is None and self._is_playing():
            new = await self._new_dm()
            sent.dm = sent.dm or new
        if sent.dm and sent.dm.message_id is None:
            sent.dm.round = number = messages.table.status.round
            await self._client.show(sent.dm, self.view(), messages.save, latest)

    async def _sync_nudge(self) -> None:
        sent, key = self.sent, self._messages.nudge_key(self._user_id)
        if sent.nudge and sent.nudge_for != key:
            sent.to_delete.append(sent.nudge)
            sent.nudge = None
        if key is not None:
            sent.nudge, sent.nudge_for = sent.nudge or await self._new_dm(), key
            table = self._messages.table
            layout = self._layouts.nudge(table, table.people[self._user_id], in_channel=False)
            await self._show_unless_gone(sent.nudge, layout)

    async def _new_dm(self) -> SentMessage:
        sent = self.sent
        sent.dm_channel_id = sent.dm_channel_id or await self._client.open_dm(self._user_id)
        return SentMessage(sent.dm_channel_id)
