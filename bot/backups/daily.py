"""`DailyBackup`, which makes one verified backup of the database for each UTC date."""

import asyncio
import logging
import os
from collections.abc import Callable

from bot.backups import forgotten
from bot.backups.copies import Copies
from bot.settings import DEFAULT_BACKUP_DAYS
from bot.store.copying import copy_database
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.tables.table import DAY
from bot.timers import Timer, Timers

log = logging.getLogger(__name__)

TIMER = Timer("backup")
AFTER_MIDNIGHT_SECONDS = 60
RETRY_SECONDS = 3600


class DailyBackup:
    """Makes a backup whenever today's file is missing, so a restart never skips or repeats one."""

    def __init__(
        self, database: Database, days: int, timers: Timers, now: Callable[[], float]
    ) -> None:
        self.days = days
        """How many daily copies are kept. With 0, none is made."""
        self.failure: StoreError | None = None
        """Why the latest attempt failed, if it did."""
        self._copies = Copies(database.path)
        self._database, self._timers, self._now = database, timers, now
        self._is_running = False
        timers.handlers[TIMER.job] = self._run

    async def on_shard_ready(self, _shard_id: int) -> None:
        """Check for a missing backup on each new connection to Discord.

        The timer alone is not enough, because it does not run while the machine sleeps.
        """
        self._timers.set(TIMER, self._now())

    def last_made(self) -> float | None:
        return max((copy.stat().st_mtime for copy in self._copies.daily()), default=None)

    async def _run(self, _subject: str) -> None:
        if self._is_running:
            return
        self._is_running, now = True, self._now()
        next_at = now + RETRY_SECONDS
        try:
            oldest = await asyncio.to_thread(self._copy_and_expire, now)
        except StoreError as error:
            log.error("Today's backup failed, and is tried again in an hour. %s", error)
            self.failure = error
            return
        else:
            self.failure, next_at = None, (now // DAY + 1) * DAY + AFTER_MIDNIGHT_SECONDS
        finally:
            self._is_running = False
            self._timers.set(TIMER, next_at)
        await forgotten.delete_old(self._database, now, oldest)
        await self._database.wipe_journal()

    def _copy_and_expire(self, now: float) -> float:
        """Make today's backup, then delete old ones.

        Return the time of the oldest one that remains.
        """
        copies, today = self._copies, self._copies.for_day(now)
        try:
            copies.delete_drafts()
            if self.days and not today.exists():
                copies.make_folder()
                copy_database(copies.database, today, lambda: copies.make_room(1))
                os.utime(today, (now, now))  # It holds the database as it was when the copy began.
                log.info("Backed the database up to %s", today.absolute())
            if self.days:
                copies.keep_daily(self.days, today)
                copies.make_room(2)  # A restore writes two copies, and so may an upgrade.
            kept_from = now - (self.days or DEFAULT_BACKUP_DAYS) * DAY
            copies.delete_older_than(kept_from, daily_too=not self.days)
            return min((copy.stat().st_mtime for copy in copies.all()), default=now)
        except OSError as error:
            raise StoreError(f"{error.filename} cannot be used ({error.strerror}).") from None
