"""Taking a seat, and dealing."""

from dataclasses import replace

from bot.host.rights import require_host, require_lobby, require_seat
from bot.host.table import AnyTable, Ending, Person, Player, RefusalError
from bot.i18n import _
from bot.rules.base import Presence

# fmt: off
COMPUTER_NAMES = (
    "Abacus", "Gizmo", "Sprocket", "Widget", "Piston", "Dynamo", "Ratchet", "Gasket", "Toaster",
    "Modem", "Floppy", "Rivet", "Diode", "Magnet", "Turbo", "Pixel", "Socket", "Fuse", "Spindle",
)
# fmt: on


def _require_room(table: AnyTable, wanted: int = 1) -> None:
    most = table.game.seats[-1]
    if len(table.players) - len(table.seats(Presence.GONE)) + wanted > most:
        raise RefusalError(
            _("The table is full: it seats {most}. Start another game in a thread.").format(
                most=most
            )
        )


def join(table: AnyTable, person: Person) -> AnyTable:
    if table.seat_of(person.id) is not None:
        raise RefusalError(_("You already have a seat."))
    require_lobby(table)
    _require_room(table)
    table = replace(table, called=tuple(user for user in table.called if user != person.id))
    return table.with_players((*table.players, Player(person.id, person.name)))


def leave(table: AnyTable, person: Person) -> AnyTable:
    seat = require_seat(table, person)
    require_lobby(table)
    if len(table.people) == 1:
        return replace(table, ending=Ending.ABANDONED)
    table = table.with_players(table.players[:seat] + table.players[seat + 1 :])
    return table if table.host in table.people else replace(table, host=next(iter(table.people)))


def with_computers(table: AnyTable, count: int) -> AnyTable:
    """The lobby with exactly this many computer players."""
    require_lobby(table)
    seated = table.seats(Presence.COMPUTER)
    _require_room(table, count - len(seated))
    kept = (player for seat, player in enumerate(table.players) if seat not in seated[count:])
    added = (Player(None, name, Presence.COMPUTER) for name in COMPUTER_NAMES[len(seated) : count])
    return table.with_players((*kept, *added))


def add_computer(table: AnyTable, person: Person) -> AnyTable:
    require_host(table, person)
    return with_computers(table, len(table.seats(Presence.COMPUTER)) + 1)


def deal(table: AnyTable, person: Person) -> AnyTable:
    require_lobby(table)
    require_host(table, person)
    game = table.game
    if len(table.people) < game.fewest_people:
        raise RefusalError(
            _("This game needs at least {count} people. Ask a friend to tap **Join**.").format(
                count=game.fewest_people
            )
        )
    if len(table.players) < game.seats[0]:
        raise RefusalError(
            _(
                "This game needs at least {count} players. Wait for someone to join, "
                "or tap **Add computer**."
            ).format(count=game.seats[0])
        )
    return replace(table, state=game.start(table.options, table.players, table.seed), called=())


def stop(table: AnyTable, person: Person) -> AnyTable:
    if not person.moderates:
        require_host(table, person)
    return replace(table, ending=Ending.ABANDONED)
