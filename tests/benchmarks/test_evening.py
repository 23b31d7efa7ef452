"""The lobby's guess at a round's length is what the evening benchmark finds."""

import pytest

from benchmarks import evening
from cogs.rackare.lobby import seconds_a_round


@pytest.mark.slow
@pytest.mark.parametrize("people", [3, 9])
async def test_a_round_takes_as_long_in_simulated_time_as_the_lobby_says(tmp_path, people):
    figures = await evening.play(tmp_path / "rackbot.db", people, evening.King.WATCHES, rounds=2)
    assert figures["seconds a round"] == pytest.approx(seconds_a_round(people, people), rel=0.1)
