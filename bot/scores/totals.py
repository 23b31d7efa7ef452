"""Storing game results, and keeping each player's totals (their career) consistent with them."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress

from bot.scores import career, stored_careers
from bot.scores.career import Career
from bot.store import results, servers
from bot.store.database import Database, Executor
from bot.store.errors import BusyError
from bot.store.results import NO_GUILD, Result

RETRY_SECONDS = 1


class CareerTotals:
    """Stores game results, and keeps each player's career equal to the sum of their results."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.lock = asyncio.Lock()
        """Held while erasing results, or recomputing players' totals from them.

        Storing a new result does not take it.
        """
        self._amendments: Counter[int] = Counter()

    async def record(self, store: Executor, result: Result) -> Result:
        """Store a result in the caller's transaction, and return it with the rating changes."""
        guild_id = result.guild_id or NO_GUILD
        await results.insert(store, result)
        careers = await stored_careers.load(store, guild_id, result.game, _users(result))
        result = career.add(careers, result, await servers.calendar_of(store, guild_id))
        await stored_careers.save(store, guild_id, result.game, careers)
        return result

    async def amend(self, store: Executor, result: Result) -> None:
        """Update the statistics of a game that is already stored. Do nothing if it was deleted."""
        if (stored := await results.find(store, result.game_id)) is None:
            return
        guild_id = result.guild_id or NO_GUILD
        self._amendments[guild_id] += 1
        await results.update_stats(store, result)
        careers = await stored_careers.load(store, guild_id, result.game, _users(stored))
        stats = {player.user_id: player.stats for player in result.players}
        for player in stored.players:
            if player.user_id and player.user_id in careers and player.user_id in stats:
                careers[player.user_id].add_stats(stats[player.user_id], counted=player.stats)
        await stored_careers.save(store, guild_id, result.game, careers)

    async def mark_stale(self, guild_id: int) -> None:
        """Mark a server's careers (players' totals) for recomputing by `rebuild_stale`.

        A rebuild in progress starts again.
        """
        self._amendments[guild_id] += 1
        await self.database.execute("INSERT OR IGNORE INTO stale_careers VALUES (?)", (guild_id,))

    async def rebuild_stale(self) -> None:
        """Recompute the careers (players' totals) of every server that is marked as out of date.

        The marks are in the database, so those made before a crash count too.
        """
        async with self.lock:
            for (guild_id,) in await self.database.execute("SELECT guild_id FROM stale_careers"):
                while True:
                    with suppress(BusyError):
                        if await self._rebuild(guild_id):
                            break
                    await asyncio.sleep(RETRY_SECONDS)

    async def _rebuild(self, guild_id: int) -> bool:
        """Recompute a server's careers (players' totals) from its results. Return True if stored.

        Returns False, storing nothing, if a result was amended meanwhile. Only the last few results
        are read inside the transaction, so that games are not blocked.
        """
        by_game: dict[str, dict[int, Career]] = defaultdict(dict)
        amendments = self._amendments[guild_id]
        calendar = await servers.calendar_of(self.database, guild_id)

        async def catch_up(store: Executor, last: int) -> int:
            while batch := await results.after(store, guild_id, last):
                last = max(batch)
                for result in batch.values():
                    career.add(by_game[result.game], result, calendar)
            return last

        last = await catch_up(self.database, 0)
        async with self.database.transaction() as store:
            if amendments != self._amendments[guild_id]:
                return False
            await catch_up(store, last)
            # Keep the stored names, which can be newer than those in the latest results.
            sql = "DELETE FROM careers WHERE guild_id = ? RETURNING game, user_id, name"
            for game, user_id, name in await store.execute(sql, (guild_id,)):
                if user_id in by_game[game]:
                    by_game[game][user_id].name = name
            for game, careers in by_game.items():
                await stored_careers.save(store, guild_id, game, careers)
            await store.execute("DELETE FROM stale_careers WHERE guild_id = ?", (guild_id,))
        return True


def _users(result: Result) -> Iterable[int | None]:
    return (player.user_id for player in result.players)
