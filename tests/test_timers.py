"""The timer service, with a job that has nothing to do with any table."""

import pytest

from bot.store.errors import StoreError
from bot.timers import RETRY_SECONDS, Timer
from cogs.admin.cleanup import Cleanup
from tests.support.people import DAY, HOUR

TEA = Timer("tea", "kitchen")


@pytest.fixture
def rung(monkeypatch):
    """The subjects that the job "tea" has been run for, by each bot that is started from now on."""
    rung, set_up = [], Cleanup.__init__

    async def ring(subject):
        rung.append(subject)

    def set_up_with_tea(cog, services):
        set_up(cog, services)
        services.timers.handlers["tea"] = ring

    monkeypatch.setattr(Cleanup, "__init__", set_up_with_tea)
    return rung


def timers(world):
    return world.env.bot.services.timers


async def store(world, timer, seconds):
    with world.env._bot_scope():
        await timers(world).store(timer, world.env.now().timestamp() + seconds)


async def test_a_stored_timer_runs_once_at_its_time_whatever_restarts(rung, world):
    await store(world, TEA, DAY)
    await world.wait(HOUR)
    await world.restart()
    await world.wait(DAY - HOUR - 60)
    assert rung == []
    await world.wait(120)
    assert rung == ["kitchen"]
    await world.restart()
    await world.wait(2 * DAY)
    assert rung == ["kitchen"]


async def test_one_that_came_due_while_the_bot_was_down_runs_at_the_start(rung, world):
    await store(world, TEA, HOUR)
    async with world.bot_down(seconds=DAY):
        pass
    assert rung == ["kitchen"]


async def test_one_that_comes_due_in_an_outage_waits_for_its_end_stored_or_not(rung, world):
    await store(world, TEA, 60)
    with world.env._bot_scope():
        timers(world).set(Timer("tea", "garden"), world.env.now().timestamp() + 60)
    await world.gateway("shard_disconnect")
    await world.wait(HOUR)
    assert rung == []
    await world.gateway("shard_resumed")
    assert sorted(rung) == ["garden", "kitchen"]


async def test_a_timer_can_be_moved_or_deleted(rung, world):
    for subject in ("moved", "deleted"):
        await store(world, Timer("tea", subject), HOUR)
    await store(world, Timer("tea", "moved"), DAY)
    await timers(world).delete(Timer("tea", "deleted"))
    await world.wait(2 * HOUR)
    await world.restart()
    assert rung == []
    await world.wait(DAY)
    assert rung == ["moved"]


async def test_a_handler_can_set_its_own_timer_again(world):
    runs = []

    async def repeat(_subject):
        runs.append(world.env.now().timestamp())
        await timers(world).store(TEA, runs[-1] + DAY)

    timers(world).handlers["tea"] = repeat
    await store(world, TEA, 60)
    await world.wait(2 * DAY + HOUR)
    assert [round((each - runs[0]) / DAY) for each in runs] == [0, 1, 2]


async def test_a_handler_that_the_database_fails_is_run_again(world):
    runs = []

    async def fail_once(subject):
        runs.append(subject)
        if len(runs) == 1:
            raise StoreError("The disk is full.")

    timers(world).handlers["tea"] = fail_once
    await store(world, TEA, 60)
    await world.wait(60 + RETRY_SECONDS / 2)
    assert timers(world).stored("tea") == runs == ["kitchen"]
    await world.wait(HOUR)
    assert (timers(world).stored("tea"), len(runs)) == ([], 2)
