"""A server's winning sentences and poems."""

import json
import random
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Executor
from bot.store.results import NEWEST

_DRAWS = 20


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
    """Its laughs and its votes."""

    @property
    def checksum(self) -> str:
        """A hash of the content, which tells it from a later highlight with the same number."""
        return f"{zlib.crc32(repr((self.game_id, self.prompt, self.answers)).encode()):x}"


async def keep(store: Executor, highlights: Iterable[Highlight]) -> None:
    """Store the highlights, each under its server's next number."""
    await store.execute_many(
        """
        INSERT INTO highlights
        SELECT ?, coalesce(max(number), 0) + 1, ?, ?, ?, ?, ?, ?, ?
        FROM highlights WHERE guild_id = ?
        """,
        [(h.guild_id, *h[2:-2], json.dumps(h.answers), h.laughs, h.guild_id) for h in highlights],
    )


async def delete_by_answers(
    store: Executor, guild_id: int, game_id: str, answers: tuple[str, ...]
) -> None:
    sql = "DELETE FROM highlights WHERE guild_id = ? AND game_id = ? AND answers = ?"
    await store.execute(sql, (guild_id, game_id, json.dumps(answers)))


async def _select(
    store: Executor, guild_id: int, which: str, *values: object, adult: bool
) -> list[Highlight]:
    which = which if adult else f"adult = 0 AND {which}"
    sql = f"SELECT * FROM highlights WHERE guild_id = ? AND {which}"  # noqa: S608 - literals
    rows = await store.execute(sql, (guild_id, *values))
    return [Highlight._make((*row[:-2], tuple(json.loads(row[-2])), row[-1])) for row in rows]


async def before(
    store: Executor, guild_id: int, number: int, count: int, *, adult: bool
) -> list[Highlight]:
    """The highlights before this number, newest first. Adult ones only if `adult`."""
    which = "number < ? ORDER BY number DESC LIMIT ?"
    return await _select(store, guild_id, which, number, count, adult=adult)


async def by_laughs(
    store: Executor, guild_id: int, skip: int, count: int, *, adult: bool
) -> list[Highlight]:
    """The highlights with the most laughs first, and of equals the newest."""
    which = "1 ORDER BY laughs DESC, number DESC LIMIT ? OFFSET ?"
    return await _select(store, guild_id, which, count, skip, adult=adult)


async def find(store: Executor, guild_id: int, number: int, *, adult: bool) -> Highlight | None:
    return next(iter(await _select(store, guild_id, "number = ?", number, adult=adult)), None)


async def find_again(
    store: Executor, guild_id: int, number: int, checksum: str, *, adult: bool
) -> Highlight | None:
    """The one that a button was made for, unless it has gone or another has its number."""
    found = await find(store, guild_id, number, adult=adult)
    return found if found and found.checksum == checksum else None


async def at_random(store: Executor, guild_id: int, *, adult: bool) -> Highlight | None:
    """A random one, found by trying numbers, since counting the rows would take longer."""
    newest = await before(store, guild_id, NEWEST, 1, adult=adult)
    if not newest:
        return None
    for _draw in range(_DRAWS):
        if found := await find(store, guild_id, random.randint(1, newest[0].number), adult=adult):
            return found
    return newest[0]


async def has_any(store: Executor, guild_id: int, user_id: int) -> bool:
    return bool(await _select(store, guild_id, "user_id = ? LIMIT 1", user_id, adult=True))
