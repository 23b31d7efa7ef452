"""Keeping the stored votes in step with a ballot's reactions, and adding the bot's own reactions.

A *ballot* is a board on which people vote by reacting with a letter emoji. It may span several
messages, called its parts.
"""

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
"""The letters that each user has reacted with, as indexes into `LETTERS`, by user id."""


class BallotSync:
    """Adds the letter emoji to a table's voting messages, and turns people's reactions into votes.

    One instance serves one update of the table's channel.
    """

    def __init__(self, messages: TableMessages, wanted: Iterable[WantedMessage]) -> None:
        self.parts = [each for each in wanted if each.ballot]
        self._messages, self._sent, self._client = messages, messages.sent, messages.deps.client
        self._step = messages.table.status.step

    @property
    def is_incomplete(self) -> bool:
        """True if a ballot message or a letter reaction is missing, so people cannot vote."""
        shown = ((self._sent.channel.get(part.key), part.layout.reactions) for part in self.parts)
        return not all(
            message and message.message_id and set(message.reactions).issuperset(letters)
            for message, letters in shown
        )

    async def prepare(self, part: WantedMessage, message: SentMessage) -> None:
        """Set `message.ballot_step` to the game's current step, before a voting message is sent.

        If it is being posted again, keep the stored votes, since the new message has no reactions.
        """
        message.ballot_step = self._step
        if message.message_id is None:
            # If an earlier attempt did post the message, the bot has missed its reactions.
            self._messages.recount |= message.maybe_sent
            if part.key in self._sent.board:
                await self._keep_votes({})

    async def keep_late_votes(self) -> None:
        """Store the votes that were cast as reactions on the old copies of a reposted ballot.

        Call it before those copies are deleted.
        """
        for old in list(self._sent.to_delete):
            if self.parts and old.message_id and old.ballot_step == self._step:
                with suppress(RepostError):
                    await self._keep_votes(await self._add_letters(old, {}))
                old.ballot_step = None

    async def _keep_votes(self, letters: Letters) -> None:
        await self._change(lambda table: play.keep_votes(table, self._step, letters))

    async def recount(self) -> None:
        """Fetch the ballot's reactions, and make the stored votes match them.

        If a ballot message is missing, the recount stays pending until that message is posted.
        """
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
        """Fetch the letters (0 for A) that each user has reacted with on the voting messages, by
        id.

        Return None if one of those messages has been deleted or is not yet posted.
        """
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
        """Fetch one message's letter reactions, add them to `letters`, and return `letters`."""
        for user_id, emoji in await self._client.reactions(message, LETTERS):
            if self._messages.deps.forgotten_until(user_id) is None:
                letters.setdefault(user_id, []).append(LETTERS.index(emoji))
        return letters

    async def _change(self, change: Change) -> None:
        with suppress(StaleMoveError, GameOverError):
            await self._messages.deps.tables.change(self._messages.table.id, change)

    async def add_reactions(self) -> None:
        """Add the letter reactions that the bot has not yet put under the ballot's messages."""
        for part in self.parts:
            message = self._sent.channel.get(part.key)
            for emoji in part.layout.reactions:
                if message and message.message_id and emoji not in message.reactions:
                    try:
                        await self._client.react(message, emoji)
                    except RepostError as error:
                        self._sent.discard(part.key)
                        raise TemporaryError(str(error)) from None
