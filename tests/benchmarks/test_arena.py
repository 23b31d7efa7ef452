"""The arena's pairing and command."""

import subprocess
import sys

import pytest

from benchmarks.arena.bout import Bout, Tally, play_deal, share_won

pytestmark = pytest.mark.slow


def arena(*arguments):
    command = [sys.executable, "-m", "benchmarks.arena", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("seats", [2, 4])
def test_pairing_cancels_the_luck_of_the_deal(seats):
    tallies = [play_deal(Bout("bucket", "easy", seats), str(seed)) for seed in range(5)]
    assert share_won(tallies) == (1 / seats, 0)


def test_the_interval_counts_deals():
    assert share_won([Tally(won=0), Tally(won=1)] * 50) == pytest.approx((0.5, 0.0985), abs=1e-4)


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_the_better_levels_beat_bucket(level):
    row = arena(level, "bucket", "--hands=100", "--seed=test").stdout.splitlines()[-1]
    title, games, won, stalled = (cell.strip() for cell in row.split("|")[1:5])
    assert (title, games, stalled) == (f"{level} v bucket, hands", "100", "0")
    assert float(won.split()[0]) > 70


def test_an_unknown_player_is_named():
    result = arena("wizard")
    assert result.returncode == 2
    assert "wizard is not one of" in result.stderr
