"""Keeping the stored votes true to a ballot's reactions, and the reactions under the ballot."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from bot.errors import GameOverError
from bot.games.types import StaleMoveError
from bot.messages.errors import RepostError, TemporaryError
from bot.messages.layout import LETTERS
from bot.messages.table_messages import TableMessages
from bot.messages.wanted import WantedMessage
from bot.tables import play
from bot.tables.manager import Change


class BallotSync:
    """The parts of a board that take votes, during one pass over the channel."""

    def __init__(self, messages: TableMessages, wanted: Iterable[WantedMessage]) -> None:
        self.parts = [each for each in wanted if each.ballot]
        self._messages, self._sent, self._client = messages, messages.sent, messages.deps.client
        self._step = messages.table.status.step

    async def keep_votes(self) -> None:
        """Let the votes stand, before a part is posted without the reactions that it had."""
        await self._change(lambda table: play.keep_votes(table, self._step))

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

    async def _read(self) -> dict[int, list[int]] | None:
        letters: dict[int, list[int]] = defaultdict(list)
        for part in self.parts:
            message = self._sent.channel.get(part.name)
            if message is None or message.message_id is None:
                return None
            try:
                for user_id, emoji in await self._client.reactions(message, LETTERS):
                    letters[user_id].append(LETTERS.index(emoji))
            except RepostError:
                self._sent.discard(part.name)
                return None
        return letters

    async def _change(self, change: Change) -> None:
        with suppress(StaleMoveError, GameOverError):
            await self._messages.deps.tables.change(self._messages.table.id, change)

    async def add_reactions(self) -> None:
        for part in self.parts:
            message = self._sent.channel.get(part.name)
            for emoji in part.layout.reactions:
                if message and message.message_id and emoji not in message.reactions:
                    try:
                        await self._client.react(message, emoji)
                    except RepostError as error:
                        self._sent.discard(part.name)
                        raise TemporaryError(str(error)) from None
