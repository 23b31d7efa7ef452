"""Nudges: one short message to each awaited player who has not moved."""

from tests.support.people import HOUR, nudges
from tests.support.players import lay, racko_turn, whose_turn


def counts(friends):
    return [len(nudges(friend)) for friend in friends]


async def test_racko_nudges_once_after_15_seconds_until_the_move(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    slow = whose_turn(friends)
    await world.wait(10)
    assert counts(friends) == [0, 0]
    await world.wait(5)
    [nudge] = nudges(slow)
    assert sum(counts(friends)) == 1
    await world.wait(60)
    assert [again.id for again in nudges(slow)] == [nudge.id]
    await racko_turn(slow)
    assert counts(friends) == [0, 0]


async def test_my_cards_on_a_nudge_shows_the_view(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    slow = whose_turn(friends)
    await world.wait(15)
    await slow.click(nudges(slow)[0], "My cards")
    assert "Draw" in slow.dms[-1].enabled
    assert "You drew" in await slow.tap("Draw")
    assert nudges(slow) == []


async def test_rackare_nudges_the_silent_30_seconds_before_the_end(world):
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


async def test_the_relaxed_pace_nudges_at_once(world):
    _ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed")
    assert counts(friends) == [0, 1, 1]
    await lay(bo)
    await lay(cy)
    assert counts(friends) == [1, 0, 0]


async def test_a_restart_does_not_nudge_again(world):
    _ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed")
    await bo.tap("1")
    [nudge] = nudges(cy)
    await world.wait(HOUR)
    await world.restart()
    await world.wait(HOUR)
    assert [again.id for again in nudges(cy)] == [nudge.id]
    assert nudges(bo) == []


async def test_with_closed_dms_the_nudge_is_a_mention(world):
    _ada, bo, _cy = friends = world.friends(3)
    path = f"/channels/{bo.member.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50007, times=None)
    await world.start("rackare", friends)
    await world.wait(90)
    [nudge] = [screen for screen in world.screens() if "waiting for you" in screen]
    assert nudge.pings == [bo.id]
    await bo.click(nudge, "My cards")
    await lay(bo)
    assert nudge.id not in [screen.id for screen in world.screens()]
