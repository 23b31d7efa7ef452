"""The timer service for the whole bot. Timers can be stored, so that they survive a restart."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.store.database import Database
from bot.store.errors import StoreError
from bot.tasks import Tasks

log = logging.getLogger(__name__)

RETRY_SECONDS = 60


class Timer(NamedTuple):
    """A timer's identity.

    Setting an equal `Timer` again reschedules it instead of adding another.
    """

    job: str
    """The name of the handler to run, as a key of `Timers.handlers`."""
    subject: str = ""
    """The argument passed to the handler, such as the id of a table or a server."""


class Timers:
    """Schedules timers, and runs the matching handler when each is due. Times are Unix timestamps.

    A stored timer is deleted only after its handler has returned, so a handler may run twice if the
    bot is killed. If a handler raises `StoreError`, it is retried in `RETRY_SECONDS`. Any other
    error is logged, and a stored timer then runs again at the next `resume`.
    """

    def __init__(self, database: Database, now: Callable[[], float], tasks: Tasks) -> None:
        self.handlers: dict[str, Callable[[str], Awaitable[None]]] = {}
        """Each job's handler, by the job's name."""
        self.suspended = False
        """While True, timers that come due do not run until `resume` is called."""
        self._database = database
        self._now = now
        self._tasks = tasks
        self._handles: dict[Timer, asyncio.TimerHandle] = {}
        self._stored: dict[Timer, float] = {}
        self._held: set[Timer] = set()
        self._running: set[Timer] = set()

    def is_set(self, timer: Timer) -> bool:
        return timer in self._handles or timer in self._held

    def set(self, timer: Timer, at: float | None) -> None:
        """Schedule a timer in memory only, or cancel it if `at` is None.

        Use this for a time that is stored elsewhere, such as a deadline in a table's snapshot.
        """
        self._held.discard(timer)
        if handle := self._handles.pop(timer, None):
            handle.cancel()
        if at is not None:
            loop = asyncio.get_running_loop()
            self._handles[timer] = loop.call_later(at - self._now(), self._start, timer)

    async def store(self, timer: Timer, at: float) -> None:
        """Schedule a timer and store it.

        If it comes due while the bot is down, it runs at startup.
        """
        await self._database.execute("INSERT OR REPLACE INTO timers VALUES (?, ?, ?)", (*timer, at))
        self._stored[timer] = at
        self.set(timer, at)

    async def delete(self, timer: Timer) -> None:
        """Cancel a stored timer, and delete it from the database."""
        await self._database.execute("DELETE FROM timers WHERE job = ? AND subject = ?", timer)
        self._stored.pop(timer, None)
        self.set(timer, None)

    def stored(self, job: str) -> list[str]:
        """Return the subjects of a job's stored timers."""
        return [timer.subject for timer in self._stored if timer.job == job]

    async def load(self) -> None:
        """Load the stored timers from the database. They are not scheduled until `resume`."""
        rows = await self._database.execute("SELECT job, subject, due_at FROM timers")
        self._stored = {Timer(job, subject): at for job, subject, at in rows}

    def resume(self) -> None:
        """Schedule the stored timers, and those that came due while suspended.

        Call this once the bot has connected, and after each outage.
        """
        for timer in list(self._held):
            self.set(timer, self._now())
        for timer, at in self._stored.items():
            if timer.job in self.handlers and timer not in self._running:
                self.set(timer, at)

    def stop(self) -> None:
        """Cancel every timer. Stored timers stay in the database."""
        for timer in [*self._handles, *self._held]:
            self.set(timer, None)

    def _start(self, timer: Timer) -> None:
        del self._handles[timer]
        if self.suspended:
            self._held.add(timer)
        else:
            self._running.add(timer)
            self._tasks.spawn(self._run(timer), f"running the timer for {timer.job}")

    async def _run(self, timer: Timer) -> None:
        at = self._stored.get(timer)
        try:
            await self.handlers[timer.job](timer.subject)
            if at is not None and self._stored.get(timer) == at:  # Otherwise it was rescheduled.
                await self.delete(timer)
        except StoreError as error:
            log.warning("%s", error)
            self.set(timer, self._now() + RETRY_SECONDS)
        finally:
            self._running.discard(timer)
