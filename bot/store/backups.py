"""Copying a database that may be in use."""

import asyncio
import os
import sqlite3
import tempfile
from pathlib import Path

import aiosqlite

from bot.store.errors import StoreError


async def copy_to(connection: aiosqlite.Connection, target: Path) -> None:
    """Write one consistent, compact file. `target` is replaced whole, or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".rackbot-") as folder:
            draft = Path.cwd() / folder / target.name
            await connection.execute("VACUUM INTO ?", (draft.as_uri(),))
            await asyncio.to_thread(_publish, draft, target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreError(
            f"The backup {target} could not be written ({cause}). "
            "It needs a folder that exists, may be written to and has room."
        ) from None


def _publish(draft: Path, target: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.chmod(0o600)
    draft.replace(target)
