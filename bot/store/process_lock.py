"""One bot to a database. Two would each answer every click, from games that drift apart."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from bot.store.errors import StoreError, explain


@contextmanager
def process_lock(path: Path) -> Iterator[None]:
    """The operating system ends the claim with the process, so a crash leaves none behind."""
    lock = filelock.FileLock(f"{os.path.realpath(path)}.lock")
    try:
        held = lock.acquire(blocking=False)
    except filelock.Timeout:
        raise StoreError(
            f"Another Rackbot is running on {path}. Stop it first, or give this one its own "
            "DATABASE_PATH and token."
        ) from None
    except OSError as error:
        raise explain(error, path) from None
    with held:
        yield
