"""The daily hand's kind of table, when its day ends, and storing its result."""

from dataclasses import dataclass

from bot.daily import queries
from bot.tables.kinds import Kind
from bot.tables.saving import Write
from bot.tables.table import DAY, AnyTable


def day_of(moment: float) -> int:
    """The day in UTC, counted from 1970."""
    return int(moment // DAY)


@dataclass(frozen=True)
class Daily(Kind):
    """One person's daily hand: a table with one seat, and no server or channel."""

    day: int
    par: int

    name = "daily"
    in_server = False
    is_personal = True

    @property
    def ends_at(self) -> int:
        return (self.day + 1) * DAY


def record(_before: AnyTable | None, table: AnyTable) -> Write | None:
    """Store the turns that a finished hand took, together with the move that finished it."""
    daily, turns = table.kind, table.status.step
    if not (isinstance(daily, Daily) and table.result):
        return None
    return lambda store: queries.record(store, table.host, daily.day, table.id, turns, daily.par)
