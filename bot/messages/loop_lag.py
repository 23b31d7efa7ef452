"""Measuring how late the event loop runs, so that what can wait is put off."""

import asyncio
import time

LATE_SECONDS = 0.02
FEW_GAMES = 4
"""The most busy games at which lag is ignored, as putting some off would not help."""
PUT_OFF_SECONDS = 1.5
VERY_LATE_SECONDS = 0.15
"""The lag that endangers answers: a click crosses the loop several times in its three seconds."""
VERY_LATE_FOR_SECONDS = 0.3
MOST_PUT_OFFS = 16
OVERLOAD_SECONDS = 0.25
NO_PICTURES_SECONDS = 30
"""How long private views go without pictures, after the loop was `OVERLOAD_SECONDS` late."""


class LoopLag:
    def __init__(self) -> None:
        self.busy: set[str] = set()
        """The games that have a send queue running."""
        self._late_until = self._very_late_until = self._no_pictures_until = 0.0

    def is_late(self) -> bool:
        """Whether work has lately had to queue for the event loop. Asking takes a new reading."""
        now = time.monotonic()
        asyncio.get_running_loop().call_soon(self._read, now)
        return now < self._late_until

    def is_very_late(self) -> bool:
        """Whether answers are in danger."""
        return time.monotonic() < self._very_late_until

    def skips_pictures(self) -> bool:
        return time.monotonic() < self._no_pictures_until

    def _read(self, asked: float) -> None:
        now = time.monotonic()
        if now > asked + LATE_SECONDS and len(self.busy) > FEW_GAMES:
            self._late_until = now + PUT_OFF_SECONDS
            if now > asked + VERY_LATE_SECONDS:
                self._very_late_until = now + VERY_LATE_FOR_SECONDS
            if now > asked + OVERLOAD_SECONDS:
                self._no_pictures_until = now + NO_PICTURES_SECONDS
