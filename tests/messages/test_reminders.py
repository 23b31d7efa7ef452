"""Reminders: short messages to each awaited player who has not moved."""

import re

import pytest

from tests.support.people import HOUR, reminders, table_board
from tests.support.players import lay, racko_turn, whose_turn


def counts(friends):
    return [len(reminders(friend)) for friend in friends]


def last_words(troubles, friend):
    """The last sentence of each reminder, as the phone's notification showed it."""
    rings = troubles.phones.of(friend)
    return [ring.content.rpartition(". ")[2] for ring in rings if ring.content.endswith("left.")]


@pytest.mark.parametrize("game", ["racko", "rackare"])
@pytest.mark.parametrize("dms", ["open", "closed"])
@pytest.mark.parametrize(
    ("pace", "seconds", "words"),
    [("live", 30, "Less than 30 seconds left."), ("relaxed", 4 * HOUR, "About 4 hours left.")],
)
async def test_a_last_reminder_rings_with_the_time_left(
    world, troubles, game, dms, pace, seconds, words
):
    friends = world.friends(3)
    for friend in friends if dms == "closed" else ():
        troubles.close_dms(friend)
    await world.start(game, friends, pace=pace)
    board = table_board(world)
    slow = next(each for each in friends if re.search(f"Waiting for.*{each.name}", board.text))
    await world.wait(troubles.phones.countdown(board) - seconds - 4)
    before = last_words(troubles, slow)
    await world.wait(6)
    assert last_words(troubles, slow) == [*before, words]


async def test_racko_reminds_after_15_seconds_and_30_before_the_end(world, troubles):
    friends = world.friends(2)
    await world.start("racko", friends)
    slow = whose_turn(friends)
    await world.wait(10)
    assert counts(friends) == [0, 0]
    await world.wait(5)
    [reminder] = reminders(slow)
    assert sum(counts(friends)) == 1
    countdown = troubles.phones.countdown(slow.view)
    await world.wait(44)
    assert [again.id for again in reminders(slow)] == [reminder.id]
    await world.wait(1)
    assert troubles.phones.countdown(slow.view) == countdown > 85
    assert last_words(troubles, slow) == ["About 1 minute left.", "Less than 30 seconds left."]
    assert sum(counts(friends)) == 1
    await racko_turn(slow)
    assert counts(friends) == [0, 0]


async def test_my_cards_on_a_reminder_shows_the_view(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    slow = whose_turn(friends)
    await world.wait(15)
    await slow.click(reminders(slow)[0], "My cards")
    assert "Draw" in slow.dms[-1].enabled
    assert "You drew" in await slow.tap("Draw")
    assert reminders(slow) == []


async def test_rackare_reminds_the_silent_30_seconds_before_the_end(world):
    _ada, bo, cy, _di = friends = world.friends(4)
    await world.start("rackare", friends)
    await lay(bo)
    await world.wait(85)
    assert counts(friends) == [0, 0, 0, 0]
    await world.wait(5)
    assert counts(friends) == [0, 0, 1, 1]
    await lay(cy)
    assert counts(friends) == [0, 0, 0, 1]
    await world.wait(30)
    assert counts(friends) == [1, 0, 0, 0]


async def test_the_relaxed_pace_reminds_at_once(world):
    _ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed")
    assert counts(friends) == [0, 1, 1]
    await lay(bo)
    await lay(cy)
    assert counts(friends) == [1, 0, 0]


async def test_a_restart_does_not_remind_again(world):
    _ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed")
    await bo.tap("1")
    [reminder] = reminders(cy)
    await world.wait(HOUR)
    await world.restart()
    await world.wait(HOUR)
    assert [again.id for again in reminders(cy)] == [reminder.id]
    assert reminders(bo) == []


async def test_with_closed_dms_the_reminder_is_a_mention(world):
    _ada, bo, _cy = friends = world.friends(3)
    path = f"/channels/{bo.member.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50007, times=None)
    await world.start("rackare", friends)
    await world.wait(90)
    [reminder] = [screen for screen in world.screens() if "waiting for you" in screen]
    assert reminder.pings == [bo.id]
    await bo.click(reminder, "My cards")
    await lay(bo)
    assert reminder.id not in [screen.id for screen in world.screens()]


async def test_a_change_of_pace_after_the_last_reminder_brings_another(world, troubles):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await world.wait(95)
    await ada.more("Play slower")
    await world.wait(44 * HOUR + 5)
    assert last_words(troubles, bo)[-1] == "About 4 hours left."
