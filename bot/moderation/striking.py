"""Striking a text: from its table, and from everything that its server has kept of it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.errors import RefusalError
from bot.games.typed_text import Quote
from bot.games.types import O, S
from bot.i18n import _
from bot.scores import highlights
from bot.store import suggestions
from bot.store.database import Executor
from bot.tables import deadlines, seating, snapshot
from bot.tables.rights import require_moderator
from bot.tables.saving import Write
from bot.tables.table import Person, Strike, Table


def strikable(table: Table[O, S]) -> Iterable[Quote]:
    """The texts that a moderator can strike from a table, the newest first."""
    typed_text = table.game.typed_text
    return typed_text.strikable(table.options, table.state) if typed_text else ()


def find(table: Table[O, S], key: str) -> Quote:
    for quote in strikable(table):
        if quote.key == key:
            return quote
    raise RefusalError(_("That text has been struck already, or has left the game."))


def strike(table: Table[O, S], person: Person, key: str) -> Table[O, S]:
    """Take a text out of a table, even one that has ended, and bar its authors from writing."""
    require_moderator(person)
    quote, typed_text = find(table, key), table.game.typed_text
    assert typed_text is not None
    struck = typed_text.strike(table.options, table.state, quote.key)
    seated = (table.players[seat].user_id for seat in struck.seats)
    authors = (*struck.users, *filter(None, seated))
    # The standings are named for the round after the last.
    rounds = (*struck.rounds, *[table.status.round + 1] * bool(table.ending))
    before, table = table, replace(table, strikes=(*table.strikes, Strike(key, rounds, authors)))
    if (state := struck.state) is None:
        return seating.with_options(table, struck.options)
    for seat in (table.people[author] for author in authors if author in table.people):
        state = typed_text.take_back_writing(state, seat)
    options = snapshot.dump_options(table.game, struck.options)
    result = table.result and replace(table.result, options=options)
    table = replace(table, options=struck.options, state=state, result=result)
    return deadlines.restart_for_more(table, before)


def drop_from_options(table: Table[O, S], key: str) -> Table[O, S]:
    """Take a text that was struck elsewhere out of a table's options, which a rematch copies."""
    typed_text = table.game.typed_text
    if not typed_text or all(each.key != key for each in typed_text.strikable(table.options, None)):
        return table
    return replace(table, options=typed_text.strike(table.options, None, key).options)


def record(before: Table[O, S] | None, table: Table[O, S]) -> Write | None:
    """Delete a newly struck text from the server's sentences, suggestions and stored options."""
    guild_id = table.guild_id
    if before is None or guild_id is None or len(table.strikes) == len(before.strikes):
        return None
    keys = {strike.key for strike in table.strikes[len(before.strikes) :]}
    struck = [quote for quote in strikable(before) if quote.key in keys]

    async def write(store: Executor) -> None:
        for quote in struck:
            if quote.option_fields:  # An earlier game's **Rematch** would bring it back.
                await _clear_options(store, guild_id, quote.option_fields, *quote.answers)
            await highlights.delete_by_answers(store, guild_id, table.id, quote.answers)
            await suggestions.delete_by_text(store, guild_id, quote.answers)

    return write


async def _clear_options(store: Executor, guild_id: int, fields: Sequence[str], text: str) -> None:
    """Take fields out of the options of a server's results, where the first of them has a text."""
    await store.execute(
        """
        UPDATE results SET options = json_patch(options, ?)
        WHERE guild_id = ? AND json_extract(options, ?) = ?
        """,
        (json.dumps(dict.fromkeys(fields)), guild_id, f"$.{fields[0]}", text),
    )
