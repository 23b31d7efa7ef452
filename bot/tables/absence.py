"""Marking players as away, back or gone, and choosing a new host when the host is absent."""

from dataclasses import replace

from bot.games.types import O, Presence, S
from bot.tables import endings
from bot.tables.rights import require_seat
from bot.tables.table import FEWEST_PRESENT, MISSES_TO_BE_AWAY, NO_HOST, Ending, Person, Table


def mark_missed(table: Table[O, S], seats: tuple[int, ...]) -> Table[O, S]:
    """Count a missed deadline for these seats, and mark as away any that has missed too many.

    A seat that is skipped because it is already away also counts as missing a deadline.
    """
    for seat in sorted(set(seats) & set(table.seats(Presence.HERE, Presence.AWAY))):
        missed = table.players[seat].missed + 1
        presence = Presence.AWAY if missed >= MISSES_TO_BE_AWAY else Presence.HERE
        table = table.with_player(seat, missed=missed, presence=presence)
    return table


def mark_present(table: Table[O, S], user_id: int) -> Table[O, S]:
    """Mark a user as present again if they were away, because they have just done something.

    Their count of missed deadlines stays until they make a move. Otherwise they could stall a game
    by clicking any button.
    """
    seat = table.seat_of(user_id)
    if seat is None or table.players[seat].presence is Presence.HERE:
        return table
    return table.with_player(seat, presence=Presence.HERE)


def leave(table: Table[O, S], person: Person) -> Table[O, S]:
    return remove(table, require_seat(table, person))


def remove(table: Table[O, S], seat: int) -> Table[O, S]:
    """Remove a player. In a lobby their seat is deleted, and after the deal it is marked `GONE`.

    The table ends if the last person present leaves (unless `has_shared_lobby`), or if too few
    remain in a running game that does not allow joining after the deal.
    """
    user_id = table.players[seat].user_id or 0
    is_last = set(table.present) <= {user_id} and not table.kind.has_shared_lobby
    if is_last and (table.state is None or user_id not in table.kicked):
        # End the game before marking them gone, so that the last player to leave does not forfeit.
        table = endings.end(table, Ending.DESERTED, () if user_id in table.kicked else (user_id,))
        return table.with_player_no_reseat(seat, presence=Presence.GONE)
    if table.state is None:
        return pass_on_host(table.with_players(table.players[:seat] + table.players[seat + 1 :]))
    table = table.with_player(seat, presence=Presence.GONE)
    people = table.seats(Presence.HERE, Presence.AWAY)
    enough = max(FEWEST_PRESENT, table.game.seats[0] - len(table.seats(Presence.COMPUTER)))
    can_go_on = not is_last and (len(people) >= enough or table.game.joins_late)
    return table if can_go_on or table.status.wait is None else endings.end(table, Ending.DESERTED)


def pass_on_host(table: Table[O, S]) -> Table[O, S]:
    """Pass the host's role to the next person present, if the host has left or is away."""
    if not table.people:
        return replace(table, host=NO_HOST)
    present = table.present
    if table.host in present or not present:
        return table
    seat = table.people.get(table.host, -1)
    later = (user_id for user_id in present if table.people[user_id] > seat)
    return replace(table, host=next(later, present[0]))
