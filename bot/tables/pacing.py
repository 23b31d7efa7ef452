"""The host's say over time: pausing, the pace, and not waiting."""

from dataclasses import replace

from bot.i18n import _
from bot.tables.rights import require_dealt, require_host, require_seat
from bot.tables.table import AnyTable, Pace, Person, RefusalError


def pause(table: AnyTable, person: Person) -> AnyTable:
    require_host(table, person)
    require_dealt(table)
    return replace(table, paused=True)


def resume(table: AnyTable, person: Person) -> AnyTable:
    """Any player may, or a host who is losing could pause for ever."""
    require_seat(table, person)
    return replace(table, paused=False)


def with_pace(table: AnyTable, pace: Pace) -> AnyTable:
    return table if pace is table.pace else replace(table, pace=pace, deadline=None)


def skip_wait(table: AnyTable, person: Person, step: int) -> AnyTable:
    """Go on without those who are awaited. It does not count as a missed deadline."""
    require_host(table, person)
    wait = table.status.wait
    if step != table.status.step or table.pause_reason or not (wait and wait.can_skip):
        raise RefusalError(_("There is nobody to skip just now. Look at the board again."))
    return replace(table, state=table.game.timeout(table.state))
