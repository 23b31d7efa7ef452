"""How long each wait lasts, and what happens when it runs out."""

import pytest

from tests.support.options import set_options
from tests.support.people import HOUR, refused, run_out, seconds_left
from tests.support.players import (
    hand,
    king,
    lay,
    lay_all,
    letter_of,
    past_result,
    points,
    rack,
    sentences,
    whose_turn,
)

RELAXED = 48 * HOUR
turn_lengths = pytest.mark.parametrize(("pace", "seconds"), [("live", 90), ("relaxed", RELAXED)])


def about(seconds):
    """Match to within a second, since a Discord timestamp holds whole seconds."""
    return pytest.approx(seconds, abs=1)


@turn_lengths
async def test_the_bot_draws_and_discards_for_whoever_runs_out(world, pace, seconds):
    friends = world.friends(2)
    await world.start("racko", friends, pace=pace)
    slow = whose_turn(friends)
    cards = rack(slow.view)
    assert seconds_left(world) == about(seconds)
    await world.wait(seconds - 5)
    assert whose_turn(friends) is slow
    await world.wait(5)
    assert whose_turn(friends) is not slow
    assert f"{slow.name} drew" in world.board
    assert rack(slow.view) == cards
    assert seconds_left(world) == about(seconds)


@pytest.mark.parametrize("button", ["Draw", "Take"])
async def test_half_a_turn_buys_no_time_and_costs_no_card(world, button):
    friends = world.friends(2)
    await world.start("racko", friends)
    slow = whose_turn(friends)
    cards = rack(slow.view)
    await world.wait(50)
    await slow.tap(next(label for label in slow.view.enabled if label.startswith(button)))
    await world.wait(40)
    assert whose_turn(friends) is not slow
    assert rack(slow.view) == cards


@turn_lengths
async def test_after_a_restart_the_turn_has_the_time_that_was_left(world, pace, seconds):
    friends = world.friends(2)
    await world.start("racko", friends, pace=pace)
    slow = whose_turn(friends)
    await world.wait(40)
    await world.restart()
    assert seconds_left(world) == about(seconds - 40)
    await world.wait(seconds - 45)
    assert whose_turn(friends) is slow
    await world.wait(6)
    assert whose_turn(friends) is not slow


@pytest.mark.parametrize(
    ("pace", "think", "other"), [("live", 120, 60), ("relaxed", RELAXED, RELAXED)]
)
async def test_each_phase_of_a_round_has_its_time(world, pace, think, other):
    ada, *_ = friends = world.friends(3)
    await world.start("rackare", friends, pace=pace)
    assert seconds_left(world) == about(think)
    await world.wait(20)
    await lay_all(world, friends)
    assert seconds_left(world) == about(20 if pace == "live" else think)
    for pause in (10, 70):
        await world.wait(pause)
        await ada.tap("Next")
        assert seconds_left(world) == about(think)
    await run_out(world)
    assert "you vote" in world.board
    assert seconds_left(world) == about(other)


async def test_a_slow_writer_sits_the_round_out(world):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    cards = hand(di.view)
    await lay(bo)
    await lay(cy)
    await run_out(world)
    assert "All 2 are in" in world.board
    await ada.tap("Read all", "A")
    await past_result(world)
    assert hand(di.view) == cards


async def test_with_one_play_the_cards_go_back_and_the_crown_passes(world):
    _ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    cards = hand(cy.view)
    await lay(cy)
    await run_out(world)
    assert king(world, friends) is bo
    assert sorted(hand(cy.view)) == sorted(cards)
    assert [points(world.board, friend) for friend in friends] == [0, 0, 0]


async def test_when_the_king_runs_out_the_rest_is_read_and_the_others_vote(world):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    laid = await lay_all(world, friends)
    await ada.tap("Next")
    await run_out(world)
    assert list(sentences(world)) == ["A", "B", "C"]
    for voter in (bo, cy):
        await voter.react(world.board, letter_of(world, laid[di]))
    await run_out(world)
    assert points(world.board, di) == 1


@pytest.mark.parametrize("game", ["racko", "rackare"])
async def test_a_pause_stops_the_clock_even_over_a_restart(world, game):
    ada, bo, _cy = friends = world.friends(3)
    await world.start(game, friends)
    full = seconds_left(world)
    assert "Ask Ada" in await refused(world, bo.click(world.board, "Pause"))
    paused = await ada.click(world.board, "Pause")
    assert "Paused" in paused
    await world.restart()
    await world.wait(HOUR)
    assert world.board.text == paused.text
    await bo.click(world.board, "Resume")
    assert seconds_left(world) == about(full)


async def test_the_host_changes_the_pace_in_mid_game(world):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends)
    assert "Ask Ada" in await refused(world, bo.click(world.board, "Options"))
    await set_options(ada, "Relaxed")
    assert seconds_left(world) == about(RELAXED)
    await set_options(ada, "Relaxed")
    assert seconds_left(world) == about(90)


async def test_the_host_need_not_wait_once_two_plays_are_in(world):
    ada, bo, cy, _di = friends = world.friends(4)
    await world.start("rackare", friends)
    await lay(bo)
    assert "Don't wait" not in world.board.buttons
    await lay(cy)
    offer = world.board
    assert "Ask Ada" in await refused(world, bo.click(offer, "Don't wait"))
    await ada.click(offer, "Don't wait")
    assert "All 2 are in" in world.board
    assert "nobody to skip" in await refused(world, ada.click_late(offer, "Don't wait"))
