"""Pausing and resuming a game, changing its pace (time per move), and skipping slow players."""

from dataclasses import replace

from bot.errors import RefusalError
from bot.games.types import O, S
from bot.i18n import _
from bot.tables import deadlines
from bot.tables.rights import require_dealt, require_host, require_seat
from bot.tables.table import Pace, Pauses, Person, Table


def pause(table: Table[O, S], person: Person) -> Table[O, S]:
    require_host(table, person)
    require_dealt(table)
    if table.pause_reason:
        return table
    latest, key = table.latest_pauses, table.status.wait_key
    earlier = (
        latest.count if latest and (latest.user_id, latest.wait_key) == (person.id, key) else 0
    )
    return replace(table, paused=True, latest_pauses=Pauses(person.id, key, earlier + 1))


def resume(table: Table[O, S], person: Person) -> Table[O, S]:
    """End a pause. Any player may do so, since a losing host could otherwise pause for ever."""
    if not person.moderates:
        require_seat(table, person)
    return replace(table, paused=False)


def with_pace(table: Table[O, S], pace: Pace) -> Table[O, S]:
    if refusal := table.kind.pace_refusal():
        raise RefusalError(refusal)
    return table if pace is table.pace else deadlines.restart(replace(table, pace=pace))


def skip_wait(table: Table[O, S], person: Person, step: int) -> Table[O, S]:
    """Let the host continue the game without the awaited moves.

    The skipped players are not recorded as having missed a deadline. Refuses if the game has moved
    on from `step`, the `status.step` at which the button was shown.
    """
    require_host(table, person)
    wait = table.status.wait
    if step != table.status.step or table.pause_reason or not (wait and wait.can_skip):
        raise RefusalError(_("There is nobody to skip just now. Look at the board again."))
    return replace(table, state=table.game.go_on(require_dealt(table)))
