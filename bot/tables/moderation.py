"""Striking a text from a table, and taking a hidden card out of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import RefusalError
from bot.games.base import O, S
from bot.games.text_cards import Quote
from bot.i18n import _
from bot.tables import deadlines, seating, snapshot
from bot.tables.rights import require_moderator
from bot.tables.table import Person, Strike, Table


def find(table: Table[O, S], key: str) -> Quote:
    for quote in table.game.strikable(table.options, table.state):
        if quote.key == key:
            return quote
    raise RefusalError(_("That text has been struck already, or has left the game."))


def strike(table: Table[O, S], person: Person, key: str) -> Table[O, S]:
    """Take a text out of a table, even one that has ended, and bar its authors from writing."""
    require_moderator(person)
    struck = table.game.strike(table.options, table.state, find(table, key).key)
    seated = (table.players[seat].user_id for seat in struck.seats)
    authors = (*struck.users, *filter(None, seated))
    # The standings are named for the round after the last.
    rounds = (*struck.rounds, *[table.status.round + 1] * bool(table.ending))
    before, table = table, replace(table, strikes=(*table.strikes, Strike(key, rounds, authors)))
    if (state := struck.state) is None:
        return seating.with_options(table, struck.options)
    for seat in (table.people[author] for author in authors if author in table.people):
        state = table.game.take_back_writing(state, seat)
    options = snapshot.dump_options(table.game, struck.options)
    result = table.result and replace(table.result, options=options)
    table = replace(table, options=struck.options, state=state, result=result)
    return deadlines.restart_for_more(table, before)


def drop_from_options(table: Table[O, S], key: str) -> Table[O, S]:
    """Take a text that was struck elsewhere out of a table's options, which a rematch copies."""
    if all(quote.key != key for quote in table.game.strikable(table.options, None)):
        return table
    return replace(table, options=table.game.strike(table.options, None, key).options)


def hide(
    table: Table[O, S], version: str, prompts: Sequence[int], answers: Sequence[int]
) -> Table[O, S]:
    """Take cards out of a game that has been dealt from this mix, by their index in it."""
    uses_it = table.game.deck_version(table.options) == version
    if table.state is None or not (uses_it and (prompts or answers)):
        return table
    state = table.game.hide(table.state, prompts, answers)
    return deadlines.restart_for_more(replace(table, state=state), table)
