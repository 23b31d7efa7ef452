"""The daily hand's kind of table, when it ends, and storing its result."""

from dataclasses import dataclass, field

from bot.daily import queries
from bot.tables.kinds import Kind
from bot.tables.saving import Write
from bot.tables.table import DAY, AnyTable


@dataclass(frozen=True)
class Daily(Kind):
    """One person's daily hand: a table with one seat, and no server or channel."""

    day: int
    par: int
    excused: tuple[int, ...] = field(default=(), compare=False)
    """The days that a streak may have missed, by the calendar of the server where it was dealt."""

    name = "daily"
    in_server = False
    is_personal = True
    is_replaceable = False

    @property
    def ends_at(self) -> int:
        """Twelve hours after its date has ended in the last time zone."""
        return (self.day + 2) * DAY


def record(_before: AnyTable | None, table: AnyTable) -> Write | None:
    """Store the turns that a finished hand took, together with the move that finished it."""
    daily, turns = table.kind, table.status.step
    if not (isinstance(daily, Daily) and table.result):
        return None
    result = queries.DailyResult(table.host, daily.day, table.id, turns, daily.par)
    return lambda store: queries.record(store, result, daily.excused)
