"""Storing a change to a table together with its mix, and what it does to its server's records."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.games.types import O, S
from bot.scores.totals import CareerTotals
from bot.store import challenges, dailies
from bot.store import games as stored_games
from bot.store.database import Executor
from bot.store.mixes import Mixes
from bot.tables import server_records, snapshot
from bot.tables.table import Table


def mixes_of(tables: Iterable[Table[O, S]]) -> set[str]:
    """The versions of the mixes that these tables use."""
    return {table.mix_version for table in tables if table.mix_version}


async def commit(
    totals: CareerTotals,
    mixes: Mixes,
    tables: Sequence[Table[O, S]],
    before: Mapping[str, Table[O, S]],
) -> list[Table[O, S]]:
    """Store tables, their mixes and their scores in one transaction, so that they always agree."""
    table, *others = tables
    records = [each for t in tables if (each := server_records.changes(t, before.get(t.id)))]
    used, had = mixes_of(tables), mixes_of(before[t.id] for t in tables if t.id in before)
    accepted = [t for t in tables if _is_accepted(t, before.get(t.id))]
    if not (others or table.result or records or accepted or used != had):
        await stored_games.save(totals.database, snapshot.dump(table))
        return [table]
    async with mixes.transaction(used=used, released=had - used) as store:
        for each in records:
            await each.store(store)
        for challenge in accepted:
            await challenges.note_accepted(store, *challenge.people)
        scored = [await _score(totals, store, table, before.get(table.id)) for table in tables]
        await stored_games.save_in(store, map(snapshot.dump, scored))
    return scored


def _is_accepted(table: Table[O, S], before: Table[O, S] | None) -> bool:
    """Whether the change is that a challenge has been accepted."""
    return bool(table.challenge and before and before.state is None and table.state is not None)


async def delete(mixes: Mixes, table: Table[O, S]) -> None:
    """Delete a table, and with it a mix that no other has."""
    async with mixes.transaction(released=mixes_of([table])) as store:
        await stored_games.delete(store, table.id)


async def _score(
    totals: CareerTotals, store: Executor, table: Table[O, S], before: Table[O, S] | None
) -> Table[O, S]:
    if table.result is None:
        return table
    if daily := table.daily:
        await dailies.record(store, table.host, daily.day, table.id, table.status.step, daily.par)
        return table
    if before is None or before.result is None:
        return replace(table, result=await totals.record(store, table.result))
    if table.result != before.result:
        await totals.amend(store, table.result)
    return table
