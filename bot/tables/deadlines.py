"""Time limits: a wait's deadline and reminders, stopping its clock, and closing idle tables.

A *wait* is a period in which the game awaits moves from some seats.
"""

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
"""The delay between the last awaited move and the end of the phase, so a vote can be changed."""
RESUMED_SECONDS = {Pace.LIVE: 45, Pace.RELAXED: 15 * MINUTE}
"""The least time that players have left when a stopped clock resumes, by pace."""
MOST_RESTARTS = 3
"""How many times the time limit of one turn or phase can be reset to its full length.

With no limit, a player could stall for ever.
"""

TURN_REMINDER_SECONDS = 15
"""How long after a turn begins its player is reminded, at the live pace.

It is also the least time from a reminder or a move to the next reminder.
"""
LAST_REMINDER_SECONDS = {Pace.LIVE: 30, Pace.RELAXED: 4 * HOUR}
"""How long before the deadline the last reminder is sent, by pace."""
RELAXED_MOVER_REMINDER_SECONDS = 10 * MINUTE
"""At the relaxed pace, the delay before reminding an awaited player who made the last move.

Other players are reminded at once.
"""

REPLACEABLE_SECONDS = {Pace.LIVE: 10 * MINUTE, Pace.RELAXED: DAY}
"""How long a table must be idle before a new game may take its channel, by pace."""
IDLE_SECONDS = {Pace.LIVE: DAY, Pace.RELAXED: 14 * DAY}
"""How long a server's table with no running clock may go unchanged before it ends, by pace."""
SHORT_HANDED_SECONDS = 30 * MINUTE
"""How long a live-pace game with too few players waits for more before it ends."""
LONGEST_PAUSE_SECONDS = 14 * DAY
"""How long a pause can last before the game ends, even if the table has other activity."""
DM_IDLE_SECONDS = 31 * DAY
KEPT_SECONDS = DAY
"""How long an ended table is kept if it is still of use, as for a review or a rematch.

See `Table.outlasts_its_end` and `Table.awaits_rematch`.
"""


def update(table: Table[O, S], now: float) -> Table[O, S]:
    """Set the table's deadline and reminder times for the moves that the game now awaits.

    A new turn or phase gets a new deadline, and one that continues keeps its old one.
    """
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
        restarts = deadline.restarts or table.is_short_handed  # A newcomer needs the full time.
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
    """Return a running deadline with as much time left as this one has, and no reminders set."""
    at = now + deadline.at - (deadline.stopped_at or now)
    return Deadline(deadline.key, at, restarts=deadline.restarts, restarted=deadline.restarted)


def _restarted(deadline: Deadline, at: float) -> Deadline:
    """Return the deadline reset to expire at the Unix time `at`, and count that restart.

    Once it has been restarted `MOST_RESTARTS` times, it can only move earlier.
    """
    at = at if deadline.restarted < MOST_RESTARTS else min(at, deadline.at)
    return Deadline(deadline.key, at, reminded=deadline.reminded, restarted=deadline.restarted + 1)


def restart(table: Table[O, S]) -> Table[O, S]:
    """Return the table with a flag that makes `update` give players their full time to move again.

    In a paused game, that happens once it is resumed. `MOST_RESTARTS` limits how often it works.
    """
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
    """True if the seat has no further reminder scheduled, and the deadline is near.

    Near means within `LAST_REMINDER_SECONDS` plus `TURN_REMINDER_SECONDS` of the last change.
    """
    if (deadline := table.deadline) is None or deadline.reminders.get(seat) is not None:
        return False
    return (
        deadline.at - table.changed_at <= LAST_REMINDER_SECONDS[table.pace] + TURN_REMINDER_SECONDS
    )


def note_move(table: Table[O, S], seat: int, now: float) -> Table[O, S]:
    """Record that a seat has moved, so that its player is not reminded to move needlessly.

    Any reminder that they have is withdrawn, and the next is at least `TURN_REMINDER_SECONDS` away.
    """
    if (deadline := table.deadline) is None:
        return table.with_bookkeeping(last_mover=seat)
    reminders = dict(deadline.reminders)
    if (due := reminders.get(seat)) is not None:
        reminders[seat] = max(due, now + TURN_REMINDER_SECONDS)
    reminded = tuple(other for other in deadline.reminded if other != seat)
    deadline = replace(deadline, reminders=reminders, reminded=reminded)
    return table.with_bookkeeping(last_mover=seat, deadline=deadline)


def restart_if_more_awaited(table: Table[O, S], before: Table[O, S]) -> Table[O, S]:
    """Reset the time limit if the game awaits a move from a seat that it did not in `before`.

    That happens when a move is undone, as when a recount finds a vote gone or a moderator hides a
    card. No player can cause it, so `MOST_RESTARTS` does not apply.
    """
    if table.deadline is None or set(table.awaited) <= set(before.awaited):
        return table
    return replace(table, deadline=replace(table.deadline, restarts=True, restarted=0))


def stop(table: Table[O, S], since: float) -> Table[O, S]:
    """Return the table with the countdown to its move deadline frozen as of the Unix time `since`.

    If the table last changed after `since`, it is frozen as of that change instead.
    """
    if table.deadline is None or table.clock_stopped:
        return table
    deadline = replace(table.deadline, stopped_at=max(since, table.changed_at))
    return replace(table, deadline=deadline)


def resume(table: Table[O, S], now: float) -> Table[O, S]:
    """Restart a stopped clock with the time that was left, but at least `RESUMED_SECONDS`."""
    deadline = table.deadline
    if deadline is None or deadline.stopped_at is None:
        return table
    lost = now - deadline.stopped_at
    at = max(deadline.at + lost, now + RESUMED_SECONDS[table.pace])
    reminders = {seat: due and due + lost for seat, due in deadline.reminders.items()}
    deadline = replace(deadline, at=at, closes_at=None, reminders=reminders, stopped_at=None)
    return replace(table, deadline=deadline)


def after_downtime(table: Table[O, S], since: float, now: float) -> Table[O, S]:
    """Stop the clock as of `since`, when the bot went down.

    If the table's idle time or pause has run out meanwhile, start it again, so that downtime does
    not end the table.
    """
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
    """True if the user `by` may open another table in this table's channel.

    No clock may be running, and the table must have been idle for long enough. A player who paused
    the game and is leading may not, or they could end it while ahead.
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
    """The Unix time until which an ended table must be kept, or 0 if it need not be kept.

    Even after that time, the table is not deleted before its last messages have been sent.
    """
    is_kept = (table.outlasts_its_end or table.awaits_rematch) and not table.superseded
    return table.changed_at + KEPT_SECONDS if is_kept else 0


def runs_out(table: Table[O, S]) -> float:
    """The Unix time at which the current turn or phase ends, if its countdown is running.

    Otherwise it is when the table ends for being idle or paused too long. For a kind of table with
    a fixed `ends_at`, it is always that time.
    """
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
    """The seconds that the current turn or phase had left when the table last changed.

    None if no countdown is running.
    """
    return runs_out(table) - table.changed_at if _running(table) else None


def is_out_of_time(table: Table[O, S], now: float) -> bool:
    """True if the clock is running and the deadline has passed."""
    deadline = _running(table)
    return deadline is not None and now >= deadline.at


def next_due(table: Table[O, S]) -> float | None:
    """The time of the table's next reminder, deadline or idle timeout. None if it has ended."""
    if table.ending:
        return None
    wait, deadline = table.status.wait, _running(table)
    reminders = map(deadline.reminders.get, wait.seats) if deadline and wait else ()
    return min([runs_out(table), *(due for due in reminders if due is not None)])


def run_due(table: Table[O, S], now: float) -> Table[O, S]:
    """Apply what is due by `now`: a reminder, or the end of a turn, a phase or an idle table."""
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
    """Count a missed deadline for each seat in `wait.seats`, and continue without their moves."""
    # Mark absence first, so that the game does not give the next turn to a player who is now away.
    table = absence.mark_missed(table, wait.seats)
    return replace(table, state=table.game.timeout(require_dealt(table)), deadline=None)
