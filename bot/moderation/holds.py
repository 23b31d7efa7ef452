"""Holds: temporary blocks on a person.

A hold is either a moderator's bar on writing cards on one server, or the day after `forget-me` in
which the person cannot play. Holds are stored by a keyed hash of the user id, so `forget-me` need
not erase them.
"""

from collections.abc import Callable, Iterable

from bot.store.database import Database
from bot.store.results import NO_GUILD
from bot.tables.table import DAY
from bot.timers import Timer, Timers

BAR_DAYS = 30
FORGOTTEN_SECONDS = DAY
"""How long a person cannot play after using `forget-me`."""
EXPIRY = Timer("expire_holds")


class Holds:
    """Who is temporarily barred from writing cards on a server, or from playing after `forget-me`.

    These blocks ("holds") and their end times are cached in memory, as every click checks them.
    """

    def __init__(self, database: Database, timers: Timers, now: Callable[[], float]) -> None:
        self.hash_of = database.keyed_hash
        self._database, self._timers, self._now = database, timers, now
        self._until: dict[tuple[int | None, int], float] = {}
        """When each hold ends, by (server id, the person's keyed hash)."""
        timers.handlers[EXPIRY.job] = self._delete_expired

    async def load(self) -> None:
        rows = await self._database.execute("SELECT guild_id, person, until FROM holds")
        self._until = {(guild_id, person): until for guild_id, person, until in rows}
        self._set_timer()

    def forgotten_until(self, user_id: int) -> float | None:
        return self._held_until(NO_GUILD, self.hash_of(user_id))

    def barred_until(self, guild_id: int | None, person_hash: int) -> float | None:
        return self._held_until(guild_id, person_hash) if guild_id else None

    def last_bar_ends(self, guild_id: int | None) -> float | None:
        ends = (until for (guild, _person), until in self._until.items() if guild == guild_id)
        return max(ends, default=None)

    async def note_forgotten(self, user_id: int, at: float) -> None:
        await self._hold(NO_GUILD, [self.hash_of(user_id)], at + FORGOTTEN_SECONDS)

    async def bar(self, guild_id: int, person_hashes: Iterable[int]) -> None:
        """Bar people from writing cards on a server for `BAR_DAYS` days.

        The placeholder -1 is always barred too, so `last_bar_ends` changes even for an empty list.
        Otherwise it would reveal whether the removed text came from a computer or a person.
        """
        await self._hold(guild_id, [-1, *person_hashes], self._now() + BAR_DAYS * DAY)

    async def lift_bars(self, guild_id: int) -> None:
        await self._database.execute("DELETE FROM holds WHERE guild_id = ?", (guild_id,))
        self._until = {key: until for key, until in self._until.items() if key[0] != guild_id}

    def _set_timer(self) -> None:
        self._timers.set(EXPIRY, min(self._until.values(), default=None))

    def _held_until(self, guild_id: int, person_hash: int) -> float | None:
        until = self._until.get((guild_id, person_hash), 0)
        return until if until > self._now() else None

    async def _hold(self, guild_id: int, person_hashes: list[int], until: float) -> None:
        rows = [(guild_id, person, until) for person in person_hashes]
        await self._database.execute_many("INSERT OR REPLACE INTO holds VALUES (?, ?, ?)", rows)
        self._until |= {(guild_id, person): until for person in person_hashes}
        self._set_timer()

    async def _delete_expired(self, _subject: str) -> None:
        now = self._now() + 1  # A timer can run a moment early.
        await self._database.execute("DELETE FROM holds WHERE until <= ?", (now,))
        self._until = {key: until for key, until in self._until.items() if until > now}
        self._set_timer()
