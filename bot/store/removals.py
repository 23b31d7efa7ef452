"""Storing each server's hidden cards and struck texts.

They are cached in memory, because every played card is checked against them.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from bot.decks.removed import Removed, key_of
from bot.store.database import Database, Executor

_NOTHING = Removed()


class Removals:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_guild: dict[int, Removed] = {}

    def __getitem__(self, guild_id: int | None) -> Removed:
        return self._by_guild.get(guild_id or 0, _NOTHING)

    async def load(self) -> None:
        self._by_guild.update(await _read(self._database))

    async def hide(self, guild_id: int, text: str) -> None:
        async with self.transaction(guild_id) as store:
            sql = "INSERT OR IGNORE INTO hidden_cards VALUES (?, ?)"
            await store.execute(sql, (guild_id, text))

    async def strike(self, guild_id: int, keys: Iterable[int]) -> None:
        async with self.transaction(guild_id) as store:
            sql = "INSERT OR IGNORE INTO struck_texts VALUES (?, ?)"
            await store.execute_many(sql, [(guild_id, key) for key in keys])

    async def restore(self, store: Executor, guild_id: int, texts: Iterable[str]) -> None:
        """Make hidden or struck texts playable again. `store` must come from `self.transaction`."""
        keys = set(map(key_of, texts))
        hidden = [(guild_id, text) for text in self[guild_id].hidden if key_of(text) in keys]
        await store.execute_many("DELETE FROM hidden_cards WHERE guild_id = ? AND text = ?", hidden)
        struck = [(guild_id, key) for key in keys]
        await store.execute_many("DELETE FROM struck_texts WHERE guild_id = ? AND key = ?", struck)

    async def delete_server(self, guild_id: int) -> None:
        async with self.transaction(guild_id) as store:
            await store.execute("DELETE FROM hidden_cards WHERE guild_id = ?", (guild_id,))
            await store.execute("DELETE FROM struck_texts WHERE guild_id = ?", (guild_id,))

    @asynccontextmanager
    async def transaction(self, guild_id: int) -> AsyncIterator[Executor]:
        """Open a transaction for changing a server's removals.

        The cache is updated after the commit.
        """
        async with self._database.transaction() as store:
            yield store
            now = await _read(store, guild_id)
        self._by_guild[guild_id] = now.get(guild_id, _NOTHING)


async def _read(store: Executor, guild_id: int | None = None) -> dict[int, Removed]:
    """Load the removals by server id, for one server, or for all if `guild_id` is None."""
    which, values = ("WHERE guild_id = ?", [guild_id]) if guild_id else ("", [])
    hidden, struck = defaultdict[int, list[str]](list), defaultdict[int, set[int]](set)
    sql = f"SELECT guild_id, text FROM hidden_cards {which} ORDER BY text"  # noqa: S608 - literals
    for guild, text in await store.execute(sql, values):
        hidden[guild].append(text)
    sql = f"SELECT guild_id, key FROM struck_texts {which}"  # noqa: S608 - literals
    for guild, key in await store.execute(sql, values):
        struck[guild].add(key)
    return {
        guild: Removed(tuple(hidden[guild]), frozenset(struck[guild]))
        for guild in {*hidden, *struck}
    }
