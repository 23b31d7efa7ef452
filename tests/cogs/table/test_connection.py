"""Games that go on after the bot is killed, disconnected or shut down."""

import asyncio

from tests.support.players import king, lay_all, letter_of, points, racko_turn, whose_turn
from tests.support.world import Friend, emoji

DAY = 24 * 3600


async def test_killed_after_every_click_both_games_come_back_at_the_same_step(world, monkeypatch):
    click = Friend.click

    async def click_and_be_killed(friend, screen, label):
        answer = await click(friend, screen, label)
        before = [screen.text for screen in world.screens() + friend.dms]
        await world.restart()
        assert [screen.text for screen in world.screens() + friend.dms] == before
        return answer

    monkeypatch.setattr(Friend, "click", click_and_be_killed)
    friends = world.friends(3)
    await world.start("rackare", friends, points_target=1)
    await lay_all(world, friends)
    await king(world, friends).tap("Next", "Next", "B")
    await world.start("racko", friends)
    for _turn in range(3):
        await racko_turn(whose_turn(friends))
    assert world.board.text.count("discarded") == 3
    assert len(await world.results()) == 1


async def test_downtime_costs_no_turn(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    await world.wait(80)
    async with world.bot_down(seconds=3 * DAY):
        pass
    await world.wait(44)
    assert "discarded" not in world.board
    await world.wait(1)
    assert "discarded" in world.board


async def test_downtime_closes_no_idle_table(world):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1)
    async with world.bot_down(seconds=3 * DAY):
        pass
    assert "You drew" in await ada.tap("Draw")


async def test_votes_cast_and_withdrawn_while_the_bot_is_down_count(world):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends, mode="democracy")
    laid = await lay_all(world, friends)
    await ada.tap("Read all")
    ballot, authors = world.board, {letter_of(world, laid[friend]): friend for friend in laid}
    await ada.react(ballot, "A")
    async with world.bot_down(seconds=600):
        await ada.unreact(ballot, "A")
        for letter in "BC":  # Of several, the first letter counts.
            await authors["A"].react(ballot, letter)
    assert authors["A"].id in world.board.reactions[emoji("B")]
    await world.wait(60)
    assert {f: points(world.board, f) for f in (bo, cy, di)} == {
        friend: letter == "B" for letter, friend in authors.items()
    }


async def test_no_deadline_runs_out_while_the_gateway_is_down(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    await world.gateway("shard_disconnect")
    await world.wait(600)
    await world.gateway("shard_resumed")
    await world.wait(89)
    assert "discarded" not in world.board
    await world.wait(1)
    assert "discarded" in world.board


async def test_a_short_outage_changes_no_deadline_and_no_message(world):
    await world.start("racko", world.friends(2))
    await world.wait(60)
    sent = len(world.env.http_requests)
    await world.gateway("shard_disconnect")
    await world.wait(2)
    await world.gateway("shard_resumed")
    assert len(world.env.http_requests) == sent
    await world.wait(28)
    assert "discarded" in world.board


async def test_shutting_down_finishes_the_move_in_hand_and_refuses_the_next(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    mover = whose_turn(friends)
    drawn = await mover.tap("Draw")
    in_hand = mover.send_click(drawn, drawn.enabled[-1])
    await asyncio.sleep(0)
    closing = asyncio.create_task(world.env.bot.close())
    await asyncio.sleep(0)
    too_late = mover.send_click(world.board, "My cards")
    await closing
    assert in_hand.acknowledged
    assert "discarded" in world.board
    assert "restarting" in world.answer(too_late)
