"""Erasing a person's name and id from a table, when they have asked to be forgotten."""

import re
from dataclasses import replace
from typing import TypeVar

from bot.games.types import O, S
from bot.scores.erasure import Pseudonym
from bot.store.results import PlayerResult
from bot.tables import absence, endings, proposals, snapshot
from bot.tables.table import Ending, Person, Player, Table

PlayerT = TypeVar("PlayerT", Player, PlayerResult)


def withdraw(table: Table[O, S], person: Person, name: str) -> Table[O, S]:
    """Replace a person's name with the pseudonym `name`, and unseat them if they are playing.

    Both happen in one change, so that no message about their leaving shows their real name.
    """

    def renamed(players: tuple[PlayerT, ...]) -> tuple[PlayerT, ...]:
        return tuple(replace(p, name=name) if p.user_id == person.id else p for p in players)

    table = replace(
        table,
        players=renamed(table.players),
        result=table.result and replace(table.result, players=renamed(table.result.players)),
        month_leaders=table.month_leaders and table.month_leaders.renamed(person.id, name),
        champions=tuple(each.renamed(person.id, name) for each in table.champions),
        forgotten={**table.forgotten, person.id: person.hash},
    )
    seat = table.seat_of(person.id)
    return table if seat is None or table.ending else absence.remove(table, seat)


def forget(table: Table[O, S], person: Person, pseudonym: Pseudonym) -> Table[O, S]:
    """Replace a person's name and id at the table with a pseudonym's, to erase their data.

    A keyed hash of their real id stays in `Table.forgotten`, so that a kick still applies to them.
    """
    user_id = person.id
    if table.kind.depends_on(user_id) and not table.ending:
        table = endings.end(table, Ending.ABANDONED)
    if proposals.find(table, proposals.KICK, user_id):  # Being forgotten does not avoid a kick.
        table = table.with_kicked(user_id)
    table = replace(
        withdraw(table, person, pseudonym.name),
        invited=tuple(user for user in table.invited if user != user_id),
        # Drop any proposal to kick them, as its buttons contain their id.
        proposals=tuple(each for each in table.proposals if each.target != user_id),
    )
    # The id is replaced in the JSON, since only the game knows where its options may hold one.
    stored = snapshot.dump(table)
    text = re.sub(rf"\b{user_id}\b", str(pseudonym.id), stored.snapshot)
    games = {table.game.name: table.game}
    return snapshot.read(stored._replace(snapshot=text), games, [type(table.kind)])
