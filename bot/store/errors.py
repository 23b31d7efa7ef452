"""The database's exceptions, with messages that tell the admin how to fix the problem."""

import sqlite3
from pathlib import Path


class StoreError(Exception):
    """A database operation failed, and changed nothing. The message is for the admin."""


class BusyError(StoreError):
    """The database is locked by another program, or the wait for the bot's own lock timed out."""


class FullError(StoreError):
    """The disk is full."""


class DamagedError(StoreError):
    """A file is corrupt or truncated, or is not a database."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged, or is no database. "
            "Restore a backup, or set DATABASE_PATH to another file."
        )


def explain(error: sqlite3.Error | OSError, path: Path) -> StoreError:
    """Convert a SQLite or OS error into the matching `StoreError`."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return BusyError(f"The database {path} is locked. Close the program that is writing to it.")
    if name == "SQLITE_FULL":
        return FullError(f"The disk that holds {path} is full. Free some space.")
    if name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
        return DamagedError(path)
    cause = error.strerror if isinstance(error, OSError) else error
    return StoreError(
        f"The database {path} cannot be opened or written ({cause}). "
        "Let this user write to it and to its folder, or set DATABASE_PATH to another file."
    )
