"""How long each wait may last, stopping its clock, whom to remind, and when a table closes."""

import math
from dataclasses import replace

from bot.games.types import O, S, Wait, WaitKind
from bot.tables import absence, endings, outcomes
from bot.tables.rights import require_dealt
from bot.tables.table import DAY, Deadline, Ending, Pace, Table

MINUTE, HOUR = 60, 3600

LIVE_SECONDS = {WaitKind.TURN: 90, WaitKind.THINK: 120, WaitKind.BRIEF: 60}
RELAXED_SECONDS = 48 * HOUR
CLOSING_SECONDS = 5
"""How long a wait stays open once nobody is awaited, so that the last vote can be changed."""
RESUMED_SECONDS = {Pace.LIVE: 45, Pace.RELAXED: 15 * MINUTE}
"""The least time that is left when a stopped clock goes on."""
MOST_RESTARTS = 3
"""How often one wait can get its whole time again. With no limit, a player could stall for ever."""

TURN_REMINDER_SECONDS = 15
LAST_REMINDER_SECONDS = {Pace.LIVE: 30, Pace.RELAXED: 4 * HOUR}
"""How long before the deadline the last reminder comes."""
RELAXED_MOVER_REMINDER_SECONDS = 10 * MINUTE
"""How long the relaxed pace waits to remind whoever just moved. Others are reminded at once."""

REPLACEABLE_SECONDS = {Pace.LIVE: 10 * MINUTE, Pace.RELAXED: DAY}
IDLE_SECONDS = {Pace.LIVE: DAY, Pace.RELAXED: 14 * DAY}
SHORT_HANDED_SECONDS = 30 * MINUTE
"""How long a live game waits for more players before it ends."""
LONGEST_PAUSE_SECONDS = 14 * DAY
"""How long a pause can last, even if somebody keeps the table from lying idle."""
DM_IDLE_SECONDS = 31 * DAY
KEPT_SECONDS = DAY
"""How long a table is kept if it `outlasts_its_end` or `awaits_rematch`."""


def update(table: Table[O, S], now: float) -> Table[O, S]:
    """Give the table the deadline that its wait calls for. The same wait keeps its clock."""
    wait = table.status.wait
    if wait is None or table.is_solo:
        return table.with_bookkeeping(deadline=None, paused_deadline=None)
    live = table.pace is Pace.LIVE
    seconds = LIVE_SECONDS[wait.kind] + wait.extra_seconds if live else RELAXED_SECONDS
    deadline = table.deadline or table.paused_deadline
    if deadline is None or deadline.key != wait.key:
        deadline = Deadline(wait.key, now + seconds)
    elif bool(table.pause_reason) == bool(table.deadline):  # A pause begins or ends.
        deadline = _with_time_left(deadline, now)
    if table.pause_reason:
        restarts = deadline.restarts or table.is_short_handed  # A newcomer needs the whole time.
        deadline = replace(deadline, stopped_at=deadline.stopped_at or now, restarts=restarts)
        return table.with_bookkeeping(deadline=None, paused_deadline=deadline)
    if deadline.restarts:
        deadline = _restarted(deadline, now + seconds)
    now = deadline.stopped_at or now

    reminders = dict(deadline.reminders)
    reminded = [seat for seat in deadline.reminded if seat in wait.seats]
    last_reminder = deadline.at - LAST_REMINDER_SECONDS[table.pace]
    for seat in wait.seats:
        due = reminders.setdefault(seat, _reminder_time(table, wait, deadline, seat, now))
        if due is not None and due <= now:
            reminders[seat] = (
                last_reminder if last_reminder >= now + TURN_REMINDER_SECONDS else None
            )
            if seat not in reminded:
                reminded.append(seat)
    closes_at = None
    if not wait.seats or (live and wait.goes_on_in):
        closes_at = deadline.closes_at or now + (wait.goes_on_in or CLOSING_SECONDS)
    deadline = replace(deadline, closes_at=closes_at, reminders=reminders, reminded=tuple(reminded))
    return table.with_bookkeeping(deadline=deadline, paused_deadline=None)


def _with_time_left(deadline: Deadline, now: float) -> Deadline:
    """A running deadline with the time that this one has left, and its remaining reminders."""
    at = now + deadline.at - (deadline.stopped_at or now)
    return Deadline(deadline.key, at, restarts=deadline.restarts, restarted=deadline.restarted)


def _restarted(deadline: Deadline, at: float) -> Deadline:
    """The deadline moved to `at`. Past the limit on restarts, that can only bring it nearer."""
    at = at if deadline.restarted < MOST_RESTARTS else min(at, deadline.at)
    return Deadline(deadline.key, at, reminded=deadline.reminded, restarted=deadline.restarted + 1)


def restart(table: Table[O, S]) -> Table[O, S]:
    """Have the next `update` give the wait its whole time again."""
    if table.paused_deadline:
        return replace(table, paused_deadline=replace(table.paused_deadline, restarts=True))
    return replace(table, deadline=table.deadline and replace(table.deadline, restarts=True))


def _reminder_time(
    table: Table[O, S], wait: Wait, deadline: Deadline, seat: int, now: float
) -> float:
    if table.pace is Pace.RELAXED:
        return now + RELAXED_MOVER_REMINDER_SECONDS if seat == table.last_mover else now
    if wait.urgent:
        return now
    if wait.kind is WaitKind.TURN:
        return now + TURN_REMINDER_SECONDS
    return deadline.at - LAST_REMINDER_SECONDS[table.pace]


def is_last_reminder(table: Table[O, S], seat: int) -> bool:
    """Whether a seat has had all its reminders, and the deadline is near."""
    if (deadline := table.deadline) is None or deadline.reminders.get(seat) is not None:
        return False
    return (
        deadline.at - table.changed_at <= LAST_REMINDER_SECONDS[table.pace] + TURN_REMINDER_SECONDS
    )


def note_move(table: Table[O, S], seat: int, now: float) -> Table[O, S]:
    """Note a move: take its player's reminder away, and put off one that is about to come."""
    if (deadline := table.deadline) is None:
        return table.with_bookkeeping(last_mover=seat)
    reminders = dict(deadline.reminders)
    if (due := reminders.get(seat)) is not None:
        reminders[seat] = max(due, now + TURN_REMINDER_SECONDS)
    reminded = tuple(other for other in deadline.reminded if other != seat)
    deadline = replace(deadline, reminders=reminders, reminded=reminded)
    return table.with_bookkeeping(last_mover=seat, deadline=deadline)


def restart_for_more(table: Table[O, S], before: Table[O, S]) -> Table[O, S]:
    """If a change has undone somebody's move, as a vote, give them the whole time again.

    No player can bring that about, so it has no limit.
    """
    if table.deadline is None or set(table.awaited) <= set(before.awaited):
        return table
    return replace(table, deadline=replace(table.deadline, restarts=True, restarted=0))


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
    reminders = {seat: due and due + lost for seat, due in deadline.reminders.items()}
    deadline = replace(deadline, at=at, closes_at=None, reminders=reminders, stopped_at=None)
    return replace(table, deadline=deadline)


def after_downtime(table: Table[O, S], since: float, now: float) -> Table[O, S]:
    """Stop the clock as of the start of the downtime, which also closes no idle table."""
    table = stop(table, since)
    if now < runs_out(table):
        return table
    paused = table.paused_deadline and _with_time_left(table.paused_deadline, now)
    return replace(
        table, changed_at=now, paused_deadline=paused and replace(paused, stopped_at=now)
    )


def _running(table: Table[O, S]) -> Deadline | None:
    return None if table.clock_stopped else table.deadline


def is_replaceable(table: Table[O, S], now: float, by: int) -> bool:
    """Whether a table with no clock running has lain so long that a user may take its place.

    Its leader may not if they paused it, or they could end it while they are ahead.
    """
    if (
        by == table.paused_by
        and by in table.people
        and not table.is_solo
        and outcomes.would_win(table, by)
    ):
        return False
    idle = table.kind.is_replaceable and _running(table) is None
    return idle and now >= table.changed_at + REPLACEABLE_SECONDS[table.pace]


def kept_until(table: Table[O, S]) -> float:
    """When a table that has ended may be dropped, if its messages are right."""
    is_kept = (table.outlasts_its_end or table.awaits_rematch) and not table.superseded
    return table.changed_at + KEPT_SECONDS if is_kept else 0


def runs_out(table: Table[O, S]) -> float:
    """When its wait ends, or if no clock is running, when the table does."""
    if table.kind.ends_at is not None:
        return table.kind.ends_at
    if deadline := _running(table):
        return min(deadline.at, deadline.closes_at or deadline.at)
    idle_seconds = IDLE_SECONDS[table.pace] if table.kind.in_server else DM_IDLE_SECONDS
    if table.pace is Pace.LIVE and table.is_short_handed:
        idle_seconds = SHORT_HANDED_SECONDS
    paused_at = table.paused_deadline and table.paused_deadline.stopped_at
    return min(table.changed_at + idle_seconds, (paused_at or math.inf) + LONGEST_PAUSE_SECONDS)


def seconds_left(table: Table[O, S]) -> float | None:
    """The time that the wait had left at the table's last change, if its clock is running."""
    return runs_out(table) - table.changed_at if _running(table) else None


def is_out_of_time(table: Table[O, S], now: float) -> bool:
    """Whether those who are awaited have let the deadline pass."""
    deadline = _running(table)
    return deadline is not None and now >= deadline.at


def next_due(table: Table[O, S]) -> float | None:
    """When the next reminder, deadline or closing for idleness is due."""
    if table.ending:
        return None
    wait, deadline = table.status.wait, _running(table)
    reminders = map(deadline.reminders.get, wait.seats) if deadline and wait else ()
    return min([runs_out(table), *(due for due in reminders if due is not None)])


def run_due(table: Table[O, S], now: float) -> Table[O, S]:
    """Do whatever is due by now."""
    wait, due_at = table.status.wait, next_due(table)
    if due_at is None or now < due_at:
        return table
    if now < runs_out(table):
        return update(table, now)
    deadline = _running(table)
    if deadline is None or wait is None:
        return endings.end(table, Ending.IDLE)
    if deadline.closes_at:
        return replace(table, state=table.game.go_on(require_dealt(table)), deadline=None)
    return time_out(table, wait)


def time_out(table: Table[O, S], wait: Wait) -> Table[O, S]:
    """Go on without those who are awaited, who have missed one more deadline."""
    # Absence is noted first, so that the game does not turn to someone who is now away.
    table = absence.mark_missed(table, wait.seats)
    return replace(table, state=table.game.timeout(require_dealt(table)), deadline=None)
