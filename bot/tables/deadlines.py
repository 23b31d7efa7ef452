"""How long each wait may last, stopping its clock, whom to nudge, and when a table closes."""

from dataclasses import replace

from bot.games.types import O, S, Wait, WaitKind
from bot.tables import absence
from bot.tables.rights import require_dealt
from bot.tables.table import DAY, Deadline, Ending, Pace, Table

MINUTE, HOUR = 60, 3600

LIVE_SECONDS = {WaitKind.TURN: 90, WaitKind.THINK: 120, WaitKind.BRIEF: 60}
RELAXED_SECONDS = 48 * HOUR
CLOSING_SECONDS = 5
"""How long a wait stays open once nobody is awaited, so that the last vote can be changed."""
RESUMED_SECONDS = {Pace.LIVE: 45, Pace.RELAXED: 15 * MINUTE}
"""The least time that is left when a stopped clock goes on."""

TURN_NUDGE_SECONDS = 15
LAST_CALL_SECONDS = 30
RELAXED_MOVER_NUDGE_SECONDS = 10 * MINUTE
"""How long the relaxed pace waits to nudge whoever just moved. Others are nudged at once."""

REPLACEABLE_SECONDS = {Pace.LIVE: 10 * MINUTE, Pace.RELAXED: DAY}
IDLE_SECONDS = {Pace.LIVE: DAY, Pace.RELAXED: 14 * DAY}
DM_IDLE_SECONDS = 31 * DAY
KEPT_SECONDS = DAY
"""How long a table is kept if it `outlasts_its_end` or `awaits_rematch`."""


def update(table: Table[O, S], now: float) -> Table[O, S]:
    """Give the table the deadline that its wait calls for. The same wait keeps its clock."""
    wait, deadline = table.status.wait, table.deadline
    if wait is None or table.is_solo or table.pause_reason:
        return replace(table, deadline=None)
    live = table.pace is Pace.LIVE
    seconds = LIVE_SECONDS[wait.kind] + wait.extra_seconds if live else RELAXED_SECONDS
    if deadline is None or deadline.key != wait.key:
        deadline = Deadline(wait.key, now + seconds)
    elif deadline.restarts:
        given = dict.fromkeys(seat for seat, due in deadline.nudges.items() if due is None)
        deadline = Deadline(wait.key, now + seconds, nudges=given, nudged=deadline.nudged)
    now = deadline.stopped_at or now

    nudges = dict(deadline.nudges)
    nudged = [seat for seat in deadline.nudged if seat in wait.seats]
    for seat in wait.seats:
        due = nudges.setdefault(seat, _nudge_time(table, wait, deadline, seat, now))
        if due is not None and due <= now:
            nudges[seat] = None
            nudged.append(seat)
    closes_at = None
    if not wait.seats or (live and wait.goes_on_in):
        closes_at = deadline.closes_at or now + (wait.goes_on_in or CLOSING_SECONDS)
    deadline = replace(deadline, closes_at=closes_at, nudges=nudges, nudged=tuple(nudged))
    return replace(table, deadline=deadline)


def _nudge_time(table: Table[O, S], wait: Wait, deadline: Deadline, seat: int, now: float) -> float:
    if table.pace is Pace.RELAXED:
        return now + RELAXED_MOVER_NUDGE_SECONDS if seat == table.last_mover else now
    if wait.urgent:
        return now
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


def restart_for_more(table: Table[O, S], before: Table[O, S]) -> Table[O, S]:
    """If a change has undone somebody's move, as a vote, give them the whole time again.

    The next `update` does that. Nobody is nudged a second time.
    """
    if table.deadline is None or set(table.awaited) <= set(before.awaited):
        return table
    return replace(table, deadline=replace(table.deadline, restarts=True))


def stop(table: Table[O, S], since: float) -> Table[O, S]:
    """Stop the clock as of a moment that has passed, though not before the table's last change."""
    if table.deadline is None or table.clock_stopped:
        return table
    deadline = replace(table.deadline, stopped_at=max(since, table.changed_at))
    return replace(table, deadline=deadline)


def resume(table: Table[O, S], now: float) -> Table[O, S]:
    """Let a stopped clock go on with the time that was left, or with enough to move in."""
    deadline = table.deadline
    if deadline is None or deadline.stopped_at is None:
        return table
    lost = now - deadline.stopped_at
    at = max(deadline.at + lost, now + RESUMED_SECONDS[table.pace])
    nudges = {seat: due and due + lost for seat, due in deadline.nudges.items()}
    return replace(table, deadline=Deadline(deadline.key, at, None, nudges, deadline.nudged))


def after_downtime(table: Table[O, S], since: float, now: float) -> Table[O, S]:
    """Stop the clock as of the start of the downtime, which also closes no idle table."""
    table = stop(table, since)
    return replace(table, changed_at=now) if now >= _runs_out(table) else table


def _running(table: Table[O, S]) -> Deadline | None:
    return None if table.clock_stopped else table.deadline


def is_replaceable(table: Table[O, S], now: float) -> bool:
    """Whether a table with no clock running has lain so long that anyone may take its place."""
    if table.kind.ends_at is not None:
        return now >= table.kind.ends_at
    idle = table.kind.is_replaceable and _running(table) is None
    return idle and now >= table.changed_at + REPLACEABLE_SECONDS[table.pace]


def kept_until(table: Table[O, S]) -> float:
    """When a table that has ended may be dropped, if its messages are right."""
    is_kept = (table.outlasts_its_end or table.awaits_rematch) and not table.superseded
    return table.changed_at + KEPT_SECONDS if is_kept else 0


def _runs_out(table: Table[O, S]) -> float:
    if table.kind.ends_at is not None:
        return table.kind.ends_at
    if deadline := _running(table):
        return min(deadline.at, deadline.closes_at or deadline.at)
    idle_seconds = IDLE_SECONDS[table.pace] if table.kind.in_server else DM_IDLE_SECONDS
    return table.changed_at + idle_seconds


def next_due(table: Table[O, S]) -> float | None:
    """When the next nudge, deadline or closing for idleness is due."""
    if table.ending:
        return None
    wait, deadline = table.status.wait, _running(table)
    nudges = map(deadline.nudges.get, wait.seats) if deadline and wait else ()
    return min([_runs_out(table), *(due for due in nudges if due is not None)])


def run_due(table: Table[O, S], now: float) -> Table[O, S]:
    """Do whatever is due by now."""
    wait, due_at = table.status.wait, next_due(table)
    if due_at is None or now < due_at:
        return table
    if now < _runs_out(table):
        return update(table, now)
    deadline = _running(table)
    if deadline is None or wait is None:
        return replace(table, ending=Ending.IDLE)
    if deadline.closes_at:
        return replace(table, state=table.game.go_on(require_dealt(table)), deadline=None)
    # Absence is noted first, so that the game does not turn to someone who is now away.
    table = absence.mark_missed(table, wait.seats)
    return replace(table, state=table.game.timeout(require_dealt(table)), deadline=None)
