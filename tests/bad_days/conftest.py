import pytest

from tests.support.troubles import Troubles
from tests.support.troubles.clock import hold_the_clock


@pytest.fixture(autouse=True)
def _held_clock(monkeypatch):
    hold_the_clock(monkeypatch)


@pytest.fixture
async def troubles(world, monkeypatch):
    troubles = Troubles(world, monkeypatch)
    await world.env.settle()
    return troubles
