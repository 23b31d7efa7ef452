import logging

import pytest
from hypothesis import settings

from tests.support.loopback import Loopback
from tests.support.troubles import Troubles
from tests.support.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
async def world(tmp_path, caplog):
    """A server with one channel and the bot in it. Any error that the bot logs fails the test."""
    async with World(tmp_path / "rackbot.db") as world:
        yield world
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, "\n".join(errors)


@pytest.fixture
async def troubles(world, monkeypatch):
    troubles = Troubles(world, monkeypatch)
    await world.env.settle()
    return troubles


@pytest.fixture
async def loopback(tmp_path):
    """A way to run `rackbot` as a process, against the fake Discord."""
    loopback = Loopback(tmp_path)
    async with loopback.fake.serving():
        yield loopback
