"""The connection, and the lock that keeps its transactions apart."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import schema
from bot.store.backups import copy_to
from bot.store.errors import BusyError, StoreError, explain

# Together these stay under the three seconds in which a click must be answered.
BUSY_SECONDS = 0.5
QUEUE_SECONDS = 1.5


def _create_private(path: Path) -> None:
    """The file holds hands and seeds, so only its owner may read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


class Database:
    def __init__(self, path: Path, connection: aiosqlite.Connection) -> None:
        self.path = path
        self._connection = connection
        self._lock = asyncio.Lock()
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """Open the database for the bot, creating it or bringing it up to date."""
        try:
            await asyncio.to_thread(_create_private, path)
        except OSError as error:
            raise explain(error, path) from None
        async with cls._opening(path, "rwc") as connection:
            version = await schema.version_of(connection, path)
            if 0 < version < len(schema.migrations()):
                await copy_to(connection, path.with_name(f"{path.name}.format{version}.backup"))
            await connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            )
            # With nothing to migrate this still writes, which proves that the file can be written.
            await schema.migrate(connection, version)
        return cls(path, connection)

    @classmethod
    async def open_to_read(cls, path: Path) -> "Database":
        """Open the database beside a running bot, changing nothing."""
        if not await asyncio.to_thread(path.exists):
            raise StoreError(f"There is no database at {path}. Set DATABASE_PATH to the bot's.")
        async with cls._opening(path, "ro") as connection:
            if not await schema.version_of(connection, path):
                raise StoreError(f"{path} is empty. Set DATABASE_PATH to the bot's database.")
        return cls(path, connection)

    @staticmethod
    @asynccontextmanager
    async def _opening(path: Path, mode: str) -> AsyncIterator[aiosqlite.Connection]:
        """Connect, and close again unless the block succeeds."""
        address = f"{Path.cwd().joinpath(path).as_uri()}?mode={mode}"
        try:
            # Tried first without aiosqlite, whose thread can outlive the loop if it cannot connect.
            await asyncio.to_thread(lambda: sqlite3.connect(address, uri=True).close())
            connection = await aiosqlite.connect(
                address, uri=True, isolation_level=None, timeout=BUSY_SECONDS
            )
            try:
                yield connection
            except BaseException:
                await connection.close()
                raise
        except sqlite3.Error as error:
            raise explain(error, path) from None

    async def close(self) -> None:
        async with self._lock:
            self._closed = True
            await self._connection.close()

    async def back_up(self, target: Path) -> None:
        async with self._turn() as connection:
            await copy_to(connection, target)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[aiosqlite.Connection]:
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._lock.acquire()
        except TimeoutError:
            raise BusyError(f"The database {self.path} is not keeping up.") from None
        try:
            if self._closed:
                raise StoreError(f"The database {self.path} is closed, as the bot is stopping.")
            yield self._connection
        except sqlite3.Error as error:
            raise explain(error, self.path) from None
        finally:
            self._lock.release()

    async def execute(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """Run one statement as a transaction of its own, and return its rows."""
        async with self._turn() as connection:
            return list(await connection.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turn() as connection:
            try:
                await connection.execute("BEGIN IMMEDIATE")
                yield connection
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise
