"""Reading a ballot's reactions again, for when their events may have been missed."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from bot.errors import GameOverError
from bot.games.types import StaleMoveError
from bot.messages.layout import LETTERS
from bot.messages.table_messages import TableMessages
from bot.messages.wanted import WantedMessage
from bot.tables import play


async def recount(messages: TableMessages, ballots: Sequence[WantedMessage], step: int) -> None:
    """Read the reactions on the ballots of this `step`, and make the stored votes agree."""
    messages.recount, messages.recounting = False, True
    try:
        letters: dict[int, list[int]] = defaultdict(list)
        for wanted in ballots:
            message = messages.sent.channel.get(wanted.name)
            if message and message.message_id:
                with messages.reposting_if_gone(wanted):
                    for user_id, emoji in await messages.deps.client.reactions(message, LETTERS):
                        letters[user_id].append(LETTERS.index(emoji))
        if ballots:
            with suppress(StaleMoveError, GameOverError):
                await messages.deps.tables.change(
                    messages.table.id, lambda table: play.recount(table, step, letters)
                )
    except BaseException:
        messages.recount = True
        raise
    finally:
        messages.recounting = False
