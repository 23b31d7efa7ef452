"""Players' names: each differs from the others at the table, and follows its nickname."""

from itertools import chain, count

from bot.games.types import O, S
from bot.tables.table import Person, Table
from bot.text import folded, length, shorten

NAME_LENGTH = 32
"""The longest name shown, which is Discord's limit for a nickname."""
USERNAME_LENGTH = 16


def distinct(table: Table[O, S], person: Person) -> str:
    """A person's name, with their username or else a number if another player has the same."""
    taken = {folded(player.name) for player in table.players if player.user_id != person.id}
    if folded(person.name) not in taken:
        return person.name
    tells_apart = folded(person.username) not in {"", folded(person.name)}
    marks = chain([shorten(person.username, USERNAME_LENGTH)] * tells_apart, map(str, count(2)))
    names = (f"{shorten(person.name, NAME_LENGTH - 3 - length(m))} ({m})" for m in marks)
    return next(name for name in names if folded(name) not in taken)


def follow(table: Table[O, S], person: Person) -> Table[O, S]:
    """The table with the name that a player has now.

    That waits while a vote is open, as a longer name could move a sentence off its reaction.
    """
    seat, wait = table.people.get(person.id), table.status.wait
    if seat is None or (wait and wait.on_board):
        return table
    name = distinct(table, person)
    return (
        table if name == table.players[seat].name else table.with_player_no_reseat(seat, name=name)
    )
