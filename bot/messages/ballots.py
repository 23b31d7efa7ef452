"""Reading a ballot's reactions again, for when their events may have been missed."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from bot.games.types import StaleMoveError
from bot.messages.table_messages import TableMessages
from bot.messages.wanted import WantedMessage
from bot.tables import play
from bot.tables.manager import GameOverError

LETTERS = tuple(chr(ord("🇦") + place) for place in range(26))


async def recount(case: TableMessages, ballots: Sequence[WantedMessage], step: int) -> None:
    """`ballots` are the sheets of this `step`. A reaction that arrives meanwhile asks again."""
    case.recount, case.recounting = False, True
    try:
        letters: dict[int, list[int]] = defaultdict(list)
        for sheet in ballots:
            post = case.ledger.posts.get(sheet.name)
            if post and post.message_id:
                with case.minding(sheet):
                    for user_id, emoji in await case.dependencies.client.reactions(post, LETTERS):
                        letters[user_id].append(LETTERS.index(emoji))
        if ballots:
            with suppress(StaleMoveError, GameOverError):
                await case.dependencies.host.change(
                    case.table.id, lambda table: play.recount(table, step, letters)
                )
    except BaseException:
        case.recount = True
        raise
    finally:
        case.recounting = False
