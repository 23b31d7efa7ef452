"""Deciding whose clocks run: only those of the tables whose players can play."""

from collections.abc import Callable

from bot.games.types import O, S
from bot.store.database import Database
from bot.tables import deadlines
from bot.tables.table import AnyTable, Table

Obstacle = Callable[[AnyTable], float | None]
"""Says since when something has kept a table's players from playing, if it does so now."""


class Clocks:
    """Knows what keeps players from playing. A table's clock follows it at each change."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self.obstacles: list[Obstacle] = [lambda _table: self.offline_since]
        self.offline_since: float | None = None
        """When the connection to Discord was lost, while it is."""
        self.stalled: dict[str, float] = {}
        """The tables that have had downtime since they were last stored, and when it began."""
        self._database = database
        self._now = now

    def stall(self, table_id: str, since: float) -> None:
        self.stalled.setdefault(table_id, since)

    def adjusted(self, table: Table[O, S]) -> Table[O, S]:
        """The table with its downtime given back, and its clock stopped or going as it should."""
        if (since := self.stalled.get(table.id)) is not None:
            table = deadlines.after_downtime(table, since, self._now())
        if since := self._blocked_since(table):
            return deadlines.stop(table, since)
        return deadlines.resume(table, self._now())

    def stopped_if_blocked(self, table: Table[O, S]) -> Table[O, S]:
        since = self._blocked_since(table)
        return deadlines.stop(table, since) if since else table

    def _blocked_since(self, table: Table[O, S]) -> float | None:
        if table.deadline is None:
            return None
        if (wait := table.status.wait) and wait.goes_on_in and not wait.seats:
            return self.offline_since  # It costs nobody a move, and the DMs can show it.
        return min(filter(None, (obstacle(table) for obstacle in self.obstacles)), default=None)

    async def last_running(self) -> float:
        """When the clocks last ran before this start, as far as is known."""
        [(running_at,)] = await self._database.execute("SELECT running_at FROM uptime")
        return float(running_at)

    async def note_running(self) -> None:
        """Store the moment up to which every stored clock is right."""
        moment = min([self.offline_since or self._now(), *self.stalled.values()])
        await self._database.execute("UPDATE uptime SET running_at = ?", (moment,))
