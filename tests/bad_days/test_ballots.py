"""Votes count whatever happens to the ballot, or to the bot's sight of it."""

import pytest

from tests.bad_days.seen import awaited, board, open_vote, showing
from tests.support.people import HOUR
from tests.support.players import lay_all
from tests.support.world import emoji

DEAFNESS = {
    "View Channel": lambda troubles: troubles.without("view_channel"),
    "resumed gateway": lambda troubles: troubles.gateway_down(replayed=True),
    "new session": lambda troubles: troubles.gateway_down(replayed=False),
    "restart": lambda troubles: troubles.bot_stopped(),
}
REPOSTS = ["deleted", "archived", "archived and restarted", "too old to edit"]


def winner(world, friends):
    """Who won the first round by the votes."""
    [result] = showing(world, "won round 1")
    assert "decided at random" not in result
    [friend] = [friend for friend in friends if f"{friend.name} won round 1" in result]
    return friend


@pytest.mark.parametrize("kind", ["text", "thread"])
@pytest.mark.parametrize("deafness", DEAFNESS)
async def test_votes_that_the_bot_did_not_hear_are_read_afterwards(world, troubles, deafness, kind):
    ada, bo, cy, di = friends = world.friends(4)
    await troubles.move_to(kind, friends)
    letters = await open_vote(world, friends)
    await ada.react(board(world), letters[bo])
    async with DEAFNESS[deafness](troubles):
        await ada.unreact(board(world), letters[bo])
        await bo.react(board(world), letters[cy])
        await world.wait(20)
    assert awaited(board(world), friends) == [ada, cy, di]
    await world.wait(62)
    assert winner(world, friends) is cy


async def repost_with_a_vote(world, troubles, how):
    """Have Ada vote for Bo, and Bo for Cy, on a ballot that is then posted again."""
    ada, bo, cy, _di = friends = world.friends(4)
    await troubles.move_to("thread", friends)
    letters = await open_vote(world, friends, pace="relaxed")
    old = board(world)
    await ada.react(old, letters[bo])
    await world.wait(2 * HOUR)
    if how == "too old to edit":
        async with troubles.failing(f"PATCH */messages/{old.id}", status=429, code=30046):
            await bo.react(old, letters[cy])
    else:
        await bo.react(old, letters[cy])
    if how == "deleted":
        await troubles.delete(old)
    elif how.startswith("archived"):
        await troubles.set_thread(archived=True)
        down = troubles.gateway_down(replayed=True)
        async with troubles.bot_stopped() if "restarted" in how else down:
            await world.wait(HOUR)
    await world.wait(5)
    assert board(world).id != old.id
    return friends, letters


@pytest.mark.parametrize("later_restart", [False, True])
@pytest.mark.parametrize("how", REPOSTS)
async def test_a_reposted_ballot_keeps_its_votes(world, troubles, how, later_restart):
    friends, letters = await repost_with_a_vote(world, troubles, how)
    _ada, bo, cy, di = friends
    if later_restart:
        await world.restart()
    assert list(board(world).reactions) == [emoji(letter) for letter in "ABC"]
    assert awaited(board(world), friends) == [cy, di]

    await cy.react(board(world), letters[di])
    await di.react(board(world), letters[bo])
    await world.wait(6)
    assert winner(world, friends) is bo


@pytest.mark.parametrize("heard", [True, False])
async def test_a_newer_reaction_replaces_a_kept_vote(world, troubles, heard):
    friends, letters = await repost_with_a_vote(world, troubles, "deleted")
    ada, _bo, cy, di = friends
    assert awaited(board(world), friends) == [cy, di]
    async with world.bot_down(not heard):
        await ada.react(board(world), letters[di])
    await cy.react(board(world), letters[di])
    await di.react(board(world), letters[friends[1]])
    await world.wait(6)
    assert winner(world, friends) is di


async def test_unheard_votes_are_read_before_an_archived_ballot_is_replaced(world, troubles):
    ada, bo, cy = friends = world.friends(3)
    await troubles.move_to("thread", friends)
    letters = await open_vote(world, friends, pace="relaxed")
    async with troubles.bot_stopped():
        await ada.react(board(world), letters[bo])
        await world.wait(2 * HOUR)
        await troubles.set_thread(archived=True)
    await world.wait(5)
    assert awaited(board(world), friends) == [bo, cy]


async def test_clearing_the_reactions_withdraws_the_votes(world, troubles):
    ada, bo, _cy = friends = world.friends(3)
    letters = await open_vote(world, friends)
    await ada.react(board(world), letters[bo])
    world.env.backend.clear_reactions(world.channel.id, board(world).id)
    await world.wait(2)
    assert awaited(board(world), friends) == friends
    assert list(board(world).reactions) == [emoji("A"), emoji("B")]


async def test_a_vote_on_a_ballot_that_is_being_replaced_counts(world, troubles):
    ada, bo, cy, di = friends = world.friends(4)
    letters = await open_vote(world, friends, pace="relaxed")
    old = board(world)
    await world.wait(2 * HOUR)
    async with (
        troubles.failing(f"PATCH */messages/{old.id}", status=429, code=30046),
        troubles.failing(f"POST /channels/{world.channel.id}/messages", times=1),
    ):
        await bo.react(old, letters[cy])
        await ada.react(old, letters[cy])
        await world.wait(10)
    await world.restart()
    assert board(world).id != old.id
    assert awaited(board(world), friends) == [cy, di]


async def test_a_ballot_that_grows_a_second_message_does_not_claim_to_be_reposted(world):
    king, voter, *_others = friends = world.friends(12)
    await world.start("rackare", friends, mode="democracy")
    await world.wait(12)
    await lay_all(world, friends)
    await king.tap("Next")
    [first] = showing(world, "round 1")
    await voter.react(first, "A")
    await king.tap("Read all")
    await world.wait(3)
    assert len([screen for screen in world.screens() if screen.reactions]) == 2
    assert showing(world, "post this again") == []


@pytest.mark.parametrize("voters", [1, 3])
async def test_a_vote_closes_though_every_edit_is_slow(world, troubles, voters):
    _ada, bo, _cy = friends = world.friends(3)
    letters = await open_vote(world, friends)
    async with troubles.slow("PATCH", 16):
        for friend in friends[:voters]:
            await friend.react(board(world), letters[bo])
        for _ in range(30):
            await world.wait(5)
        assert winner(world, friends) is bo
