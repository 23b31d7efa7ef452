"""Keeping the careers equal to the sum of the results."""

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
    """Stores results, and keeps each player's career equal to their sum."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.lock = asyncio.Lock()
        """The lock for erasing results or rebuilding careers. New games do not wait for it."""
        self._amendments: Counter[int] = Counter()

    async def record(self, store: Executor, result: Result) -> Result:
        """Store a result in the caller's transaction, and return it with its ratings."""
        guild_id = result.guild_id or NO_GUILD
        await results.insert(store, result)
        theirs = await stored_careers.load(store, guild_id, result.game, _users(result))
        result = career.add(theirs, result, await servers.calendar_of(store, guild_id))
        await stored_careers.save(store, guild_id, result.game, theirs)
        return result

    async def amend(self, store: Executor, result: Result) -> None:
        """Bring the statistics of a recorded game up to date, unless it has been removed."""
        if (stored := await results.find(store, result.game_id)) is None:
            return
        guild_id = result.guild_id or NO_GUILD
        self._amendments[guild_id] += 1
        await results.update_stats(store, result)
        theirs = await stored_careers.load(store, guild_id, result.game, _users(stored))
        stats = {player.user_id: player.stats for player in result.players}
        for player in stored.players:
            if player.user_id and player.user_id in theirs and player.user_id in stats:
                theirs[player.user_id].add_stats(stats[player.user_id], counted=player.stats)
        await stored_careers.save(store, guild_id, result.game, theirs)

    async def mark_stale(self, guild_id: int) -> None:
        """Have `rebuild_stale` sum a server's careers again, even if it is summing them now."""
        self._amendments[guild_id] += 1
        await self.database.execute("INSERT OR IGNORE INTO stale_careers VALUES (?)", (guild_id,))

    async def rebuild_stale(self) -> None:
        """Sum again whatever was marked as stale, also by a run that was cut short."""
        async with self.lock:
            for (guild_id,) in await self.database.execute("SELECT guild_id FROM stale_careers"):
                while True:
                    with suppress(BusyError):
                        if await self._rebuild(guild_id):
                            break
                    await asyncio.sleep(RETRY_SECONDS)

    async def _rebuild(self, guild_id: int) -> bool:
        """Sum a server's careers from its results. False if one was amended meanwhile.

        Only the last few results are read in the transaction, so that games can go on.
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
            # A career's name can be newer than that in its latest result.
            sql = "DELETE FROM careers WHERE guild_id = ? RETURNING game, user_id, name"
            for game, user_id, name in await store.execute(sql, (guild_id,)):
                if user_id in by_game[game]:
                    by_game[game][user_id].name = name
            for game, theirs in by_game.items():
                await stored_careers.save(store, guild_id, game, theirs)
            await store.execute("DELETE FROM stale_careers WHERE guild_id = ?", (guild_id,))
        return True


def _users(result: Result) -> Iterable[int | None]:
    return (player.user_id for player in result.players)
