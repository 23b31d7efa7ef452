"""Very short runs of the load benchmark. They show that it works, and judge no speed."""

import asyncio
import math
import re
import sys

import pytest
from typer.main import get_command

from benchmarks.load import daily, footprint, memory, mixed, requests, servers, soak
from benchmarks.load.__main__ import app
from benchmarks.load.racko import BOARDS, NEXT_VIEW, VIEWS, RackoTable
from benchmarks.load.seeding import seed
from benchmarks.load.stage import Stage
from benchmarks.load.tally import percentile
from tests.support.fake_discord.model import Message, User

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="The benchmark sends signals."),
]


async def test_every_scenario_gives_its_figures(capsys):
    # Much of each run is waiting, so they share the time.
    counted, limited, started, soaked, compared = await asyncio.gather(
        requests.run(racko_games=1, seconds=2, rackare_games=1, rounds=1, gap=0.1),
        servers.run(servers=5, games=2, seconds=2, turn=0.5),
        memory.run(few=4, many=8, delivered=2, seconds=0.3),
        soak.run(moves=100, games=2, points=1),
        beside_the_baselines(),
    )
    for report in (counted, limited, started, soaked, *compared):
        report.print()
    printed = capsys.readouterr().out
    assert "The bot logged" not in printed

    assert list(counted.tallies) == ["Rack-O", "king", "democracy"]
    assert all(tally.requests["counted"] for tally in counted.tallies.values())
    assert counted.tallies["democracy"].votes == 6, "a deadline ended the vote"
    assert counted.tallies["king"].written == 1
    assert counted.tallies["king"].laughs > 0

    [tally] = limited.tallies.values()
    assert len(tally.lags[BOARDS]) == len(tally.lags[NEXT_VIEW]) == tally.turns > 0
    assert len(tally.lags[VIEWS]) == 3 * tally.turns
    assert "\n0 turns still to be shown" in printed

    assert "8 games: connected in" in printed
    assert len(soaked.tallies["soak"].answers) >= 100
    assert "games ended: 0" not in printed

    for report in compared:
        plain, durable, rackbot = report.tallies.values()
        assert all(tally.clicks for tally in (plain, durable, rackbot))
        assert plain.requests["counted"] == 0 < durable.requests["counted"]


async def test_the_daily_scenarios_give_their_figures(capsys):
    taps, midnight = await asyncio.gather(
        daily.taps(few=4, many=20, channels=2), daily.midnight(channels=3, games=2, seconds=1)
    )
    assert "The bot logged" not in capsys.readouterr().out
    assert all(len(tally.answers) >= 8 for tally in taps.tallies.values())
    assert [tally.requests["counted"] for tally in taps.tallies.values()] == [0, 0]
    assert "3 posts in 3 channels" in midnight.notes


async def test_the_memory_scenarios_give_their_figures(capsys):
    imports, evening = await asyncio.gather(footprint.imports(), footprint.evening(400, games=1))
    assert "The bot logged" not in capsys.readouterr().out
    assert re.fullmatch(r"[\d.]+ against [\d.]+ MB, or 1\.\d\d times", imports.notes[0])
    *_steps, peak, made = evening.notes
    assert re.fullmatch(r"in all: .* its child [1-9]\d+", peak)
    assert re.fullmatch(r"[1-9]\d* pictures", made)
    assert evening.tallies["evening"].daily_answers > 0


def beside_the_baselines():
    return asyncio.gather(
        mixed.saturation(games=5, seconds=1.5, warm_up=0),
        mixed.latency(games=2, seconds=1.5, warm_up=0, rate=20),
    )


async def test_a_seeded_game_gets_its_views_with_no_dm_opened():
    async with Stage.set() as stage:
        table = RackoTable(stage, {})
        await seed(stage, [table])
        async with stage.bot("paced"):
            await stage.until(lambda: table.is_dealt, "the views")
    assert stage.fake.channels.dms_opened == 0


async def test_a_click_with_no_answer_is_counted(monkeypatch):
    monkeypatch.setattr("benchmarks.load.stage.ANSWER_SECONDS", 0)
    async with Stage.set() as stage:
        message = Message(stage.fake.channels.add_channel(1))
        assert not await stage.answer(stage.fake.interactions.click(User("Ada"), message, "id"))
    assert (stage.tally.clicks, stage.tally.unanswered) == (1, 1)


def test_a_percentile_is_by_nearest_rank():
    assert [percentile(range(200, 0, -1), percent) for percent in (50, 99, 100)] == [100, 198, 200]
    assert math.isnan(percentile([], 99))


def test_the_sizes_of_a_scenario_are_its_options():
    options = [option.opts for option in get_command(app).commands["servers"].params]
    assert ["--games"] in options
