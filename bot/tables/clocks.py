"""Stopping a table's deadline clock while its players cannot play, and resuming it afterwards."""

from collections.abc import Callable

from bot.games.types import O, S
from bot.store.database import Database
from bot.tables import deadlines
from bot.tables.table import AnyTable, Table

Obstacle = Callable[[AnyTable], float | None]
"""A check for one problem that prevents play at a table, such as a lost connection.

It returns the Unix time at which the problem began, or None if there is no such problem now.
"""


class Clocks:
    """Tracks outages and other obstacles to play, and stops or resumes a table's clock to match."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self.obstacles: list[Obstacle] = [lambda _table: self.offline_since]
        self.offline_since: float | None = None
        """When the connection to Discord was lost. None while the bot is connected."""
        self.down_since: dict[str, float] = {}
        """When downtime began, by table id, for the tables whose deadlines are yet to be extended.
        """
        self._database = database
        self._now = now

    def note_downtime(self, table_id: str, since: float) -> None:
        """Record that a table has had downtime since this time. An existing record is kept."""
        self.down_since.setdefault(table_id, since)

    def adjusted(self, table: Table[O, S]) -> Table[O, S]:
        """Return the table with its move deadline extended by the time that the bot was down.

        The countdown is stopped while something, such as a missing permission, still prevents play.
        Otherwise it runs.
        """
        if (since := self.down_since.get(table.id)) is not None:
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
            # Nobody is awaited, and DMs can show this wait, so only being offline stops its clock.
            return self.offline_since
        return min(filter(None, (obstacle(table) for obstacle in self.obstacles)), default=None)

    async def last_running(self) -> float:
        """Return the last time at which the bot is known to have been running before this start."""
        [(running_at,)] = await self._database.execute("SELECT running_at FROM uptime")
        return float(running_at)

    async def note_running(self) -> None:
        """Store the current time as when the bot was last running, for `last_running` to read.

        If any deadline has yet to be extended for an outage, store when that outage began instead.
        """
        moment = min([self.offline_since or self._now(), *self.down_since.values()])
        await self._database.execute("UPDATE uptime SET running_at = ?", (moment,))
