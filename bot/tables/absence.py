"""Marking players away, back or gone, and passing on the host's role."""

from dataclasses import replace

from bot.games.types import O, Presence, S
from bot.tables.rights import require_dealt, require_seat
from bot.tables.table import FEWEST_PRESENT, Ending, Person, Table

MISSES_TO_BE_AWAY = 2


def mark_missed(table: Table[O, S], seats: tuple[int, ...]) -> Table[O, S]:
    """Note that these seats let a deadline pass."""
    for seat in sorted(set(seats) & set(table.seats(Presence.HERE))):
        missed = table.players[seat].missed + 1
        presence = Presence.AWAY if missed >= MISSES_TO_BE_AWAY else Presence.HERE
        table = table.with_player(seat, missed=missed, presence=presence)
    return table


def mark_present(table: Table[O, S], user_id: int) -> Table[O, S]:
    """Note that a user has acted, which brings them back if they were away."""
    seat = table.seat_of(user_id)
    if seat is None or not table.players[seat].missed:
        return table
    return table.with_player(seat, missed=0, presence=Presence.HERE)


def leave(table: Table[O, S], person: Person) -> Table[O, S]:
    return remove(table, require_seat(table, person))


def remove(table: Table[O, S], seat: int) -> Table[O, S]:
    """Free a seat. Once the cards are dealt it is kept, for its points and its hand."""
    if table.seats(Presence.HERE, Presence.AWAY) == (seat,):
        last = table.players[seat].user_id or 0
        stopped_by = () if last in table.kicked else (last,)
        table = table.with_player_no_reseat(seat, presence=Presence.GONE)
        return replace(table, ending=Ending.ABANDONED, stopped_by=stopped_by)
    if table.state is None:
        return pass_on_host(table.with_players(table.players[:seat] + table.players[seat + 1 :]))
    table = table.with_player(seat, presence=Presence.GONE)
    people = table.seats(Presence.HERE, Presence.AWAY)
    enough = max(FEWEST_PRESENT, table.game.seats[0] - len(table.seats(Presence.COMPUTER)))
    if len(people) >= enough or table.game.joins_late or table.status.wait is None:
        return table
    return replace(table, state=table.game.finish(require_dealt(table)))  # Nobody can fill in.


def pass_on_host(table: Table[O, S]) -> Table[O, S]:
    """Pass the host's role to the next person present, if the host has left or is away."""
    present = table.present
    if table.host in present or not present:
        return table
    seat = table.people.get(table.host, -1)
    later = (user_id for user_id in present if table.people[user_id] > seat)
    return replace(table, host=next(later, present[0]))
