"""Group commit: rows that arrive while the database is busy share one statement and one fsync."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field

import aiosqlite

MOST_ROWS = 500


@dataclass(slots=True)
class _Batch:
    rows: list[Sequence[object]] = field(default_factory=list)
    done: asyncio.Event = field(default_factory=asyncio.Event)
    error: BaseException | None = None


class Batches:
    def __init__(
        self, locked: Callable[[], AbstractAsyncContextManager[aiosqlite.Connection]]
    ) -> None:
        self._locked = locked
        self._open: dict[str, _Batch] = {}

    async def write(self, sql: str, row: Sequence[object]) -> None:
        """Write a row, and return once it is durable. `sql` has `{rows}` for its VALUES."""
        batch = self._open.get(sql)
        if batch and len(batch.rows) < MOST_ROWS:
            batch.rows.append(row)
            await batch.done.wait()
        else:
            batch = self._open[sql] = _Batch([row])
            await self._commit(sql, batch)
        if batch.error:
            raise batch.error

    async def _commit(self, sql: str, batch: _Batch) -> None:
        """Write all of a batch's rows or none, and wake its waiters.

        The batch's first writer calls this.
        """
        try:
            async with self._locked() as connection:
                self._close(sql, batch)
                places = f"({', '.join('?' * len(batch.rows[0]))})"
                await connection.execute_fetchall(
                    sql.format(rows=", ".join([places] * len(batch.rows))),
                    [value for row in batch.rows for value in row],
                )
        except BaseException as error:
            batch.error = error
        self._close(sql, batch)
        batch.done.set()

    def _close(self, sql: str, batch: _Batch) -> None:
        if self._open.get(sql) is batch:
            del self._open[sql]
