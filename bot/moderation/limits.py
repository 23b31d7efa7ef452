"""The limits on how often someone can make the bot post or ping.

What counts towards one is stored, so a restart, a new command or `forget-me` does not reset it.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from bot.errors import RefusalError
from bot.i18n import N_, _
from bot.store.database import Database, Executor
from bot.store.errors import StoreError
from bot.store.results import NO_GUILD
from bot.tables.deadlines import HOUR, MINUTE
from bot.tables.saving import Write
from bot.tables.table import DAY, AnyTable
from bot.text import countdown


class Limit(NamedTuple):
    name: str
    most: int
    seconds: float
    """How long each use counts."""
    refusal: str = ""
    """What to say when it is reached, with `{count}` for `most` and `{when}` for the next use."""


TABLES = Limit(
    "tables",
    15,
    HOUR,
    N_("You have started {count} games in an hour without finishing them. Try again {when}."),
)
"""For one person. A table stops counting once its game has a result."""
POSTS = Limit(
    "posts", 10, 10 * MINUTE, N_("I have posted {count} messages for you lately. Try again {when}.")
)
"""For one person: shares, boards that they move, questions to the table, and hellos."""
SHARES = Limit("shares", 1, 2 * DAY, N_("That has been shared in this channel already."))
"""For one thing in one channel. A daily result can be shared for two days."""
INVITATIONS = Limit("invitations", 1, 365 * DAY)
"""For one game that has ended: the rematches that mention its players."""
DAILY_STARTS = Limit(
    "daily starts",
    5,
    DAY,
    N_("You have started the daily game in {count} channels today. Try again {when}."),
)
"""For one person: the channels in which they start the daily prompt."""
DISCORD_TESTS = Limit(
    "discord tests",
    5,
    HOUR,
    N_("I have run {count} tests on this server in an hour. Try again {when}."),
)
"""For one server: the tests of Discord that `/status` offers."""
DAILY_TRIES = Limit("daily tries", 1, 3 * DAY)
"""For one person and date: a daily hand whose record `forget-me` has deleted."""


class LimitError(RefusalError):
    """A limit has been reached."""


class Limits:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now

    def _hashed(self, limit: Limit, guild_id: int | None, subject: object) -> int:
        return self._database.keyed_hash((limit.name, guild_id, subject))

    @asynccontextmanager
    async def counting(
        self, limit: Limit, guild_id: int | None, subject: object, game_id: str | None = None
    ) -> AsyncIterator[None]:
        """Count the block as a use on a server, unless it raises. Refuse one too many."""
        hashed, now = self._hashed(limit, guild_id, subject), self._now()
        async with self._database.transaction() as store:
            await self.delete_expired(store)
            sql = "SELECT count(*), min(until) FROM counted_uses WHERE subject = ?"
            [(count, first_end)] = await store.execute(sql, (hashed,))
            if count >= limit.most:
                text = limit.refusal and _(limit.refusal)
                raise LimitError(text.format(count=count, when=countdown(first_end)))
            [(use,)] = await store.execute(
                "INSERT INTO counted_uses VALUES (?, ?, ?, ?) RETURNING rowid",
                (guild_id or NO_GUILD, hashed, game_id, now + limit.seconds),
            )
        try:
            yield
        except Exception:
            with suppress(StoreError):
                sql = "DELETE FROM counted_uses WHERE rowid = ? AND subject = ?"
                await self._database.execute(sql, (use, hashed))
            raise

    async def is_reached(self, limit: Limit, guild_id: int | None, subject: object) -> bool:
        hashed = self._hashed(limit, guild_id, subject)
        sql = "SELECT 1 FROM counted_uses WHERE subject = ? AND until > ?"
        return len(await self._database.execute(sql, (hashed, self._now()))) >= limit.most

    async def delete_expired(self, store: Executor) -> None:
        await store.execute("DELETE FROM counted_uses WHERE until <= ?", (self._now(),))

    async def delete_server(self, guild_id: int) -> None:
        await self._database.execute("DELETE FROM counted_uses WHERE guild_id = ?", (guild_id,))


def record(before: AnyTable | None, table: AnyTable) -> Write | None:
    """Once a game has a result, stop counting its table towards the limit of whoever opened it."""
    if table.result is None or (before and before.result):
        return None

    async def write(store: Executor) -> None:
        await store.execute("DELETE FROM counted_uses WHERE game_id = ?", (table.id,))

    return write
