"""Taking a person out of a table's record."""

import re
from dataclasses import replace
from typing import TypeVar

from bot.games.types import O, S
from bot.scores.erasure import Pseudonym
from bot.store.results import PlayerResult
from bot.tables import snapshot
from bot.tables.table import Ending, Player, Table

PlayerT = TypeVar("PlayerT", Player, PlayerResult)


def forget(table: Table[O, S], user_id: int, pseudonym: Pseudonym) -> Table[O, S]:
    def renamed(players: tuple[PlayerT, ...]) -> tuple[PlayerT, ...]:
        return tuple(
            replace(p, name=pseudonym.name) if p.user_id == user_id else p for p in players
        )

    if table.kind.depends_on(user_id):
        table = replace(table, ending=table.ending or Ending.ABANDONED)
    table = replace(
        table,
        players=renamed(table.players),
        invited=tuple(user for user in table.invited if user != user_id),
        # A question about them lapses: the buttons that have been sent for it hold their id.
        proposals=tuple(each for each in table.proposals if each.target != user_id),
        result=table.result and replace(table.result, players=renamed(table.result.players)),
    )
    # The id is replaced in the JSON, since only the game knows where its options may hold one.
    stored = snapshot.dump(table)
    text = re.sub(rf"\b{user_id}\b", str(pseudonym.id), stored.snapshot)
    games = {table.game.name: table.game}
    return snapshot.read(stored._replace(snapshot=text), games, [type(table.kind)])
