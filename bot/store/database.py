"""`Database`: the SQLite connection, and the lock that runs its transactions one at a time."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Protocol

import aiosqlite

from bot.store import schema
from bot.store.batches import Batches
from bot.store.copying import address_of, copy_database
from bot.store.errors import BusyError, StoreError, explain
from bot.store.keyed_hash import keyed_hash
from bot.store.requirements import check_sqlite

# Timeouts for another program's lock on the file, and for our own lock. Together they fit in the
# three seconds that Discord allows for answering a click.
BUSY_SECONDS = 0.5
QUEUE_SECONDS = 1.5
FILE_ENDINGS = ("", "-wal", "-shm", ".lock")
"""The suffixes that, added to a database's path, name all the files that belong to it."""


def _create_private(path: Path) -> None:
    """Create the file so that only its owner may read it, as it holds hands and seeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


Values = Sequence[object] | Mapping[str, object]


class Executor(Protocol):
    """Anything that runs SQL: the `Database` itself, or one of its transactions."""

    async def execute(self, sql: str, values: Values = ()) -> list[Any]:
        """Run one statement, and return its rows."""

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None: ...

    def keyed_hash(self, value: object) -> int:
        """Hash a value, such as a user id, with this database's secret as the key.

        The same value always gives the same hash, so the hash can be stored in its place.
        """


class _Connection(aiosqlite.Connection):
    """A connection that can be used from aiosqlite's thread or from the event loop, in turn."""

    def __init__(self, sqlite: sqlite3.Connection) -> None:
        super().__init__(lambda: sqlite, iter_chunk_size=64)
        self.sqlite = sqlite

    @staticmethod
    async def to(address: str) -> "_Connection":
        # It is opened without aiosqlite, whose thread can outlive the loop if it cannot connect.
        sqlite = await asyncio.to_thread(
            sqlite3.connect,
            address,
            uri=True,
            isolation_level=None,
            timeout=BUSY_SECONDS,
            check_same_thread=False,
        )
        await (connection := _Connection(sqlite))
        return connection


class _Transaction:
    def __init__(self, connection: _Connection, secret: bytes) -> None:
        self._connection = connection
        self._secret = secret

    def keyed_hash(self, value: object) -> int:
        return keyed_hash(self._secret, value)

    async def execute(self, sql: str, values: Values = ()) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        cursor = await self._connection.executemany(sql, list(rows))
        await cursor.close()  # An open cursor can keep the file open after the connection closes.


class _InlineTransaction(_Transaction):
    """Runs each statement on the event loop itself."""

    async def execute(self, sql: str, values: Values = ()) -> list[Any]:
        return self._connection.sqlite.execute(sql, values).fetchall()

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.sqlite.executemany(sql, rows).close()


class Database:
    """The SQLite connection, used by one statement or transaction at a time."""

    def __init__(self, path: Path, connection: _Connection, secret: bytes = b"") -> None:
        self.path = path
        self._secret = secret
        self._connection = connection
        self._lock = asyncio.Lock()
        self._closed = False
        self.batches = Batches(self._locked)

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """Open the database for the bot, creating it or bringing it up to date."""
        check_sqlite()
        try:
            await asyncio.to_thread(_create_private, path)
        except OSError as error:
            raise explain(error, path) from None
        async with cls._opening(path, "rwc") as connection:
            version = await schema.version_of(connection, path)
            if 0 < version < len(schema.migrations()):
                copy = path.with_name(f"{path.name}.format{version}.backup")
                await asyncio.to_thread(copy_database, path, copy)
            await connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                "PRAGMA secure_delete = ON;"
            )
            # With nothing to migrate this still writes, which proves that the file can be written.
            await schema.migrate(connection, version)
            [(secret,)] = await connection.execute_fetchall("SELECT key FROM secret")
        return cls(path, connection, secret)

    @classmethod
    async def open_to_read(cls, path: Path) -> "Database":
        """Open the database read-only, which is safe while a bot is running on it."""
        check_sqlite()
        if not await asyncio.to_thread(path.exists):
            raise StoreError(f"There is no database at {path}. Set DATABASE_PATH to the bot's.")
        async with cls._opening(path, "ro") as connection:
            if not await schema.version_of(connection, path):
                raise StoreError(f"{path} is empty. Set DATABASE_PATH to the bot's database.")
        return cls(path, connection)

    async def __aenter__(self) -> "Database":
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.close()

    async def upgrade_in_memory(self) -> None:
        """If the file has an older schema, switch to a migrated copy in memory, leaving the file
        alone.
        """
        async with self._locked() as connection:
            version = await schema.version_of(connection, self.path)
            if version < len(schema.migrations()):
                self._connection = await _Connection.to(":memory:")
                try:
                    await connection.backup(self._connection)
                finally:
                    await connection.close()
                await schema.migrate(self._connection, version)

    @staticmethod
    @asynccontextmanager
    async def _opening(path: Path, mode: str) -> AsyncIterator[_Connection]:
        """Yield a new connection. It is closed if the block raises, and otherwise stays open."""
        try:
            connection = await _Connection.to(address_of(path, mode))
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
        """Write a verified copy of the database to `target`, without blocking other statements."""
        await asyncio.to_thread(copy_database, self.path, target)

    @asynccontextmanager
    async def _locked(self) -> AsyncIterator[_Connection]:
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

    async def execute(self, sql: str, values: Values = ()) -> list[Any]:
        async with self._locked() as connection:
            return await _Transaction(connection, self._secret).execute(sql, values)

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        async with self.transaction() as store:
            await store.execute_many(sql, rows)

    def keyed_hash(self, value: object) -> int:
        return keyed_hash(self._secret, value)

    async def wipe_journal(self) -> None:
        """Checkpoint and truncate the `-wal` file, so that no deleted data remains in it.

        This gives up if a backup is being made, since waiting would block every move. The daily
        backup calls it again when it is done.
        """
        async with self._locked() as connection:
            await connection.execute_fetchall("PRAGMA busy_timeout = 0")
            try:
                await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await connection.execute_fetchall(
                    f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}"
                )

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Executor]:
        async with self._locked() as connection:
            try:
                await connection.execute("BEGIN IMMEDIATE")
                yield _Transaction(connection, self._secret)
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise

    @asynccontextmanager
    async def inline_transaction(self) -> AsyncIterator[Executor]:
        """Open a transaction whose statements run on the event loop. Each must touch few rows.

        Moves wait while any transaction is open, and on a busy bot, switching to the database's
        thread takes far longer than a small statement. Only a commit that writes uses that thread.

        The block must read before it writes. Then, if another program has locked the file, SQLite
        fails the write at once instead of blocking the event loop.
        """
        async with self._locked() as connection:
            sqlite, changes = connection.sqlite, connection.sqlite.total_changes
            try:
                sqlite.execute("BEGIN")
                yield _InlineTransaction(connection, self._secret)
                if sqlite.total_changes == changes:
                    sqlite.commit()
                else:
                    await connection.commit()
            except BaseException:
                await connection.rollback()
                raise
