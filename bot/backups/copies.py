"""Naming, listing, checking and deleting the backup files that the bot makes of its database."""

import re
import shutil
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store import copying, schema
from bot.store.errors import DamagedError, StoreError

_DATE = r"\d{4}-\d\d-\d\d"
_TABLES = {"games", "results", "result_players"}
"""The SQL tables that exist in every version of the schema."""


def check_backup(file: Path, name: object) -> None:
    """Raise StoreError unless the file is an intact Rackbot database that this version can read.

    `name` is what the error message calls the file.
    """
    try:
        copying.check(file)
        with copying.connect(file, "ro") as connection:
            [(version,)] = connection.execute("PRAGMA user_version")
            tables = {table for (table,) in connection.execute("SELECT name FROM sqlite_master")}
    except (DamagedError, sqlite3.Error):
        raise StoreError(f"{name} is damaged or cut off, or is no backup.") from None
    if version > len(schema.migrations()):
        raise StoreError(f"{name} was written by a newer Rackbot. Upgrade Rackbot first.")
    if not (version > 0 and tables >= _TABLES):
        raise StoreError(f"{name} is empty, or is no backup of Rackbot's.")


class Copies:
    """A database's backup files: daily ones, and those made before an upgrade or a restore.

    A file with any other name belongs to the admin, and is never deleted.
    """

    def __init__(self, database: Path) -> None:
        self.database = database
        self.folder = database.parent / "backups"
        name = re.escape(database.name)
        self._daily = rf"{name}\.{_DATE}\.backup"
        self._replaced = rf"{name}\.replaced-{_DATE}-\d{{6}}\.backup"
        self._upgraded = rf"{name}\.format\d+\.backup"

    def make_folder(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"The folder {self.folder} cannot be made ({error.strerror})."
            ) from None

    def for_day(self, now: float) -> Path:
        """Return the path of the daily backup for the UTC date of `now`."""
        return self.folder / f"{self.database.name}.{_utc(now):%Y-%m-%d}.backup"

    def for_replaced(self, now: float) -> Path:
        """Return an unused path at which to keep the database that a restore replaces."""
        path = self.folder / f"{self.database.name}.replaced-{_utc(now):%Y-%m-%d-%H%M%S}.backup"
        return self.for_replaced(now + 1) if path.exists() else path

    def daily(self) -> list[Path]:
        """The daily copies, newest first."""
        return sorted(_files(self.folder, self._daily), reverse=True)

    def all(self) -> list[Path]:
        """The copies of every kind, newest first."""
        return _newest_first(*self.daily(), *self._others())

    def _others(self) -> list[Path]:
        return _files(self.folder, self._replaced) + _files(self.database.parent, self._upgraded)

    def newest_good(self) -> Path | None:
        """Return the newest intact backup, or None.

        Databases that a restore replaced are skipped.
        """
        upgraded = _files(self.database.parent, self._upgraded)
        return _first_good(_newest_first(*self.daily(), *upgraded))

    def delete_drafts(self) -> None:
        """Delete the temporary folders left by backups and restores that were killed midway."""
        target = self.database.resolve()
        names = self._daily, f"{self._replaced}(-wal)?", self._upgraded, re.escape(target.name)
        for folder in {self.folder, self.database.parent, target.parent}:
            for draft in folder.glob(".*"):
                if re.fullmatch("|".join(names), copying.drafted_name(draft)):
                    shutil.rmtree(draft)

    def make_room(self, count: int) -> None:
        """Delete the oldest daily backups until the disk has room for `count` new ones.

        The newest intact backup is kept. Nothing is deleted if that could not free enough space.
        """
        size = count * copying.size_with_wal(self.database)
        if not (lacking := copying.lacking_bytes(self.folder, size)):
            return
        spared = _first_good(daily := self.daily())
        others = [copy for copy in daily if copy != spared]
        if lacking <= sum(map(copying.size_of, others)):
            while others and copying.lacking_bytes(self.folder, size):
                others.pop().unlink()

    def keep_daily(self, count: int, today: Path) -> None:
        """Delete all but the newest `count` daily backups.

        `today` is kept even if others are dated later.
        """
        for copy in [each for each in self.daily() if each != today][count - 1 :]:
            copy.unlink()

    def delete_older_than(self, moment: float, *, daily_too: bool) -> None:
        for copy in self.all() if daily_too else self._others():
            if copy.stat().st_mtime < moment:
                for ending in ("-wal", "-shm", ""):  # A damaged database is kept with its `-wal`.
                    Path(f"{copy}{ending}").unlink(missing_ok=True)


def _files(folder: Path, pattern: str) -> list[Path]:
    return [
        each for each in folder.glob("*") if re.fullmatch(pattern, each.name) and each.is_file()
    ]


def _newest_first(*copies: Path) -> list[Path]:
    return sorted(copies, key=lambda copy: copy.stat().st_mtime, reverse=True)


def _first_good(copies: list[Path]) -> Path | None:
    for copy in copies:
        with suppress(StoreError):
            check_backup(copy, copy)
            return copy
    return None


def _utc(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC)
