"""Noticing that the processor is not keeping up, and what can wait until it does."""

import asyncio

from bot.delivery.case import CHANNEL, Case

LATE_SECONDS = 0.02
FEW_GAMES = 4
"""So few cannot be helped by putting one another off."""
PUT_OFF_SECONDS = 1.5


class Strain:
    def __init__(self) -> None:
        self.busy: set[str] = set()
        """The games that have a lane running."""
        self._until = 0.0

    def is_felt(self) -> bool:
        """Whether work has lately had to queue for the event loop. Asking takes a new reading."""
        loop = asyncio.get_running_loop()
        loop.call_soon(self._read, loop, loop.time())
        return loop.time() < self._until

    def _read(self, loop: asyncio.AbstractEventLoop, asked: float) -> None:
        if loop.time() > asked + LATE_SECONDS and len(self.busy) > FEW_GAMES:
            self._until = loop.time() + PUT_OFF_SECONDS


def can_wait(case: Case, key: int) -> bool:
    """Whether nobody needs this lane's messages in order to move."""
    table, status = case.table, case.table.status
    if status.wait is None or status.chapter != case.ledger.chapter:
        return False
    return not case.recount if key == CHANNEL else table.people[key] not in status.wait.seats
