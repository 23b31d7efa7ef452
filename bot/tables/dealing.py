"""**Deal**: when a lobby is ready for it, who may tap it, and the computers that it adds."""

from dataclasses import replace

from bot.errors import RefusalError
from bot.games.types import O, S
from bot.i18n import _
from bot.tables.rights import require_host, require_lobby
from bot.tables.seating import dealt, filled
from bot.tables.table import Person, Table
from bot.text import countdown, escape_name

QUIET_HOST_SECONDS = 120
"""How long a lobby that can be dealt waits for its host, before any player may deal."""


def as_dealt(table: Table[O, S]) -> Table[O, S]:
    """A lobby with the players that **Deal** would give it: computers join if it has too few."""
    game = table.game
    is_short = table.state is None and len(table.players) < game.seats[0]
    return filled(table) if is_short and len(table.people) >= game.fewest_people else table


def can_deal(table: Table[O, S]) -> bool:
    game = table.game
    return len(table.people) >= game.fewest_people and len(as_dealt(table).players) >= game.seats[0]


def what_it_takes_text(table: Table[O, S]) -> str:
    """How many it takes to deal, in the words that the lobby and every refusal share."""
    count, people = table.game.seats[0], table.game.fewest_people
    if 1 < people < count:
        return _("This game needs at least {people} people.").format(people=people)
    return _("This game needs {count} players.").format(count=count)


def time_quiet_host(table: Table[O, S], now: float) -> Table[O, S]:
    """Note when a lobby became ready to deal, unless its wait for the host has begun already."""
    since = (table.host_quiet_since or now) if can_deal(table) else None
    return replace(table, host_quiet_since=since)


def note_host_acted(table: Table[O, S], person: Person) -> Table[O, S]:
    """If this is the host of a lobby, have the wait for them begin again."""
    is_timed = table.state is None and table.host_quiet_since is not None
    return replace(table, host_quiet_since=None) if is_timed and person.id == table.host else table


def _quiet_until(table: Table[O, S]) -> float:
    return (table.host_quiet_since or table.changed_at) + QUIET_HOST_SECONDS


def _require_dealer(table: Table[O, S], person: Person, now: float) -> None:
    """Refuse anyone but the host and the moderators, or once the host is quiet, any player."""
    if person.id == table.host or person.moderates or person.id not in table.people:
        require_host(table, person)
    elif now < (opens := _quiet_until(table)):
        host = escape_name(table.players[table.people[table.host]].name)
        text = _("Only the host can deal just now. Ask {host}, or deal yourself {when}.")
        raise RefusalError(text.format(host=host, when=countdown(opens)))


def deal(table: Table[O, S], person: Person, now: float) -> Table[O, S]:
    require_lobby(table)
    if refusal := table.kind.deal_refusal():
        raise RefusalError(refusal)
    if can_deal(table):
        _require_dealer(table, person, now)
        has_waited = now >= _quiet_until(table)  # The others may have gone to do something else.
        return dealt(as_dealt(table.with_others_excused(person.id) if has_waited else table))
    require_host(table, person)
    if len(table.people) < table.game.fewest_people:
        way_on = _("Ask a friend to join.")
    else:
        way_on = _("Wait for someone to join, or tap **Add computer**.")
    raise RefusalError(f"{what_it_takes_text(table)} {way_on}")
