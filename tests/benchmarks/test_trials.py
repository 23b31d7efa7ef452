"""Short runs of the trials in `benchmarks`."""

import asyncio

import pytest

from benchmarks import crash, faults

pytestmark = pytest.mark.slow


def problems(report):
    return {name: found for name, found in report.problems.items() if found}


async def test_games_come_through_kills_and_a_failing_discord():
    # Both runs mostly wait, so they share the time.
    killed, failed = await asyncio.gather(
        crash.run(kills=3, games=4, seed=0, length=1), faults.run(games=4, seed=0, length=1)
    )
    assert problems(killed) == {}
    assert problems(failed) == {}
    assert set(killed.figures["games"]) == {"racko", "king", "democracy", "night"}
    assert killed.figures["written cards"] > 0
    assert killed.figures["daily answers"] == failed.figures["daily answers"] == 6
    assert failed.figures["failed on purpose"] > 0
    assert failed.figures["gateway"]["dropped"] > 0
    assert set(failed.figures["places"]) == {"channel", "public thread", "private thread"}
    assert failed.figures["outages"]
    assert failed.figures["pictures uploaded"] > 0
