"""Putting a backup in the database's place. A kill at any instant leaves the one or the other."""

import shutil
import sqlite3
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from bot.backups import forgotten
from bot.backups.copies import Copies, format_of
from bot.backups.forgotten import Forgotten
from bot.store import copying, schema
from bot.store.errors import BusyError, explain

STANDARD_INPUT = Path("-")
Forget = Callable[[Path, Mapping[int, float], set[Forgotten]], None]
"""Erases users from a database, given when each was forgotten, and adds rows to its record."""


class Restored(NamedTuple):
    kept: Path | None
    """Where the replaced database is, if there was one."""
    forgotten_again: int
    knew_forgotten: bool
    """Whether the replaced database could say who has been forgotten."""


def restore(file: Path, database: Path, forget: Forget, now: float) -> Restored:
    """Replace a database that no bot is using with a backup.

    The backup is checked and changed in a copy, which is moved into place as the last step.
    """
    copies, target = Copies(database), database.resolve()
    name = "The input" if file == STANDARD_INPUT else file
    copies.delete_drafts()
    with copying.drafting(target, copying.size_of(file)) as draft:
        _fetch(file, draft)
        version = format_of(draft, name)

        known = forgotten.read(target)
        in_copies = (row for copy in copies.daily() for row in forgotten.read(copy) or ())
        rows = forgotten.since(draft, chain(known or (), in_copies))
        people = forgotten.find_in(draft, rows)
        # Forgetting upgrades the format, which would keep an admin from going back a version.
        if people or (rows and version == len(schema.migrations())):
            forget(draft, people, rows)
        _merge_wal(draft)
        format_of(draft, name)

        kept = _keep(copies, target, now) if copying.size_of(target) else None
        for ending in ("-wal", "-shm", "-journal"):  # SQLite would apply these to the new file.
            Path(f"{target}{ending}").unlink(missing_ok=True)
    return Restored(kept, len(people), known is not None)


def _fetch(source: Path, target: Path) -> None:
    """Copy a backup byte for byte, with the file of its latest changes if it has one."""
    if source == STANDARD_INPUT:
        with target.open("wb") as output:
            shutil.copyfileobj(sys.stdin.buffer, output)
        return
    shutil.copyfile(source, target)
    if copying.size_of(copying.wal_of(source)):
        shutil.copyfile(copying.wal_of(source), copying.wal_of(target))


def _merge_wal(database: Path) -> None:
    """Make a database a single file. SQLite refuses that while another program has it open."""
    with copying.connect(database, "rw") as connection:
        connection.execute("PRAGMA busy_timeout = 500")
        connection.execute("PRAGMA journal_mode = DELETE")


def _keep(copies: Copies, database: Path, now: float) -> Path:
    """Copy the database that is being replaced, whether it is whole or damaged."""
    with suppress(UnicodeDecodeError):  # SQLite's message quotes the damage.
        try:
            _merge_wal(database)
        except sqlite3.Error as error:
            if isinstance(explain(error, database), BusyError):
                raise BusyError(f"Another program has {database} open. Close it first.") from None
    copies.make_folder()
    kept = copies.for_replaced(now)
    for source, target in (database, kept), (copying.wal_of(database), copying.wal_of(kept)):
        if size := copying.size_of(source):
            with copying.drafting(target, size) as draft:
                shutil.copyfile(source, draft)
    return kept
