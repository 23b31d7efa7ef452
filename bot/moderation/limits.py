"""Rate limits on how often someone can make the bot post or ping.

Each use is stored, so a restart, a new command or `forget-me` does not reset a limit.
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
    """A rate limit: at most `most` uses in any period of `seconds`."""

    name: str
    most: int
    seconds: float
    refusal: str = ""
    """The message when the limit is reached. `{count}` is `most`, and `{when}` is when to retry."""


TABLES = Limit(
    "tables",
    15,
    HOUR,
    N_("You have started {count} games in an hour without finishing them. Try again {when}."),
)
"""Limits the tables that one person opens. A table stops counting once its game has a result."""
POSTS = Limit(
    "posts", 10, 10 * MINUTE, N_("I have posted {count} messages for you lately. Try again {when}.")
)
"""Limits the public messages that one person makes the bot post, such as shared results, reposted
game boards, proposals for players to vote on, and replies to a mention.
"""
SHARES = Limit("shares", 1, 2 * DAY, N_("That has been shared in this channel already."))
"""Lets each item be shared once in a channel. Two days is how long a daily result is shareable."""
INVITATIONS = Limit("invitations", 1, 365 * DAY)
"""Lets only one rematch of a finished game mention that game's players."""
DAILY_STARTS = Limit(
    "daily starts",
    5,
    DAY,
    N_("You have started the daily game in {count} channels today. Try again {when}."),
)
"""Limits the number of channels in which one person starts the daily prompt."""
DISCORD_TESTS = Limit(
    "discord tests",
    5,
    HOUR,
    N_("I have run {count} tests on this server in an hour. Try again {when}."),
)
"""Limits how often one server runs the Discord self-test in `/status`."""
DAILY_TRIES = Limit("daily tries", 1, 3 * DAY)
"""Allows a person one try at each date's solo daily hand, even if `forget-me` erased that try."""


class LimitError(RefusalError):
    """A refusal because a rate limit has been reached."""


class Limits:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now

    def _hashed(self, limit: Limit, guild_id: int | None, subject: object) -> int:
        return self._database.keyed_hash((limit.name, guild_id, subject))

    @asynccontextmanager
    async def counting(
        self, limit: Limit, guild_id: int | None, subject: object, game_id: str | None = None
    ) -> AsyncIterator[None]:
        """Count the `with` block as one use by `subject`, or raise LimitError if none is left.

        The use is not counted if the block raises. If `game_id` is given, the use stops counting
        when that game has a result.
        """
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
    """Return the database write that stops a table counting towards its opener's `TABLES` limit.

    Returns None unless the game has just got its result.
    """
    if table.result is None or (before and before.result):
        return None

    async def write(store: Executor) -> None:
        await store.execute("DELETE FROM counted_uses WHERE game_id = ?", (table.id,))

    return write
