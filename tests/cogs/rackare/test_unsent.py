"""A sentence that is filled in when the wait ends is played, if **Play** would have allowed it."""

import re

import pytest

from bot.decks.removed import keys_to_strike
from cogs.moderation import removing
from tests.support import server
from tests.support.forms import showing, write
from tests.support.people import run_out
from tests.support.players import answer, hand, lay, sentences


@pytest.fixture
async def friends(world):
    """Bo and Cy have played, and Di and Ed have not."""
    friends = world.friends(5)
    await world.start("rackare", friends)
    for friend in friends[1:3]:
        await lay(friend)
    return friends


async def read(world, friends):
    await friends[0].tap("Read all")
    return [answer(text) for text in sentences(world).values()]


@pytest.mark.parametrize("by", ["deadline", "restart", "host"])
async def test_a_picked_card_and_a_written_one_are_played(world, friends, by):
    ada, _bo, _cy, di, ed = friends
    card = hand(di.view)[0].lower()
    await di.tap("1")
    await write(ed, "a quokka")
    if by == "restart":
        await world.restart()
    await (ada.more("Don't wait") if by == "host" else run_out(world))
    assert "All 4 answers are in" in world.board
    assert {card, "a quokka"} < set(await read(world, friends))


async def test_a_card_that_was_taken_back_is_not_played(world, friends):
    di, ed = friends[3:]
    await di.tap("1", "Undo")
    await ed.tap("1")
    await run_out(world)
    assert "Time ran out for Di." in world.board
    assert len(await read(world, friends)) == 3


@pytest.mark.parametrize("by", ["deadline", "host"])
@pytest.mark.parametrize("silence", [server.mute, server.time_out, server.remove_from_server])
async def test_someone_who_has_been_silenced_since_gets_nothing_posted(world, friends, silence, by):
    await write(friends[4], "a quokka")
    await silence(friends[4])
    await (run_out(world) if by == "deadline" else friends[0].more("Don't wait"))
    assert len(await read(world, friends)) == 2
    assert not showing(world, "quokka")
    assert ("Ed 0 (has left)" in world.board) == (silence is server.remove_from_server)


async def test_waiting_does_not_get_a_struck_sentence_played(world, friends):
    di = friends[3]
    prompt = re.search("### (.*)", world.board.text)[1]
    keys = keys_to_strike(prompt, (hand(di.view)[0].lower(),), ())
    await removing.strike(world.env.bot.services, world.guild.id, keys)
    await di.tap("1")
    assert "removed those words" in await di.tap("Play")
    await run_out(world)
    assert len(await read(world, friends)) == 2
