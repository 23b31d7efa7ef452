"""People who doze off, come back, leave or are removed, and who hosts then."""

from dataclasses import replace

from bot.games.types import Presence
from bot.tables.rights import require_seat
from bot.tables.table import AnyTable, Ending, Person

MISSES_TO_BE_AWAY = 2


def mark_missed(table: AnyTable, seats: tuple[int, ...]) -> AnyTable:
    """Note that these seats let a deadline pass."""
    for seat in seats:
        missed = table.players[seat].missed + 1
        presence = Presence.AWAY if missed >= MISSES_TO_BE_AWAY else Presence.HERE
        table = table.with_player(seat, missed=missed, presence=presence)
    return table


def mark_present(table: AnyTable, user_id: int) -> AnyTable:
    """Note a sign of life, which brings back someone who was away."""
    seat = table.seat_of(user_id)
    if seat is None or not table.players[seat].missed:
        return table
    return table.with_player(seat, missed=0, presence=Presence.HERE)


def leave(table: AnyTable, person: Person) -> AnyTable:
    return remove(table, require_seat(table, person))


def remove(table: AnyTable, seat: int) -> AnyTable:
    """Free a seat. Once the cards are dealt it is kept, for its points and its hand."""
    if table.seats(Presence.HERE, Presence.AWAY) == (seat,):
        return replace(table, ending=Ending.ABANDONED)
    if table.state is not None:
        return table.with_player(seat, presence=Presence.GONE)
    return pass_on_host(table.with_players(table.players[:seat] + table.players[seat + 1 :]))


def pass_on_host(table: AnyTable) -> AnyTable:
    """If the host has left or is away, the next person present hosts."""
    present = table.present
    if table.host in present or not present:
        return table
    seat = table.people.get(table.host, -1)
    later = (user_id for user_id in present if table.people[user_id] > seat)
    return replace(table, host=next(later, present[0]))
