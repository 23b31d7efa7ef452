"""The sort of table for the daily hand (one solitaire deal a day), and storing its result."""

from dataclasses import dataclass, field

from bot.daily import queries
from bot.tables.kinds import Kind
from bot.tables.saving import Write
from bot.tables.table import DAY, AnyTable


@dataclass(frozen=True)
class Daily(Kind):
    """The kind of table for the daily hand, a solitaire puzzle that one person plays for a date.

    It has one seat, and no server or channel.
    """

    day: int
    par: int
    excused: tuple[int, ...] = field(default=(), compare=False)
    """The dates, as days since 1970, that may be missed without ending a streak.

    They are copied from the calendar of the server where the hand was dealt.
    """

    name = "daily"
    in_server = False
    is_personal = True
    is_replaceable = False

    @property
    def ends_at(self) -> int:
        """When the hand expires: 12 hours after its date ends in the last time zone."""
        return (self.day + 2) * DAY


def record(_before: AnyTable | None, table: AnyTable) -> Write | None:
    """Return the database write that stores a finished daily hand's result, or else None.

    The write runs in the same transaction as the move that finished the hand.
    """
    daily, turns = table.kind, table.status.step
    if not (isinstance(daily, Daily) and table.result):
        return None
    result = queries.DailyResult(table.host, daily.day, table.id, turns, daily.par)
    return lambda store: queries.record(store, result, daily.excused)
