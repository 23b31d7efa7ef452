"""Making a table's public messages right: boards, results, notices and a ballot's reactions."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from bot.errors import GameOverError
from bot.games.types import StaleMoveError
from bot.messages.errors import RepostError, TemporaryError
from bot.messages.layout import LETTERS, Layout
from bot.messages.sent import SentMessage
from bot.messages.table_messages import TableMessages
from bot.messages.wanted import WantedMessage
from bot.tables import play
from bot.tables.table import Ending

BURIED_UNDER = 5
"""How many messages of chat push a board off a phone's screen."""


def must_move(message: SentMessage, wanted: WantedMessage) -> bool:
    """Whether an edit will not do. The bot may not clear a ballot's reactions off a result."""
    return wanted.final and bool(message.reactions)


class ChannelSync:
    """One pass over a channel's messages, for the table as it was when the pass began."""

    def __init__(self, messages: TableMessages) -> None:
        self._messages, self._table, self._sent = messages, messages.table, messages.sent
        self._client = messages.deps.client
        self.wanted = {each.name: each for each in (*messages.wanted(), *self._notices())}

    def _notices(self) -> Iterator[WantedMessage]:
        """What is said in the channel to the players who get no DMs."""
        table, layouts = self._table, self._messages.deps.layouts
        if table.ending or table.guild_id is None:
            return
        for user_id, player in self._sent.players.items():
            seat = table.seat_of(user_id)
            if seat is not None and (player.dms_closed or table.adult):
                if player.dms_closed and not player.knows_my_cards:
                    yield WantedMessage(f"closed:{seat}", layouts.closed_dms(table, seat))
                if key := self._messages.nudge_key(user_id):
                    layout = layouts.nudge(table, seat, in_channel=True)
                    yield WantedMessage(f"nudge:{seat}:{key}", layout)

    async def run(self) -> None:
        """Edit, post and delete until the channel has the wanted messages."""
        sent, all_wanted = self._sent, self.wanted.values()
        if self._table.ending is Ending.CHANNEL_GONE:
            return
        self._discard_unwanted()
        moved = False
        for wanted in all_wanted:
            if moved and wanted.board and not wanted.ballot:
                sent.discard(wanted.name)  # The parts of a board stay in order.
            moved |= await self._show(wanted)
        sent.board = tuple(wanted.name for wanted in all_wanted if wanted.board)
        # A result that is still being written, in answer to a click, is not yet done with.
        results = [(sent.channel.get(wanted.name), wanted) for wanted in all_wanted if wanted.final]
        if all(message and message.digest == wanted.layout.digest for message, wanted in results):
            sent.round = self._table.status.round

        if self._messages.recount:
            await self._recount([wanted for wanted in all_wanted if wanted.ballot])
        for wanted in all_wanted:
            await self._add_reactions(wanted)
        await self._client.delete(sent.to_delete)

    def _discard_unwanted(self) -> None:
        """Stop tracking old results, and delete what is not wanted, or not wanted where it is."""
        for name in self._sent.channel.keys() - self.wanted.keys():
            if self._sent.channel[name].final:
                del self._sent.channel[name]
            else:
                self._sent.discard(name)
        if self._is_buried():
            for name in self._sent.board:
                self._sent.discard(name)

    def _is_buried(self) -> bool:
        """Whether chat has pushed the board out of sight, and a move gives cause to repost it."""
        fixed = any(wanted.anchored or wanted.ballot for wanted in self.wanted.values())
        if fixed or self._messages.chat_count < BURIED_UNDER:
            return False
        return any(
            not message.writers and message.digest != self.wanted[name].layout.digest
            for name, message in self._sent.channel.items()
            if name in self._sent.board
        )

    async def _show(self, wanted: WantedMessage) -> bool:
        """Make one message right, and say whether it had to be posted."""
        messages, sent, show = self._messages, self._sent, self._client.show
        seen = messages.table

        def latest() -> Layout | None:
            """The message after any moves made meanwhile, so that they share this request."""
            newer = messages.wanted() if messages.table is not seen and wanted.board else ()
            same = (new for new in newer if replace(new, layout=wanted.layout) == wanted)
            return next((new.layout for new in same), None)

        message = sent.channel.get(wanted.name)
        if message and not message.writers and must_move(message, wanted):
            sent.discard(wanted.name)
        message = sent.channel.setdefault(wanted.name, SentMessage(seen.channel_id))
        existed = message.message_id is not None or message.writers > 0
        # Nobody needs an ordinary board in order to move.
        can_wait = existed and wanted.board and not (wanted.ballot or wanted.anchored)
        try:
            await show(message, wanted.layout, messages.save, latest, low_priority=can_wait)
        except RepostError:
            sent.discard(wanted.name)
            message = sent.channel[wanted.name] = SentMessage(seen.channel_id)
            existed = False
            messages.recount |= wanted.ballot
            await show(message, wanted.layout, messages.save)
        if wanted.board and not existed:
            messages.chat_count = 0
        message.final = wanted.final
        return not existed and message.message_id is not None

    async def _add_reactions(self, wanted: WantedMessage) -> None:
        if (message := self._sent.channel.get(wanted.name)) and message.message_id:
            for emoji in wanted.layout.reactions:
                if emoji not in message.reactions:
                    with self._reposting_if_gone(wanted):
                        await self._client.react(message, emoji)

    async def _recount(self, ballots: list[WantedMessage]) -> None:
        """Read the ballot's reactions again, and make the stored votes agree with them."""
        messages, step = self._messages, self._table.status.step
        messages.recount, messages.recounting = False, True
        try:
            letters: dict[int, list[int]] = defaultdict(list)
            for wanted in ballots:
                if (message := self._sent.channel.get(wanted.name)) and message.message_id:
                    with self._reposting_if_gone(wanted):
                        for user_id, emoji in await self._client.reactions(message, LETTERS):
                            letters[user_id].append(LETTERS.index(emoji))
            if ballots:
                with suppress(StaleMoveError, GameOverError):
                    tables = messages.deps.tables
                    await tables.change(self._table.id, lambda t: play.recount(t, step, letters))
        except BaseException:
            messages.recount = True
            raise
        finally:
            messages.recounting = False

    @contextmanager
    def _reposting_if_gone(self, ballot: WantedMessage) -> Iterator[None]:
        """Have a ballot posted again, if a request in the block finds that it is gone."""
        try:
            yield
        except RepostError as error:
            self._sent.discard(ballot.name)
            self._messages.recount = True
            raise TemporaryError(str(error)) from None
