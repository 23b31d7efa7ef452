"""Storing a changed table in one transaction with its mix of decks, its result and related rows."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from bot.games.types import O, S
from bot.scores import seasons
from bot.scores.totals import CareerTotals
from bot.store import games as stored_games
from bot.store import servers
from bot.store.database import Executor
from bot.store.mixes import Mixes
from bot.tables import snapshot
from bot.tables.table import AnyTable, Ending, Table

Write = Callable[[Executor], Awaitable[None]]
Recorder = Callable[[AnyTable | None, AnyTable], Write | None]
"""A function that gets a table before and after a change, and returns an extra write or None.

The write runs in the transaction that stores the table. For a new table, "before" is None.
"""


def mixes_of(tables: Iterable[Table[O, S]]) -> set[str]:
    """The version ids of the mixes that these tables use. A mix is a game's combined card decks."""
    return {table.mix_version for table in tables if table.mix_version}


async def commit(
    totals: CareerTotals,
    mixes: Mixes,
    recorders: Sequence[Recorder],
    tables: Sequence[Table[O, S]],
    before: Mapping[str, Table[O, S]],
) -> list[Table[O, S]]:
    """Store tables, their combined decks (mixes) and scores in one transaction, so that they agree.

    `before` has each table's previous state by id, and `recorders` add features' own writes.
    Returns the tables as stored, with any ratings and month's leaders filled in.
    """
    table, *others = tables
    writes = [each for t in tables for record in recorders if (each := record(before.get(t.id), t))]
    used, had = mixes_of(tables), mixes_of(before[t.id] for t in tables if t.id in before)
    if not (others or table.result or writes or used != had):
        await stored_games.save(totals.database, snapshot.dump(table))
        return [table]
    async with mixes.transaction(used=used, released=had - used) as store:
        for write in writes:
            await write(store)
        scored = [await _score(totals, store, table, before.get(table.id)) for table in tables]
        await stored_games.save_in(store, map(snapshot.dump, scored))
    return scored


async def delete(mixes: Mixes, table: Table[O, S]) -> None:
    """Delete a stored table, and its deck mix too if no other table uses that."""
    async with mixes.transaction(released=mixes_of([table])) as store:
        await stored_games.delete(store, table.id)


async def _score(
    totals: CareerTotals, store: Executor, table: Table[O, S], before: Table[O, S] | None
) -> Table[O, S]:
    result = table.result
    if result is None or table.kind.is_personal:
        return table
    if before is None or before.result is None:
        table = replace(table, result=await totals.record(store, result))
    elif result != before.result:
        await totals.amend(store, result)
    has_just_ended = table.ending and not (before and before.ending)
    return await _with_season(store, table) if has_just_ended else table


async def _with_season(store: Executor, table: Table[O, S]) -> Table[O, S]:
    """Add the server's monthly leaderboard to an ended table, for its final message.

    That is this month's leaders, and any past month's winners who are not yet announced. The table
    is unchanged if it has no result, or no server channel to show them in.
    """
    guild_id = table.guild_id
    if guild_id is None or table.result is None or table.ending is Ending.CHANNEL_GONE:
        return table
    month = (await servers.calendar_of(store, guild_id)).month_at(table.result.moment)
    champions = await seasons.unannounced_champions(store, guild_id, month)
    await seasons.note_announced(store, guild_id, champions)
    leaders = await seasons.leaders(store, guild_id, table.game.name, month)
    return replace(table, month_leaders=leaders, champions=champions)
