"""Noticing that the processor is not keeping up, and what can wait until it does."""

import asyncio

from bot.delivery.case import CHANNEL, Case

LATE_SECONDS = 0.02
FEW_GAMES = 4
"""So few cannot be helped by putting one another off."""
PUT_OFF_SECONDS = 1.5
VERY_LATE_SECONDS = 0.15
"""A click passes through the loop several times, and has three seconds in all."""
SEVERE_SECONDS = 0.3
MOST_PUT_OFFS = 16


class Strain:
    def __init__(self) -> None:
        self.busy: set[str] = set()
        """The games that have a lane running."""
        self._until = self._severe_until = 0.0

    def is_felt(self) -> bool:
        """Whether work has lately had to queue for the event loop. Asking takes a new reading."""
        loop = asyncio.get_running_loop()
        loop.call_soon(self._read, loop, loop.time())
        return loop.time() < self._until

    def is_severe(self) -> bool:
        """Whether answers are in danger."""
        return asyncio.get_running_loop().time() < self._severe_until

    def _read(self, loop: asyncio.AbstractEventLoop, asked: float) -> None:
        now = loop.time()
        if now > asked + LATE_SECONDS and len(self.busy) > FEW_GAMES:
            self._until = now + PUT_OFF_SECONDS
            if now > asked + VERY_LATE_SECONDS:
                self._severe_until = now + SEVERE_SECONDS


def can_wait(case: Case, key: int) -> bool:
    """Whether nobody needs this lane's messages in order to move."""
    table, status = case.table, case.table.status
    if status.wait is None or status.chapter != case.ledger.chapter:
        return False
    return not case.recount if key == CHANNEL else table.people[key] not in status.wait.seats
