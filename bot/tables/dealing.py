"""The **Deal** button: when a lobby can be dealt, who may deal, and which computers are added."""

from dataclasses import replace

from bot.errors import RefusalError
from bot.games.types import O, S
from bot.i18n import _
from bot.tables.rights import require_host, require_lobby
from bot.tables.seating import dealt, filled
from bot.tables.table import Person, Table
from bot.text import countdown, escape_name

QUIET_HOST_SECONDS = 120
"""How long a ready lobby waits for an inactive host, before any player may deal."""


def as_dealt(table: Table[O, S]) -> Table[O, S]:
    """Return the lobby with the computers that **Deal** would add if it has too few players."""
    game = table.game
    is_short = table.state is None and len(table.players) < game.seats[0]
    return filled(table) if is_short and len(table.people) >= game.fewest_people else table


def can_deal(table: Table[O, S]) -> bool:
    game = table.game
    return len(table.people) >= game.fewest_people and len(as_dealt(table).players) >= game.seats[0]


def what_it_takes_text(table: Table[O, S]) -> str:
    """The sentence that says how many players the game needs, for the lobby and for refusals."""
    count, people = table.game.seats[0], table.game.fewest_people
    if 1 < people < count:
        return _("This game needs at least {people} people.").format(people=people)
    return _("This game needs {count} players.").format(count=count)


def update_host_timer(table: Table[O, S], now: float) -> Table[O, S]:
    """Start timing the host's inactivity once the lobby can be dealt, and reset it while it cannot.

    After `QUIET_HOST_SECONDS` of inactivity, any player may deal.
    """
    since = (table.host_quiet_since or now) if can_deal(table) else None
    return replace(table, host_quiet_since=since)


def note_host_acted(table: Table[O, S], person: Person) -> Table[O, S]:
    """If this person hosts the lobby, restart the time after which any player may deal."""
    is_timed = table.state is None and table.host_quiet_since is not None
    return replace(table, host_quiet_since=None) if is_timed and person.id == table.host else table


def _quiet_until(table: Table[O, S]) -> float:
    return (table.host_quiet_since or table.changed_at) + QUIET_HOST_SECONDS


def _require_dealer(table: Table[O, S], person: Person, now: float) -> None:
    """Refuse unless the person is the host, a moderator, or a player whose host is inactive."""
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
        # After so long, the other players may no longer be watching.
        has_waited = now >= _quiet_until(table)
        return dealt(as_dealt(table.with_others_excused(person.id) if has_waited else table))
    require_host(table, person)
    if len(table.people) < table.game.fewest_people:
        advice = _("Ask a friend to join.")
    else:
        advice = _("Wait for someone to join, or tap **Add computer**.")
    raise RefusalError(f"{what_it_takes_text(table)} {advice}")
