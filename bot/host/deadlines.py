"""How long each wait may last, and what is due when."""

from dataclasses import replace

from bot.host.table import AnyTable, Deadline, Pace
from bot.rules.base import Task

HOUR = 3600
LIVE_SECONDS = {Task.TURN: 90, Task.THINK: 120, Task.BRIEF: 60}
RELAXED_SECONDS = 48 * HOUR
CLOSING_SECONDS = 5
"""How long a vote stays open after the last player has voted."""


def update(table: AnyTable, now: float) -> AnyTable:
    """Give the table the deadline that its wait calls for. The same wait keeps its clock."""
    wait, deadline = table.status.wait, table.deadline
    if wait is None or len(table.people) == 1:
        return replace(table, deadline=None)
    if deadline is None or deadline.key != wait.key:
        seconds = LIVE_SECONDS[wait.task] if table.pace is Pace.LIVE else RELAXED_SECONDS
        deadline = Deadline(wait.key, now + seconds)
    closes_at = None if wait.seats else deadline.closes_at or now + CLOSING_SECONDS
    return replace(table, deadline=replace(deadline, closes_at=closes_at))


def restart(table: AnyTable) -> AnyTable:
    """Have the next `update` start the clock afresh."""
    return replace(table, deadline=None) if table.deadline else table


def _runs_out(deadline: Deadline) -> float:
    return min(deadline.at, deadline.closes_at or deadline.at)


def next_alarm(table: AnyTable) -> float | None:
    return _runs_out(table.deadline) if table.deadline else None


def ring(table: AnyTable, now: float) -> AnyTable:
    """Do whatever is due by now."""
    if table.deadline is None or now < _runs_out(table.deadline):
        return table
    return replace(table, state=table.game.timeout(table.state), deadline=None)
