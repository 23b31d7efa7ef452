import pytest

from tests.support.clock import HeldClockEnv


@pytest.fixture(autouse=True)
def _held_clock(monkeypatch):
    """A retry that is due in a second comes when the test waits a second, and not before.

    Shorter timers still run out by themselves, so that a click gets over the bot's polling.
    """
    monkeypatch.setattr(HeldClockEnv, "short_seconds", 0.25)
