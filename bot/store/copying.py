"""Checking and copying a database file.

These functions block, so the bot calls them in a thread. Each opens its own connection, which does
not block the bot's writes because the database is in WAL mode.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from bot.store.errors import DamagedError, FullError, StoreError, explain

_DRAFT = ".draft-"
MEGABYTE = 2**20
SPARE_BYTES = 32 * MEGABYTE
"""The disk space that a copy must leave free, so that running games can still be stored."""
STEPS_BETWEEN_LOOKS = 2000
"""How many SQLite instructions run between checks of a growing copy's size."""


def address_of(path: Path, mode: str) -> str:
    """The URI by which SQLite opens a file in a mode such as `ro`."""
    return f"{path.absolute().as_uri()}?mode={mode}"


def connect(path: Path, mode: str) -> closing[sqlite3.Connection]:
    """Open a file that exists, in SQLite's mode `ro` or `rw`."""
    return closing(sqlite3.connect(address_of(path, mode), uri=True, isolation_level=None))


def try_reading(path: Path, sql: str) -> list[Any] | None:
    """A query's rows, or None if the file is missing, is damaged or lacks the table."""
    try:
        with connect(path, "ro") as connection:
            return connection.execute(sql).fetchall()
    except (sqlite3.Error, UnicodeDecodeError):
        return None


def wal_of(path: Path) -> Path:
    """Return the path of the database's write-ahead log, its `-wal` file."""
    return Path(f"{os.path.realpath(path)}-wal")


def size_of(path: Path) -> int:
    """The bytes in a file, or 0 if there is no such file."""
    return path.stat().st_size if path.is_file() else 0


def size_with_wal(path: Path) -> int:
    return size_of(path) + size_of(wal_of(path))


def check(path: Path, mode: str = "ro") -> None:
    """Read the whole database, and raise `DamagedError` if any of it is damaged or cut off."""
    try:
        with connect(path, mode) as connection:
            [(verdict,)] = connection.execute("PRAGMA integrity_check(1)")
            [(page_bytes,)] = connection.execute("PRAGMA page_size")
            # SQLite reads the missing part of a last page as zeros, and may find no fault there.
            is_cut_off = size_of(path) % page_bytes and not size_of(wal_of(path))
    except (sqlite3.Error, OSError) as error:
        is_unreadable = getattr(error, "sqlite_errorname", "") == "SQLITE_ERROR"
        raise (DamagedError(path) if is_unreadable else explain(error, path)) from None
    except UnicodeDecodeError:  # SQLite's error message quoted damaged bytes.
        raise DamagedError(path) from None
    if verdict != "ok" or is_cut_off:
        raise DamagedError(path)


def lacking_bytes(folder: Path, size: int, spare: int = SPARE_BYTES) -> int:
    """Return how many bytes to free so that writing `size` bytes still leaves `spare` free."""
    return max(0, size + spare - shutil.disk_usage(folder).free)


def drafted_name(folder: Path) -> str:
    """Return the target file name of a temporary folder made by `drafting`, or "" for other
    folders.
    """
    return folder.name.rpartition(_DRAFT)[0].removeprefix(".")


@contextmanager
def drafting(target: Path, size: int, spare: int = SPARE_BYTES) -> Iterator[Path]:
    """Write a file atomically: yield a temporary path, and move it to `target` after the block.

    Raises FullError unless the disk can take `size` bytes and keep `spare` free. Only the file's
    owner may read it. If the process is killed, a hidden folder is left beside `target`.
    """
    try:
        if lacking := lacking_bytes(target.parent, size, spare):
            raise FullError(
                f"{target} was not written, as its disk is nearly full. "
                f"Free {lacking // MEGABYTE + 1} MB there."
            )
        prefix = f".{target.name}{_DRAFT}"
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=prefix) as folder:
            yield (draft := Path(folder).absolute() / target.name)
            draft.chmod(0o600)
            _sync(draft, os.O_RDWR)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreError(
            f"{target} could not be written ({cause}). "
            "It needs a folder that exists, may be written to and has room."
        ) from None
    with suppress(OSError):  # Windows cannot open a folder.
        _sync(target.parent, os.O_RDONLY)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _syncing_gradually(file: Path) -> Callable[[], None]:
    """Return a callback that fsyncs the file each time it has grown by a megabyte.

    One fsync of a whole large file would delay the commits of players' moves.
    """
    synced = 0

    def sync_if_grown() -> None:
        nonlocal synced
        if (size := size_of(file)) >= synced + MEGABYTE:
            _sync(file, os.O_RDWR)
            synced = size

    return sync_if_grown


def copy_database(source: Path, target: Path, make_room: Callable[[], None] | None = None) -> None:
    """Write a verified, compacted copy of a database that may be in use.

    `make_room` frees disk space. It is called only after the source has passed its integrity check.
    """
    check(source)
    if make_room:
        make_room()
    with drafting(target, size_with_wal(source)) as draft:
        with connect(source, "ro") as connection:
            connection.set_progress_handler(_syncing_gradually(draft), STEPS_BETWEEN_LOOKS)
            connection.execute("VACUUM INTO ?", (draft.as_uri(),))
        try:
            check(draft)
        except DamagedError:
            raise StoreError(
                f"{target} came out damaged, and was not kept. Check its disk."
            ) from None
