import gc
import logging

import aiosqlite
import pytest
from hypothesis import settings

from bot.decks import shipped
from tests.support.decks import PLAIN
from tests.support.loopback import Loopback
from tests.support.troubles import Troubles
from tests.support.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that are marked slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("slow"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)


def pytest_collection_finish():
    """Keep the garbage collector from looking through the imported modules again and again."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def _no_fsync():
    """Commit without waiting for the disk. A bot that runs as a process of its own still waits."""
    run = aiosqlite.Connection.executescript

    def run_without_fsync(connection, script):
        return run(connection, script.replace("synchronous = FULL", "synchronous = OFF"))

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(aiosqlite.Connection, "executescript", run_without_fsync)
        yield


@pytest.fixture
def plain_deck(request, monkeypatch):
    """Put `PLAIN` in place of both English boxes, unless the test is marked `shipped_decks`."""
    if not request.node.get_closest_marker("shipped_decks"):
        load, boxes = shipped.load, shipped.boxes("en")
        monkeypatch.setattr(shipped, "load", lambda name: PLAIN if name in boxes else load(name))


@pytest.fixture
async def world(tmp_path, caplog, plain_deck):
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
