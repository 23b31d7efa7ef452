"""Storing a change to a table together with whatever it adds to the scores."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.games.base import O, S
from bot.scores import highlights
from bot.scores.highlights import Highlight
from bot.scores.totals import CareerTotals
from bot.store import games as stored_games
from bot.store.database import Executor
from bot.tables import snapshot
from bot.tables.rights import require_dealt
from bot.tables.table import Table


async def commit(
    totals: CareerTotals, tables: Sequence[Table[O, S]], before: Mapping[str, Table[O, S]]
) -> list[Table[O, S]]:
    """Store tables and their scores in one transaction, so that a game is scored exactly once."""
    table, *others = tables
    won = [each for table in tables for each in _new_highlights(table, before.get(table.id))]
    if not (others or table.result or won):
        await stored_games.save(totals.database, snapshot.dump(table))
        return [table]
    async with totals.database.transaction() as store:
        await highlights.keep(store, won)
        scored = [await _score(totals, store, table, before.get(table.id)) for table in tables]
        await stored_games.save_in(store, map(snapshot.dump, scored))
    return scored


async def _score(
    totals: CareerTotals, store: Executor, table: Table[O, S], before: Table[O, S] | None
) -> Table[O, S]:
    if table.result is None:
        return table
    if before is None or before.result is None:
        return replace(table, result=await totals.record(store, table.result))
    if table.result != before.result:
        await totals.amend(store, table.result)
    return table


def _new_highlights(table: Table[O, S], before: Table[O, S] | None) -> list[Highlight]:
    if before is None or before.state is None or table.guild_id is None:
        return []
    if table.status.round == before.status.round and not table.ending:
        return []
    known = table.game.winning_plays(before.state)
    return [
        Highlight(
            guild_id=table.guild_id,
            number=0,
            game_id=table.id,
            user_id=table.players[won.seat].user_id,
            name=table.players[won.seat].name,
            adult=table.adult,
            prompt=won.prompt,
            answers=won.answers,
        )
        for won in table.game.winning_plays(require_dealt(table))
        if won not in known
    ]
