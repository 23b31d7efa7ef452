"""Taking texts that moderators removed out of a table, and barring their authors from typing.

Such a bar applies only to that table's game.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot.decks.removed import Removed
from bot.errors import RefusalError
from bot.games.typed_text import Quote
from bot.games.types import O, S
from bot.i18n import _
from bot.tables import deadlines, seating, snapshot
from bot.tables.table import Strike, Table


def strikable(table: Table[O, S]) -> Iterable[Quote]:
    """Return the texts at a table that a moderator can strike (remove), newest first."""
    typed_text = table.game.typed_text
    return typed_text.strikable(table.options, table.state) if typed_text else ()


def find(table: Table[O, S], key: str) -> Quote:
    for quote in strikable(table):
        if quote.key == key:
            return quote
    raise RefusalError(_("That text has been removed already, or is too old to strike."))


def authors_of(table: Table[O, S], quote: Quote) -> tuple[int, ...]:
    """Return the user ids of the text's authors. It is empty for a computer's text."""
    if quote.is_penalty or table.game.typed_text is None or table.state is None:
        return (quote.proposer,) if quote.proposer else ()
    seats = sorted(set(table.game.typed_text.authors(table.state, quote)))
    return tuple(filter(None, (table.players[seat].user_id for seat in seats)))


def bar_authors(table: Table[O, S], quote: Quote, authors: tuple[int, ...]) -> Table[O, S]:
    """Return the table with these users barred from writing cards in this game, as the authors of
    the removed `quote`.
    """
    return replace(table, strikes=(*table.strikes, Strike(quote.key, (), authors)))


def lift_bars(table: Table[O, S]) -> Table[O, S]:
    return replace(table, strikes=tuple(replace(each, authors=()) for each in table.strikes))


def without_texts(
    table: Table[O, S], removed: Removed, bar_on: Callable[[int], str | None]
) -> Table[O, S]:
    """Return the table with every removed text struck from it, even if the game has ended.

    A player's written cards that have not been shown yet are withdrawn if any is removed, or if
    `bar_on(user_id)` says that the player is barred.
    """
    before = table
    while quote := _first_removed(table, removed):
        table = _strike(table, quote)
    for user_id, seat in table.people.items():
        texts = table.unread_texts_of(seat)
        if texts and (bar_on(user_id) or any(map(removed.has, texts))):
            table = table.without_unread_texts_of(seat)
    return deadlines.restart_if_more_awaited(table, before)


def _first_removed(table: Table[O, S], removed: Removed) -> Quote | None:
    found = (each for each in strikable(table) if removed.has_sentence(each.prompt, each.answers))
    return next(found, None)


def _strike(table: Table[O, S], quote: Quote) -> Table[O, S]:
    assert table.game.typed_text is not None
    struck = table.game.typed_text.strike(table.options, table.state, quote.key)
    table = _amended(table, quote.key, struck.rounds)
    if table.state is None:
        return seating.with_options(table, struck.options)
    options = snapshot.dump_options(table.game, struck.options)
    result = table.result and replace(table.result, options=options)
    return replace(table, options=struck.options, state=struck.state, result=result)


def _amended(table: Table[O, S], key: str, rounds: tuple[int, ...]) -> Table[O, S]:
    """Return the table with these rounds' results and any final standings marked for redrawing.

    `key` is stored with the mark. It is the removed text's `Quote.key`, or "" if the cause is that
    the server hid deck cards.
    """
    if table.ending:  # The standings use the round number after the last.
        rounds = (*rounds, table.status.round + 1)
    return replace(table, strikes=(*table.strikes, Strike(key, rounds, authors=())))


def without_cards(
    table: Table[O, S], prompts: Sequence[int], answers: Sequence[int]
) -> Table[O, S]:
    """Return the table with these cards removed from its game, so that none is held or drawn again.

    `prompts` and `answers` are indexes into the game's combined decks.
    """
    if table.game.decks is None or table.state is None or table.ending:
        return table
    state, rounds = table.game.decks.hide(table.state, prompts, answers)
    if state == table.state:
        return table
    changed = replace(_amended(table, "", rounds) if rounds else table, state=state)
    return deadlines.restart_if_more_awaited(changed, table)
