"""How long each wait may last, whom to nudge, and when an idle table closes."""

from dataclasses import replace

from bot.games.base import O, S
from bot.games.types import Wait, WaitKind
from bot.tables import absence
from bot.tables.rights import require_dealt
from bot.tables.table import Deadline, Ending, Pace, Table

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600

LIVE_SECONDS = {WaitKind.TURN: 90, WaitKind.THINK: 120, WaitKind.BRIEF: 60}
RELAXED_SECONDS = 48 * HOUR
CLOSING_SECONDS = 5
"""How long a wait stays open once nobody is awaited, so that the last vote can be changed."""

TURN_NUDGE_SECONDS = 15
LAST_CALL_SECONDS = 30
RELAXED_MOVER_NUDGE_SECONDS = 10 * MINUTE
"""How long the relaxed pace waits to nudge whoever just moved. Others are nudged at once."""

REPLACEABLE_SECONDS = {Pace.LIVE: 10 * MINUTE, Pace.RELAXED: DAY}
IDLE_SECONDS = {Pace.LIVE: DAY, Pace.RELAXED: 14 * DAY}
DM_IDLE_SECONDS = 31 * DAY


def update(table: Table[O, S], now: float) -> Table[O, S]:
    """Give the table the deadline that its wait calls for. The same wait keeps its clock."""
    wait, deadline = table.status.wait, table.deadline
    if wait is None or table.is_solo or table.pause_reason:
        return replace(table, deadline=None)
    seconds = LIVE_SECONDS[wait.kind] if table.pace is Pace.LIVE else RELAXED_SECONDS
    if deadline is None or deadline.key != wait.key:
        deadline = Deadline(wait.key, now + seconds)
    elif deadline.restarts:
        given = dict.fromkeys(seat for seat, due in deadline.nudges.items() if due is None)
        deadline = Deadline(wait.key, now + seconds, nudges=given, nudged=deadline.nudged)

    nudges = dict(deadline.nudges)
    nudged = [seat for seat in deadline.nudged if seat in wait.seats]
    for seat in wait.seats:
        due = nudges.setdefault(seat, _nudge_time(table, wait, deadline, seat, now))
        if due is not None and due <= now:
            nudges[seat] = None
            nudged.append(seat)
    closes_at = None if wait.seats else deadline.closes_at or now + CLOSING_SECONDS
    return replace(table, deadline=Deadline(wait.key, deadline.at, closes_at, nudges, (*nudged,)))


def _nudge_time(table: Table[O, S], wait: Wait, deadline: Deadline, seat: int, now: float) -> float:
    if table.pace is Pace.RELAXED:
        return now + RELAXED_MOVER_NUDGE_SECONDS if seat == table.last_mover else now
    return (
        now + TURN_NUDGE_SECONDS if wait.kind is WaitKind.TURN else deadline.at - LAST_CALL_SECONDS
    )


def note_move(table: Table[O, S], seat: int, now: float) -> Table[O, S]:
    """Note a move: take its player's nudge away, and put off one that is about to come."""
    table, deadline = replace(table, last_mover=seat), table.deadline
    if deadline is None:
        return table
    nudges = dict(deadline.nudges)
    if (due := nudges.get(seat)) is not None:
        nudges[seat] = max(due, now + TURN_NUDGE_SECONDS)
    nudged = tuple(other for other in deadline.nudged if other != seat)
    return replace(table, deadline=replace(deadline, nudges=nudges, nudged=nudged))


def restart(table: Table[O, S]) -> Table[O, S]:
    """Have the next `update` start the clock afresh. Nobody is nudged a second time."""
    deadline = table.deadline
    return replace(table, deadline=replace(deadline, restarts=True)) if deadline else table


def after_downtime(table: Table[O, S], now: float) -> Table[O, S]:
    """Restart the clock, so that downtime costs no turn and closes no idle table."""
    if table.deadline:
        return update(restart(table), now)
    return replace(table, changed_at=now) if now >= _runs_out(table) else table


def is_replaceable(table: Table[O, S], now: float) -> bool:
    """Whether a table with no clock running has lain so long that anyone may take its channel."""
    idle = table.deadline is None and table.guild_id is not None
    return idle and now >= table.changed_at + REPLACEABLE_SECONDS[table.pace]


def _runs_out(table: Table[O, S]) -> float:
    if table.deadline:
        return min(table.deadline.at, table.deadline.closes_at or table.deadline.at)
    return table.changed_at + (IDLE_SECONDS[table.pace] if table.guild_id else DM_IDLE_SECONDS)


def next_due(table: Table[O, S]) -> float | None:
    """When the next nudge, deadline or closing for idleness is due."""
    if table.ending:
        return None
    wait = table.status.wait
    nudges = map(table.deadline.nudges.get, wait.seats) if table.deadline and wait else ()
    return min([_runs_out(table), *(due for due in nudges if due is not None)])


def run_due(table: Table[O, S], now: float) -> Table[O, S]:
    """Do whatever is due by now."""
    wait, due_at = table.status.wait, next_due(table)
    if due_at is None or now < due_at:
        return table
    if now < _runs_out(table):
        return update(table, now)
    if table.deadline is None or wait is None:
        return replace(table, ending=Ending.IDLE)
    # Absence is noted first, so that the game does not turn to someone who is now away.
    table = absence.mark_missed(table, wait.seats)
    return replace(table, state=table.game.timeout(require_dealt(table)), deadline=None)
