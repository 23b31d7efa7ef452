"""`Troubles`: what has lately gone wrong on each server. It holds nothing about any person."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from bot.discord_errors import (
    AutoModError,
    BlockedError,
    DeliveryError,
    MissingPermissionsError,
    RejectedError,
)
from bot.store.database import Database
from bot.store.errors import BusyError, FullError, StoreError
from bot.tables.table import DAY
from bot.timers import Timer, Timers

MOST_KEPT = 5
KEPT_DAYS = 7
SAVE = Timer("save_troubles")
SAVE_SECONDS = 5
"""How long troubles gather before they are stored, as one failure may bring many."""


class Kind(StrEnum):
    PERMISSION = "permission"
    REFUSED = "refused"
    AUTOMOD = "automod"
    REJECTED = "rejected"
    DELAYED = "delayed"
    PRIVATE_VIEW = "private_view"
    UNANSWERED = "unanswered"
    DISK_FULL = "disk_full"
    DATABASE_BUSY = "database_busy"
    DATABASE = "database"
    UNREADABLE = "unreadable"
    BUG = "bug"


_KIND_OF_ERROR = {
    AutoModError: Kind.AUTOMOD,
    RejectedError: Kind.REJECTED,
    MissingPermissionsError: Kind.PERMISSION,
    BlockedError: Kind.REFUSED,
    DeliveryError: Kind.DELAYED,
    FullError: Kind.DISK_FULL,
    BusyError: Kind.DATABASE_BUSY,
    StoreError: Kind.DATABASE,
}
"""The first that fits is used. Any other error is a bug."""


class Trouble(NamedTuple):
    channel_id: int
    """Where it happened, or 0 if that is not known."""
    kind: Kind
    detail: str
    """Permissions' English names with commas between, Discord's codes, or an error's type."""
    at: float
    """When it last happened."""


class Troubles:
    """Notes a trouble in memory, and stores it a little later, as the database may be failing."""

    def __init__(self, database: Database, timers: Timers, now: Callable[[], float]) -> None:
        self._database, self._timers, self._now = database, timers, now
        self._by_server: dict[int, list[Trouble]] = {}
        self._unsaved: set[int] = set()
        timers.handlers[SAVE.job] = lambda _subject: self.save()

    async def load(self) -> None:
        await self.delete_old()
        rows = await self._database.execute("SELECT * FROM troubles ORDER BY at DESC")
        for guild_id, channel_id, kind, detail, at in rows:
            trouble = Trouble(channel_id, Kind(kind), detail, at)
            self._by_server.setdefault(guild_id, []).append(trouble)

    def of_server(self, guild_id: int) -> list[Trouble]:
        """A server's latest troubles, newest first."""
        oldest = self._now() - KEPT_DAYS * DAY
        return [each for each in self._by_server.get(guild_id, ()) if each.at > oldest]

    def note(
        self, guild_id: int | None, channel_id: int | None, kind: Kind, detail: str = ""
    ) -> None:
        """Note a trouble, in place of an earlier one of its kind in its channel."""
        if guild_id is None:
            return
        new = Trouble(channel_id or 0, kind, detail, self._now())
        others = (each for each in self.of_server(guild_id) if each[:2] != new[:2])
        self._by_server[guild_id] = [new, *others][:MOST_KEPT]
        self._unsaved.add(guild_id)
        if not self._timers.is_set(SAVE):
            self._timers.set(SAVE, self._now() + SAVE_SECONDS)

    def note_error(self, guild_id: int | None, channel_id: int | None, error: Exception) -> None:
        """Note an error without its message, which may hold a card or a path, unless Discord's."""
        kinds = (kind for family, kind in _KIND_OF_ERROR.items() if isinstance(error, family))
        kind = next(kinds, Kind.BUG)
        if isinstance(error, MissingPermissionsError):
            detail = error.names
        elif isinstance(error, DeliveryError):
            detail = str(error)
        else:
            detail = type(error).__name__ if kind is Kind.BUG else ""
        self.note(guild_id, channel_id, kind, detail)

    async def save(self) -> None:
        for guild_id in list(self._unsaved):
            troubles = self._by_server[guild_id]
            async with self._database.transaction() as store:
                await store.execute("DELETE FROM troubles WHERE guild_id = ?", (guild_id,))
                rows = ((guild_id, *each) for each in troubles)
                await store.execute_many("INSERT INTO troubles VALUES (?, ?, ?, ?, ?)", rows)
            if self._by_server[guild_id] is troubles:
                self._unsaved.discard(guild_id)

    async def delete_old(self) -> None:
        oldest = self._now() - KEPT_DAYS * DAY
        await self._database.execute("DELETE FROM troubles WHERE at <= ?", (oldest,))
