"""`Copies`: the files in which the bot has copied a database, and which of them to delete."""

import glob
import shutil
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store import copying, schema
from bot.store.database import copy_before_upgrade
from bot.store.errors import DamagedError, StoreError

_TABLES = {"games", "results", "result_players"}
"""Tables that every format has."""


def format_of(file: Path, name: object) -> int:
    """Check that a file is a whole Rackbot database, and return its format.

    A refusal calls the file `name`.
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
    return int(version)


class Copies:
    """The daily copies of a database, those from before an upgrade, and those a restore replaced.

    A file of any other name is the admin's own, and is never deleted.
    """

    def __init__(self, database: Path) -> None:
        self.database = database
        self.folder = database.parent / "backups"
        name = glob.escape(database.name)
        self._daily = f"{name}.????-??-??.backup"
        self._replaced = f"{name}.replaced-*.backup"
        self._upgraded = copy_before_upgrade(Path(name), "*").name

    def make_folder(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"The folder {self.folder} cannot be made ({error.strerror})."
            ) from None

    def for_day(self, now: float) -> Path:
        """The path of the daily copy for a moment's date in UTC."""
        return self.folder / f"{self.database.name}.{_utc(now):%Y-%m-%d}.backup"

    def for_replaced(self, now: float) -> Path:
        """An unused path for the database that a restore replaces."""
        path = self.folder / f"{self.database.name}.replaced-{_utc(now):%Y-%m-%d-%H%M%S}.backup"
        return self.for_replaced(now + 1) if path.exists() else path

    def daily(self) -> list[Path]:
        """The daily copies, newest first."""
        return sorted(self.folder.glob(self._daily), reverse=True)

    def all(self) -> list[Path]:
        """The copies of every kind, newest first."""
        copies = [*self.daily(), *self._others()]
        return sorted(copies, key=lambda copy: copy.stat().st_mtime, reverse=True)

    def _others(self) -> list[Path]:
        return [*self.folder.glob(self._replaced), *self.database.parent.glob(self._upgraded)]

    def newest_good(self) -> Path | None:
        """The newest copy that passes its check, of those that no restore has replaced."""
        for copy in (each for each in self.all() if not each.match(self._replaced)):
            with suppress(StoreError):
                format_of(copy, copy)
                return copy
        return None

    def delete_drafts(self) -> None:
        """Delete what a kill has left of unfinished copies and restores."""
        places = (self.folder, self._daily), (self.folder, self._replaced)
        beside = self.database.parent, self._upgraded
        restored = self.database.resolve().parent, glob.escape(self.database.resolve().name)
        for folder, name in (*places, beside, restored):
            for draft in folder.glob(f"{copying.draft_prefix(name)}*"):
                shutil.rmtree(draft)

    def make_room(self) -> None:
        """Delete the oldest daily copies, if that makes room for a new one. The newest stays."""
        size = copying.size_of(self.database) + copying.size_of(copying.wal_of(self.database))
        older = self.daily()[1:]
        if copying.lacking_bytes(self.folder, size) <= sum(map(copying.size_of, older)):
            while older and copying.lacking_bytes(self.folder, size):
                older.pop().unlink()

    def keep_daily(self, count: int, today: Path) -> None:
        """Delete all but so many daily copies. Today's stays, even if some are dated later."""
        for copy in [each for each in self.daily() if each != today][count - 1 :]:
            copy.unlink()

    def delete_older_than(self, moment: float, *, daily_too: bool) -> None:
        for copy in self.all() if daily_too else self._others():
            if copy.stat().st_mtime < moment:
                for ending in ("-wal", "-shm", ""):  # A damaged database is kept with its `-wal`.
                    Path(f"{copy}{ending}").unlink(missing_ok=True)


def _utc(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC)
