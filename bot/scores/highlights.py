"""Storing a server's *highlights*, its winning sentences and poems, and where each may be shown."""

import asyncio
import json
import random
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.decks.removed import Removed, keys_to_strike
from bot.store import suggestions
from bot.store.database import Database, Executor
from bot.store.results import NEWEST
from bot.store.suggestions import Suggestion

_DRAWS = 20
_PAGE_ROWS = 1000
_COLUMNS = "guild_id, number, game_id, user_id, name, adult, prompt, answers, laughs"
_COLUMNS += ", channel_id, written"


class Highlight(NamedTuple):
    guild_id: int
    number: int
    game_id: str
    user_id: int | None
    name: str
    adult: bool
    prompt: str | None
    answers: tuple[str, ...]
    laughs: int = 0
    """The sentence's votes and laughs (😂 reactions), added together."""
    channel_id: int = 0
    """The channel in which the sentence was played, or 0 for an old row that did not record it."""
    written: tuple[str, ...] = ()
    """The answers that the player typed, as opposed to those dealt from the deck."""

    @property
    def checksum(self) -> str:
        """A hash of the sentence and its game's id, which buttons carry along with its `number`.

        A deleted sentence's number can be reused, and the hash then tells the two sentences apart.
        """
        return f"{zlib.crc32(repr((self.game_id, self.prompt, self.answers)).encode()):x}"


class Readers(NamedTuple):
    """The audience of a query for winning sentences: a server's channel, or one person in it.

    Adult sentences are shown only in age-restricted channels, and those with a player-typed card
    only in the channel where they were played.
    """

    guild_id: int
    channel_id: int
    adult: bool
    """True if the channel is age-restricted."""
    user_id: int | None = None
    """The id of the only user who will see the winning sentences. None for the whole channel."""


_MAY_BE_SHOWN = """
    guild_id = ? AND NOT hidden
    AND (written = '[]' OR channel_id = ? OR (channel_id = 0 AND user_id = ?))
"""
"""The SQL condition for a highlight that may be shown.

A sentence with a written card is shown only in the channel where it was played. If that channel is
unknown, the sentence is shown only to its author.
"""


async def keep(store: Executor, highlights: Iterable[Highlight]) -> None:
    """Store winning sentences, giving each the next number in its server's sequence."""
    await store.execute_many(
        f"""
        INSERT INTO highlights ({_COLUMNS})
        SELECT ?, coalesce(max(number), 0) + 1, ?, ?, ?, ?, ?, ?, ?, ?, ?
        FROM highlights WHERE guild_id = ?
        """,  # noqa: S608 - literals
        [
            (
                *(each.guild_id, each.game_id, each.user_id, each.name, each.adult, each.prompt),
                *(json.dumps(each.answers), each.laughs, each.channel_id, json.dumps(each.written)),
                each.guild_id,
            )
            for each in highlights
        ],
    )


async def suggest_written(store: Executor, winner: Highlight) -> None:
    """Add a winning sentence's player-typed cards to the server's suggestions for new deck cards.

    Does nothing if the author is a computer or has had their data erased.
    """
    if (user_id := winner.user_id or 0) > 0:
        place = winner.guild_id, winner.channel_id, user_id
        for text in winner.written:
            suggestion = Suggestion(*place, text, adult=winner.adult, won=True)
            await suggestions.add(store, suggestion)  # Dropped if it would exceed a limit.


async def _select(
    store: Executor, readers: Readers, which: str, *values: object
) -> list[Highlight]:
    which = which if readers.adult else f"adult = 0 AND {which}"
    sql = f"SELECT {_COLUMNS} FROM highlights WHERE {_MAY_BE_SHOWN} AND {which}"  # noqa: S608
    place = readers.guild_id, readers.channel_id, readers.user_id
    found = map(Highlight._make, await store.execute(sql, (*place, *values)))
    return [
        each._replace(answers=_texts(each.answers), written=_texts(each.written)) for each in found
    ]


def _texts(stored: Any) -> tuple[str, ...]:
    return tuple(json.loads(stored))


async def before(store: Executor, readers: Readers, number: int, count: int) -> list[Highlight]:
    """Return up to `count` winning sentences numbered below `number`, newest first.

    Only those that may be shown to `readers` (a channel, or one person in it) are included.
    """
    return await _select(store, readers, "number < ? ORDER BY number DESC LIMIT ?", number, count)


async def by_laughs(store: Executor, readers: Readers, skip: int, count: int) -> list[Highlight]:
    """Return up to `count` winning sentences, by most votes plus 😂 reactions and then newest.

    The first `skip` are omitted, as are all that may not be shown in the channel of `readers`.
    """
    which = "1 ORDER BY laughs DESC, number DESC LIMIT ? OFFSET ?"
    return await _select(store, readers, which, count, skip)


async def find(store: Executor, readers: Readers, number: int) -> Highlight | None:
    return next(iter(await _select(store, readers, "number = ?", number)), None)


async def find_again(
    store: Executor, readers: Readers, number: int, checksum: str
) -> Highlight | None:
    """Return the winning sentence that a button refers to by `number` and `checksum`.

    None if it is gone, or another sentence has reused its number.
    """
    found = await find(store, readers, number)
    return found if found and found.checksum == checksum else None


async def at_random(store: Executor, readers: Readers) -> Highlight | None:
    """Return a random winning sentence that may be shown in the channel of `readers`, or None.

    Tries random row numbers, as counting rows would be slower. If all miss, returns the newest
    sentence, so None means that there is none to show.
    """
    newest = await before(store, readers, NEWEST, 1)
    if not newest:
        return None
    for _draw in range(_DRAWS):
        if found := await find(store, readers, random.randint(1, newest[0].number)):
            return found
    return newest[0]


async def other_channels(store: Executor, readers: Readers, count: int) -> list[int]:
    """Return the ids of up to `count` channels that have winning sentences with player-typed cards.

    They are in the server `readers.guild_id`, and exclude `readers.channel_id`. The channel with
    the newest such sentence comes first.
    """
    rows = await store.execute(
        """
        SELECT channel_id FROM highlights
        WHERE guild_id = ? AND written != '[]' AND NOT hidden AND channel_id NOT IN (0, ?)
        GROUP BY channel_id ORDER BY max(number) DESC LIMIT ?
        """,
        (readers.guild_id, readers.channel_id, count),
    )
    return [channel_id for (channel_id,) in rows]


async def has_any(store: Executor, guild_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM highlights WHERE guild_id = ? AND user_id = ? LIMIT 1"
    return bool(await store.execute(sql, (guild_id, user_id)))


async def apply_removals(database: Database, guild_id: int, removed: Removed) -> None:
    """Make a server's stored winning sentences match its list of removed texts.

    A sentence that a moderator removed is deleted. One with a removed deck card is hidden until the
    card is restored. Works in batches, so that games are not blocked meanwhile.
    """
    read = """
        SELECT number, prompt, answers, written, hidden FROM highlights
        WHERE guild_id = ? AND number > ? ORDER BY number LIMIT ?
    """
    same = "WHERE guild_id = ? AND number = ? AND answers = ?"
    last = 0
    while rows := await database.execute(read, (guild_id, last, _PAGE_ROWS)):
        last = rows[-1][0]
        struck, changed = await asyncio.to_thread(_rows_to_change, guild_id, rows, removed)
        if struck or changed:
            async with database.transaction() as store:
                await store.execute_many(f"DELETE FROM highlights {same}", struck)  # noqa: S608
                await store.execute_many(f"UPDATE highlights SET hidden = ? {same}", changed)  # noqa: S608


def _rows_to_change(
    guild_id: int, rows: list[Any], removed: Removed
) -> tuple[list[Any], list[Any]]:
    """Compare stored winning sentences with the removed texts, and return two lists of SQL values.

    The first is for the rows to delete, and the second for those whose `hidden` flag must change.
    """
    struck, changed = [], []
    for number, prompt, stored, written, was_hidden in rows:
        answers = _texts(stored)
        is_removed = removed.has_sentence(prompt, answers)
        if is_removed and keys_to_strike(prompt, answers, _texts(written)) & removed.struck:
            struck.append((guild_id, number, stored))
        elif is_removed != was_hidden:
            changed.append((is_removed, guild_id, number, stored))
    return struck, changed
