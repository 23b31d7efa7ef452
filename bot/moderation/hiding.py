"""Taking a card that a server has hidden out of a game in progress."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.types import O, S
from bot.tables import deadlines
from bot.tables.table import Table


def hide(
    table: Table[O, S], version: str, prompts: Sequence[int], answers: Sequence[int]
) -> Table[O, S]:
    """Take cards out of a game that has been dealt from this mix, by their index in it."""
    decks = table.game.decks
    if not decks or table.state is None or table.mix_version != version or not (prompts or answers):
        return table
    state = decks.hide(table.state, prompts, answers)
    return deadlines.restart_for_more(replace(table, state=state), table)
