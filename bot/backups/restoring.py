"""Replacing the database with a backup.

If killed midway, either the old or the new one is intact.
"""

import filecmp
import shutil
import sqlite3
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.backups import forgotten
from bot.backups.copies import Copies, check_backup
from bot.store import copying
from bot.store.errors import BusyError, explain

STANDARD_INPUT = Path("-")
Forget = Callable[[Path, Mapping[int, float]], None]
"""A function that migrates the database file at a path, and erases users from it.

The mapping gives, by user id, the time at which each user asked to be forgotten.
"""


class Restored(NamedTuple):
    kept: Path | None
    """Where the replaced database was saved. None if there was none, or it equalled the backup."""
    forgotten_again: int
    """How many people were erased from the backup, as they had used `forget-me` since it was made.
    """
    knew_forgotten: bool
    """True if the replaced database's list of `forget-me` requests could be applied to the backup.

    False if that list was unreadable, or if the backup was made from a different database.
    """


def restore(file: Path, database: Path, forget: Forget, now: float) -> Restored:
    """Replace the database with the backup `file`. No bot may be running on the database.

    The backup is checked and changed in a temporary copy, which is moved into place last. No disk
    space is held in reserve, since no game is running.
    """
    copies, target = Copies(database), database.resolve()
    name = "The input" if file == STANDARD_INPUT else file
    copies.delete_drafts()
    with copying.drafting(target, copying.size_of(file), spare=0) as draft:
        _fetch(file, draft)
        check_backup(draft, name)

        record = forgotten.read(target)
        knew = record is not None and _is_same_database(target, draft)
        in_copies = (row for copy in copies.all() for row in forgotten.read(copy) or ())
        rows = forgotten.since(draft, [*(record or ()), *in_copies])
        if people := forgotten.find_in(draft, rows):
            forget(draft, people)
        if rows:
            forgotten.add(draft, rows)
        _merge_wal(draft)
        check_backup(draft, name)

        kept = _keep(copies, target, draft, now) if copying.size_of(target) else None
        for ending in ("-wal", "-shm", "-journal"):  # SQLite would apply these to the new file.
            Path(f"{target}{ending}").unlink(missing_ok=True)
    with suppress(OSError):  # The restore is done by now, and must not be reported as failed.
        _set_aside_empty_copies(copies, now)
    return Restored(kept, len(people), knew)


def _is_same_database(first: Path, second: Path) -> bool:
    """True if both files descend from one database, judged by the secret hashing key in each.

    That is False if a new machine made a fresh database before the restore.
    """
    secrets = [copying.try_reading(each, "SELECT key FROM secret") for each in (first, second)]
    return secrets[0] is not None and secrets[0] == secrets[1]


def _set_aside_empty_copies(copies: Copies, now: float) -> None:
    """Rename daily backups that have no game results, if the restored database has some.

    A new machine makes such a backup before the restore. It would count as today's backup, and be
    recommended for a later restore.
    """
    any_result = "SELECT 1 FROM results LIMIT 1"
    if copying.try_reading(copies.database, any_result):
        for copy in copies.daily():
            if copying.try_reading(copy, any_result) == []:
                copy.rename(copies.for_replaced(now))


def _fetch(source: Path, target: Path) -> None:
    """Copy a backup byte for byte, together with its `-wal` file if it has one."""
    if source == STANDARD_INPUT:
        with target.open("wb") as output:
            shutil.copyfileobj(sys.stdin.buffer, output)
        return
    shutil.copyfile(source, target)
    if copying.size_of(copying.wal_of(source)):
        shutil.copyfile(copying.wal_of(source), copying.wal_of(target))


def _merge_wal(database: Path) -> None:
    """Merge the `-wal` file into the database. This fails while another program has it open."""
    with copying.connect(database, "rw") as connection:
        connection.execute("PRAGMA busy_timeout = 500")
        connection.execute("PRAGMA journal_mode = DELETE")


def _keep(copies: Copies, database: Path, draft: Path, now: float) -> Path | None:
    """Save a copy of the database that is being replaced, even if it is damaged.

    Returns the copy's path, or None if the database is identical to its replacement, `draft`.
    """
    with suppress(UnicodeDecodeError):  # SQLite's error message may quote damaged bytes.
        try:
            _merge_wal(database)
        except sqlite3.Error as error:
            if isinstance(explain(error, database), BusyError):
                raise BusyError(f"Another program has {database} open. Close it first.") from None
    if filecmp.cmp(database, draft, shallow=False):  # Some hosting panels repeat a command.
        return None
    copies.make_folder()
    kept = copies.for_replaced(now)
    for source, target in (database, kept), (copying.wal_of(database), copying.wal_of(kept)):
        if size := copying.size_of(source):
            with copying.drafting(target, size, spare=0) as copy:
                shutil.copyfile(source, copy)
    return kept
