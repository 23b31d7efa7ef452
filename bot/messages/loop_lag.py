"""Noticing that the processor is not keeping up."""

import asyncio
import time

LATE_SECONDS = 0.02
FEW_GAMES = 4
"""So few cannot be helped by putting one another off."""
PUT_OFF_SECONDS = 1.5
VERY_LATE_SECONDS = 0.15
"""A click passes through the loop several times, and has three seconds in all."""
SEVERE_SECONDS = 0.3
MOST_PUT_OFFS = 16
DIRE_SECONDS = 0.25
BARE_SECONDS = 30
"""How long racks go without their pictures, after the loop was as late as `DIRE_SECONDS`."""


class LoopLag:
    def __init__(self) -> None:
        self.busy: set[str] = set()
        """The games that have a lane running."""
        self._until = self._severe_until = self._bare_until = 0.0

    def is_felt(self) -> bool:
        """Whether work has lately had to queue for the event loop. Asking takes a new reading."""
        now = time.monotonic()
        asyncio.get_running_loop().call_soon(self._read, now)
        return now < self._until

    def is_severe(self) -> bool:
        """Whether answers are in danger."""
        return time.monotonic() < self._severe_until

    def spares_pictures(self) -> bool:
        return time.monotonic() < self._bare_until

    def _read(self, asked: float) -> None:
        now = time.monotonic()
        if now > asked + LATE_SECONDS and len(self.busy) > FEW_GAMES:
            self._until = now + PUT_OFF_SECONDS
            if now > asked + VERY_LATE_SECONDS:
                self._severe_until = now + SEVERE_SECONDS
            if now > asked + DIRE_SECONDS:
                self._bare_until = now + BARE_SECONDS
