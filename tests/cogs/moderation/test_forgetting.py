"""Being forgotten erases a person's record, and frees them from nothing."""

import re

import pytest

from tests.support.daily import finish_daily
from tests.support.forms import read_written, showing, strike, win_with
from tests.support.people import DAY, forget, refused
from tests.support.players import read_out

SITS_OUT = "must wait a day"


async def test_for_a_day_they_cannot_join_laugh_challenge_or_take_the_daily_hand(world, friends):
    shy, other = world.friend("Shy"), world.guild.create_text_channel("other")
    await world.start("rackare", friends, pace="relaxed")
    await read_out(world, friends)
    await world.wait(DAY - world.env.now().timestamp() % DAY + 5)
    await finish_daily(shy)
    question = await shy.slash("scores forget-me")
    assert "For a day you cannot play, laugh or challenge anyone" in question
    await shy.click(question, "Forget me")
    await world.wait(DAY - 120)
    await world.restart()
    for attempt in (
        shy.click(world.board, "Join"),
        shy.click(world.board, "My cards"),
        shy.click(world.board, "😂 A"),
        shy.slash("racko start", other),
        shy.slash_in_dm("racko start"),
        shy.slash("racko daily"),
        shy.slash("racko challenge", player=friends[0].member),
    ):
        answer = await refused(world, attempt)
        assert (SITS_OUT in answer, answer.buttons) == (True, {})
    assert str(shy.id).encode() not in await world.dump()
    await world.wait(120)
    assert b'INSERT INTO "holds"' not in await world.dump()
    assert "Draw" in (await shy.slash("racko daily")).buttons


@pytest.mark.parametrize("down", [False, True], ids=["heard", "read after a restart"])
async def test_their_reaction_is_no_laugh(world, down):
    *friends, shy = everyone = world.friends(4)
    await world.start("rackare", everyone, mode="democracy")
    letter = (await read_out(world, everyone))[shy]
    await forget(shy)
    async with world.bot_down(down):
        await shy.react(world.board, letter)
    assert str(shy.id).encode() not in await world.dump()
    for friend in friends:
        await friend.react(world.board, letter)
    await world.wait(5)
    assert "🗳️" in world.board
    assert "😂" not in world.board


@pytest.mark.parametrize("dealt", [True, False], ids=["game", "lobby"])
async def test_a_kick_holds(world, friends, mod, dealt):
    rude = world.friend("Rude")
    await friends[0].slash("rackare start", pace="relaxed")
    for guest in (*friends[1:], rude):
        await guest.click(world.board, "Join")
    if dealt:
        await friends[0].click(world.board, "Deal")
    await mod.slash("rackare kick", player=rude.member)
    for _time in range(2):
        await forget(rude)
    await world.wait(DAY + 5)
    await world.restart()
    assert "removed from this game" in await refused(world, rude.click(world.board, "Join"))
    assert str(rude.id).encode() not in await world.dump()


async def test_so_does_a_kick_that_the_table_was_still_being_asked_about(world):
    *others, rude = friends = world.friends(6)
    await world.start("rackare", friends, pace="relaxed")
    await others[0].slash("rackare kick", player=rude.member)
    await forget(rude)
    await world.wait(DAY + 5)
    assert "removed from this game" in await refused(world, rude.click(world.board, "Join"))


@pytest.mark.parametrize("first", ["struck", "forgotten"])
@pytest.mark.parametrize("label", ["Strike", "Strike and bar"])
async def test_a_strike_and_a_bar_hold_whichever_comes_first(world, mod, friends, label, first):
    everyone = [*friends, rude := world.friend("Rude")]
    await world.start("rackare", everyone, pace="relaxed")
    await win_with(world, everyone, rude, "a quokka")
    steps = [strike(mod, "quokka", label=label), forget(rude)]
    for step in steps if first == "struck" else reversed(steps):
        await step
    await world.wait(DAY + 5)
    await world.restart()
    await rude.click(world.board, "Join")
    assert "A moderator removed something you wrote" in rude.view
    assert "Write" not in rude.view.enabled
    suggesting = await rude.slash("decks add", card="a wombat")
    assert ("is suggested" in suggesting) == (label == "Strike")


async def test_the_limits_on_challenges_hold_and_touch_nobody_else(world):
    rude, pal, *victims = world.friends(7)
    for victim in victims:
        assert "Your table is in" in await rude.slash("racko challenge", player=victim.member)
    await forget(rude)
    await forget(victims[1])
    assert "Your table is in" in await pal.slash("racko challenge", player=victims[0].member)
    await world.wait(DAY + 5)
    for victim in victims:
        again = await refused(world, rude.slash("racko challenge", player=victim.member))
        assert "has not accepted your last challenge" in again
    assert str(rude.id).encode() not in await world.dump()


async def test_the_standings_of_a_duel_have_the_stand_ins_name(world):
    ada, shy = world.friend("Ada"), world.friend("Zebulon")
    await world.start("racko", [ada, shy])
    sent = len(world.env.http_requests)
    await forget(shy)
    assert re.search(r"2\. Anon \w{4} 0 \(has left\)", world.board.text)
    assert "Zebulon" not in str([each.json for each in world.env.http_requests[sent:]])


async def test_they_are_not_told_that_their_points_are_kept(world):
    *_others, shy = friends = world.friends(4)
    await world.start("rackare", friends)
    await forget(shy)
    assert "You are out of this game" in shy.dms[-1]
    assert not showing(world, "points are kept")


async def test_a_moderator_who_was_forgotten_still_moderates(world, friends, mod):
    await world.start("rackare", friends)
    await read_written(world, friends, friends[1], "a quokka")
    await forget(mod)
    assert "Removed." in await strike(mod, "quokka")
