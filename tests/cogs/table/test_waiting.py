"""What players see of deadlines, pauses, absence and idleness. tests/tables has the rules."""

import pytest

from tests.support.people import (
    DAY,
    HOUR,
    MINUTE,
    miss_two_turns,
    nothing_changes,
    refused,
    run_out,
    seconds_left,
)
from tests.support.players import king, lay, lay_all, sentences, whose_turn


def about(seconds):
    """Match to within a second, since a Discord timestamp holds whole seconds."""
    return pytest.approx(seconds, abs=1)


@pytest.mark.parametrize(("pace", "seconds"), [("live", 90), ("relaxed", 48 * HOUR)])
async def test_a_turn_runs_out_when_the_board_says_even_over_a_restart(world, pace, seconds):
    friends = world.friends(2)
    await world.start("racko", friends, pace=pace)
    slow = whose_turn(friends)
    assert seconds_left(world) == about(seconds)
    await world.wait(40)
    await world.restart()
    assert seconds_left(world) == about(seconds - 40)
    await world.wait(seconds - 45)
    assert whose_turn(friends) is slow
    await world.wait(5)
    assert whose_turn(friends) is not slow
    assert f"{slow.name} drew" in world.board
    assert seconds_left(world) == about(seconds)


async def test_the_board_shows_the_time_of_each_phase_of_a_round(world):
    friends = world.friends(3)
    await world.start("rackare", friends)
    assert seconds_left(world) == about(120)
    await lay_all(world, friends)
    assert seconds_left(world) == about(20)
    await king(world, friends).tap("Next")
    assert seconds_left(world) == about(120)
    await run_out(world)
    assert list(sentences(world)) == ["A", "B"]
    assert "you vote" in world.board
    assert seconds_left(world) == about(60)


@pytest.mark.parametrize("game", ["racko", "rackare"])
async def test_a_pause_stops_the_clock_even_over_a_restart(world, game):
    ada, bo, _cy = friends = world.friends(3)
    await world.start(game, friends)
    full = seconds_left(world)
    panel = await ada.click(world.board, "More")
    assert "Ask Ada" in await refused(world, bo.click_late(panel, "Pause"))
    assert "Paused" in await ada.click(panel, "Pause")
    paused = world.board
    assert "Paused" in paused
    await world.restart()
    await world.wait(HOUR)
    assert world.board.text == paused.text
    await bo.click(world.board, "Resume")
    assert seconds_left(world) == about(full)


async def test_the_host_changes_the_pace_in_mid_game(world):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends)
    panel = await ada.click(world.board, "More")
    assert "Ask Ada" in await refused(world, bo.click_late(panel, "Play slower"))
    await ada.click(panel, "Play slower")
    assert seconds_left(world) == about(48 * HOUR)
    await ada.more("Play faster")
    assert seconds_left(world) == about(90)


async def test_the_host_is_offered_not_to_wait_once_two_plays_are_in(world):
    ada, bo, cy, _di = friends = world.friends(4)
    await world.start("rackare", friends)
    await lay(bo)
    assert "Don't wait" not in (await ada.click(world.board, "More")).buttons
    await lay(cy)
    offer = await ada.click(world.board, "More")
    await ada.click(offer, "Don't wait")
    assert "All 2 answers are in" in world.board
    assert "nobody to skip" in await refused(world, ada.click_late(offer, "Don't wait"))


@pytest.mark.parametrize("button", ["I'm back", "My cards"])
async def test_a_game_is_paused_for_someone_away_until_they_tap_anything(world, button):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends, computers=1)
    await miss_two_turns(world, friends, bo)
    assert "Bo 0 (away)" in world.board
    assert "Paused until someone comes back" in world.board
    assert "Paused" in ada.view
    with nothing_changes(world):
        await world.wait(25 * MINUTE)
    await bo.click(bo.view if button == "I'm back" else world.board, button)
    assert "(away)" not in world.board
    assert "Waiting for Ada" in world.board


async def test_when_everyone_walks_away_the_bot_goes_quiet_and_frees_the_channel(world):
    *friends, di = world.friends(4)
    await world.start("rackare", friends)
    await world.wait(10 * MINUTE)
    assert "0 (away)" in world.board
    assert "Paused" in world.board
    with nothing_changes(world):
        await world.wait(10 * MINUTE)
    assert "Di (host)" in await di.slash("racko start")
    assert await world.results() == []


async def test_anyone_may_replace_an_idle_table(world):
    ada, bo = world.friends(2)
    await world.start("racko", [ada], computers=1)
    await world.wait(10 * MINUTE - 5)
    assert "in a thread" in await refused(world, bo.slash("racko start"))
    await world.wait(5)
    await bo.slash("racko start")
    old, new = world.screens()
    assert "so I have closed it" in old
    assert "Bo (host)" in new


@pytest.mark.parametrize(("pace", "seconds"), [("live", DAY), ("relaxed", 14 * DAY)])
async def test_an_idle_table_closes_itself_on_time_over_a_restart(world, pace, seconds):
    await world.friend("Ada").slash("rackare start", pace=pace)
    await world.wait(seconds / 2)
    await world.restart()
    await world.wait(seconds / 2 - 5)
    assert "so I have closed it" not in world.board
    await world.wait(5)
    assert "so I have closed it" in world.board
    assert await world.results() == []
