"""Keeping the stored votes true to a ballot's reactions, and the reactions under the ballot."""

from collections.abc import Iterable
from contextlib import suppress

from bot.discord_errors import RepostError, TemporaryError
from bot.errors import GameOverError
from bot.games.types import StaleMoveError
from bot.messages.sent import SentMessage
from bot.messages.table_messages import TableMessages
from bot.messages.wanted import WantedMessage
from bot.tables import play
from bot.tables.manager import Change
from bot.ui.layout import LETTERS

Letters = dict[int, list[int]]
"""The letters that each user has reacted with."""


class BallotSync:
    """The parts of a board that take votes, during one pass over the channel."""

    def __init__(self, messages: TableMessages, wanted: Iterable[WantedMessage]) -> None:
        self.parts = [each for each in wanted if each.ballot]
        self._messages, self._sent, self._client = messages, messages.sent, messages.deps.client
        self._step = messages.table.status.step

    @property
    def is_incomplete(self) -> bool:
        """Whether a part or one of its letters is missing, so that people cannot vote."""
        shown = ((self._sent.channel.get(part.key), part.layout.reactions) for part in self.parts)
        return not all(
            message and message.message_id and set(message.reactions).issuperset(letters)
            for message, letters in shown
        )

    async def prepare(self, part: WantedMessage, message: SentMessage) -> None:
        """Before a part is written. If it is to be posted again, let the votes stand without it."""
        message.ballot_step = self._step
        if message.message_id is None:
            self._messages.recount |= message.maybe_sent  # Its reactions have gone unheard.
            if part.key in self._sent.board:
                await self._keep({})

    async def keep_late_votes(self) -> None:
        """Read a replaced part once more before it is deleted: it took reactions until now."""
        for old in list(self._sent.to_delete):
            if self.parts and old.message_id and old.ballot_step == self._step:
                with suppress(RepostError):
                    await self._keep(await self._add_letters(old, {}))
                old.ballot_step = None

    async def _keep(self, letters: Letters) -> None:
        await self._change(lambda table: play.keep_votes(table, self._step, letters))

    async def recount(self) -> None:
        """Read the reactions again. With a part missing, that is left until it has been posted."""
        messages = self._messages
        messages.recount, messages.recounting = False, True
        try:
            if (letters := await self._read()) is None:
                messages.recount = True
            elif self.parts:
                await self._change(lambda table: play.recount(table, self._step, letters))
        except BaseException:
            messages.recount = True
            raise
        finally:
            messages.recounting = False

    async def _read(self) -> Letters | None:
        letters: Letters = {}
        for part in self.parts:
            message = self._sent.channel.get(part.key)
            if message is None or message.message_id is None:
                return None
            try:
                await self._add_letters(message, letters)
            except RepostError:
                self._sent.discard(part.key)
                return None
        return letters

    async def _add_letters(self, message: SentMessage, letters: Letters) -> Letters:
        for user_id, emoji in await self._client.reactions(message, LETTERS):
            if self._messages.deps.forgotten_until(user_id) is None:
                letters.setdefault(user_id, []).append(LETTERS.index(emoji))
        return letters

    async def _change(self, change: Change) -> None:
        with suppress(StaleMoveError, GameOverError):
            await self._messages.deps.tables.change(self._messages.table.id, change)

    async def add_reactions(self) -> None:
        for part in self.parts:
            message = self._sent.channel.get(part.key)
            for emoji in part.layout.reactions:
                if message and message.message_id and emoji not in message.reactions:
                    try:
                        await self._client.react(message, emoji)
                    except RepostError as error:
                        self._sent.discard(part.key)
                        raise TemporaryError(str(error)) from None
