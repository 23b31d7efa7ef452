"""Recording each server's recent failures ("troubles") for `/status`, with no personal data."""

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
"""How long to collect failures for `/status` before storing them, since one may cause many more."""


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
"""The kind of trouble for each error class. The first match wins, and no match means a bug."""


class Trouble(NamedTuple):
    """A failure on a server, such as a missing permission or a message that was not delivered."""

    channel_id: int
    """The channel where the failure happened, or 0 if that is not known."""
    kind: Kind
    detail: str
    """Depends on `kind`: comma-separated permission names, Discord's error codes, or an error type.
    """
    at: float
    """When the failure last happened, as a Unix time."""


class Troubles:
    """Each server's recent failures.

    They are kept in memory and stored after a short delay, since the database may be what is
    failing.
    """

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
        """Return a server's failures from the last `KEPT_DAYS` days, newest first."""
        oldest = self._now() - KEPT_DAYS * DAY
        return [each for each in self._by_server.get(guild_id, ()) if each.at > oldest]

    def note(
        self, guild_id: int | None, channel_id: int | None, kind: Kind, detail: str = ""
    ) -> None:
        """Record a failure, replacing any earlier one of the same kind in the same channel."""
        if guild_id is None:
            return
        new = Trouble(channel_id or 0, kind, detail, self._now())
        others = (each for each in self.of_server(guild_id) if each[:2] != new[:2])
        self._by_server[guild_id] = [new, *others][:MOST_KEPT]
        self._unsaved.add(guild_id)
        if not self._timers.is_set(SAVE):
            self._timers.set(SAVE, self._now() + SAVE_SECONDS)

    def note_error(self, guild_id: int | None, channel_id: int | None, error: Exception) -> None:
        """Record an exception as a trouble.

        Its message is kept only if it is a Discord error, since others may contain a card or a
        path.
        """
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
