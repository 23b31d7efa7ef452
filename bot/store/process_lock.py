"""The lock that lets only one bot run on a database. Two would each answer every click."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from bot.store.errors import StoreError, explain


class AlreadyRunningError(StoreError):
    """Another process holds the database's lock file, which allows only one bot to run on it."""


@contextmanager
def process_lock(path: Path) -> Iterator[None]:
    """Hold the database's lock file, or raise AlreadyRunningError if another process holds it.

    The operating system releases the lock when the process ends, even in a crash.
    """
    lock = filelock.FileLock(f"{os.path.realpath(path)}.lock")
    try:
        held = lock.acquire(blocking=False)
    except filelock.Timeout:
        raise AlreadyRunningError(
            f"Another Rackbot is running on {path}. Stop it first, or give this one its own "
            "DATABASE_PATH and token."
        ) from None
    except OSError as error:
        raise explain(error, path) from None
    with held:
        yield
