"""Updating a table's public messages: the board, results, proposals and reminders."""

from bot.discord_errors import BlockedError, RepostError
from bot.messages import reminders
from bot.messages.ballot import BallotSync
from bot.messages.sent import SentMessage
from bot.messages.table_messages import BURIED_UNDER, CHANNEL, WATCHED_BURIED_UNDER, TableMessages
from bot.messages.wanted import WantedMessage
from bot.status.troubles import Kind
from bot.ui.layout import Layout


def must_move(message: SentMessage, wanted: WantedMessage) -> bool:
    """True if the message must be deleted and posted again instead of edited.

    That is so when a message that took votes by reaction is to show the round's result, as the bot
    may lack permission to remove the reactions.
    """
    return wanted.final and bool(message.reactions)


class ChannelSync:
    """One update of a table's public messages, for the table as it was when the update began."""

    def __init__(self, messages: TableMessages, *, can_wait: bool = False) -> None:
        self._messages, self._table, self._sent = messages, messages.table, messages.sent
        self._client = messages.deps.client
        self._wait = self._table.status.wait_key
        pings = reminders.in_channel(messages)
        self.wanted = {each.key: each for each in (*messages.wanted(), *pings)}
        self._ballot = BallotSync(messages, self.wanted.values())
        self._can_wait = can_wait
        self.board_waits = False
        """True if this update postponed its edit of the board, as Discord's rate limit was near."""

    async def show(self) -> None:
        """Edit and post messages until the channel shows the table's current state.

        Old round results stay in the channel, and any other old message is queued for deletion.
        """
        messages, sent, all_wanted = self._messages, self._sent, self.wanted.values()
        sent.ballot = bool(self._ballot.parts)
        queue, rejected = messages.queue(CHANNEL), messages.rejected
        queue.needed |= sent.round != self._table.status.round or self._ballot.is_incomplete
        self._discard_unwanted()
        if messages.recount:
            await self._ballot.recount()
        moved = False
        for wanted in all_wanted:
            if moved and wanted.board and not wanted.ballot:
                sent.discard(wanted.key)  # Post it again, to keep the board's messages in order.
            moved |= await self._show(wanted)
        # Run again after a new rejection, so that a reminder for several players is split up.
        queue.dirty |= bool(messages.rejected - rejected)
        sent.board = tuple(wanted.key for wanted in all_wanted if wanted.board)
        # The round counts as shown only once every result is. One may still be being written, in
        # response to a click.
        results = [(sent.channel.get(wanted.key), wanted) for wanted in all_wanted if wanted.final]
        if all(message and message.digest == wanted.layout.digest for message, wanted in results):
            sent.round = self._table.status.round

        if messages.recount and sent.ballot:
            await self._ballot.recount()
            queue.dirty |= messages.recount and not messages.answering
        await self._ballot.add_reactions()
        await self._ballot.keep_late_votes()

    def _discard_unwanted(self) -> None:
        """Stop tracking the channel messages that the table's layouts no longer include.

        Round results stay in the channel, and the rest are queued for deletion. So is a board that
        chat has pushed out of sight, which is then posted again.
        """
        for key in self._sent.channel.keys() - self.wanted.keys():
            if self._sent.channel[key].final:
                self._sent.stop_updating(key)
            else:
                self._sent.discard(key)
        if self._is_buried():
            for key in self._sent.board:
                self._sent.discard(key)
        self._sent.wait = self._wait

    def _is_buried(self) -> bool:
        """True if the board (the game's main messages) should be reposted below newer chat now.

        After enough chat, most boards are reposted when their content changes. One that people may
        be about to click or react to is reposted only at the game's next turn or phase.
        """
        if any(wanted.anchored or wanted.ballot for wanted in self.wanted.values()):
            is_new = self._sent.wait not in {None, self._wait}
            return is_new and self._messages.chat_count >= WATCHED_BURIED_UNDER
        if self._messages.chat_count < BURIED_UNDER:
            return False
        return any(
            not message.writers and message.digest != self.wanted[key].layout.digest
            for key, message in self._sent.channel.items()
            if key in self._sent.board
        )

    def _must_wait(self, wanted: WantedMessage, message: SentMessage) -> bool:
        """True if this edit should be postponed because Discord's rate limit is nearly reached.

        Only an edit of the game's main messages is postponed, and only if nobody has to click or
        react to them in order to move.
        """
        is_ordinary = wanted.board and not (wanted.ballot or wanted.anchored)
        return (
            self._can_wait
            and is_ordinary
            and self._client.takes_counted_edit(message, wanted.layout)
            and self._messages.deps.request_budget.is_exhausted
        )

    def _without_text(self, layout: Layout, by_automod: bool) -> Layout:
        """Record for `/status` that Discord rejected a message, and return a substitute layout.

        It keeps the buttons and mentions, and replaces the rest with a notice of the rejection.
        """
        deps, table = self._messages.deps, self._table
        kind = Kind.AUTOMOD if by_automod else Kind.REJECTED
        deps.troubles.note(table.guild_id, table.channel_id, kind)
        return deps.layouts.without_text(table, layout, by_automod)

    async def _show(self, wanted: WantedMessage) -> bool:
        """Edit or post one channel message, unless it already shows the layout in `wanted`.

        Return True if it was posted as a new message.
        """
        messages, sent = self._messages, self._sent

        async def show(message: SentMessage) -> None:
            if wanted.ballot:
                await self._ballot.prepare(wanted, message)
            is_repost = wanted.board and sent.board and message.message_id is None
            shown = wanted.reposted() if is_repost else wanted
            await self._client.show(
                message,
                shown.layout,
                messages,
                opening=shown.opening,
                fallback=self._without_text,
            )

        message = sent.channel.get(wanted.key)
        if message and not message.writers and must_move(message, wanted):
            sent.discard(wanted.key)
        message = sent.channel.setdefault(wanted.key, SentMessage(self._table.channel_id))
        existed = message.message_id is not None or message.writers > 0
        if self._must_wait(wanted, message):
            self.board_waits = True
            return False
        try:
            await show(message)
        except RepostError:
            sent.discard(wanted.key)
            if wanted.key in sent.amended:
                messages.queue(CHANNEL).dirty = True
                return False
            message = sent.channel[wanted.key] = SentMessage(self._table.channel_id)
            existed = False
            wanted = wanted.reposted() if wanted.final else wanted
            await show(message)
        if message.rejected and message.message_id is None and (wanted.board or wanted.final):
            raise BlockedError("rejected even without its text")
        if wanted.board and not existed:
            messages.chat_count = 0
        message.final = wanted.final
        return not existed and message.message_id is not None
