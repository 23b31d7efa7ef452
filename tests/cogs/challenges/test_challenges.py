"""`/racko challenge`: its thread, its one mention, its running score and its limits."""

import discord
import pytest

from tests.support.people import DAY, chat, open_thread, refused, seconds_left, threads
from tests.support.players import finish_racko
from tests.support.whole_games import forfeit


async def challenge(world, ada, bo):
    """Challenge from the channel, and go to the thread."""
    answer = await ada.slash("racko challenge", player=bo.member)
    world.channel = threads(world)[-1]
    assert f"<#{world.channel.id}>" in answer
    return world.board


def notified(world):
    """Whom each new message has been allowed to notify. An edit notifies nobody."""
    posts = (each for each in world.env.http_requests if each.method == "POST" and each.json)
    bodies = (each.json.get("data", each.json) for each in posts)
    return [
        int(user) for body in bodies for user in body.get("allowed_mentions", {}).get("users", ())
    ]


async def test_it_is_one_relaxed_hand_in_a_thread_dealt_when_the_friend_accepts(world):
    ada, bo, cy = world.friends(3)
    channel = world.channel
    lobby = await challenge(world, ada, bo)
    assert "Ada challenges you" in lobby
    assert not [screen for screen in world.screens(channel) if screen.buttons]
    assert (await refused(world, cy.click(lobby, "Join"))).enabled == ["In a thread"]
    assert "Join or Decline" in await refused(world, bo.slash("racko leave"))
    assert "for two other people" in await refused(world, cy.click(lobby, "Decline"))
    assert "as soon as the challenge is accepted" in await refused(world, ada.slash("racko deal"))
    assert "Deal" in (await cy.slash("racko start", channel)).buttons

    await world.restart()
    await bo.click(lobby, "Join")
    assert "one hand" in world.board
    assert seconds_left(world) == 2 * DAY
    assert "Play faster" not in (await ada.click(world.board, "More")).buttons
    await finish_racko(world, [ada, bo])
    [result] = await world.results()
    assert (result.length, result.pace, result.channel_id) == (1, "relaxed", world.channel.id)


async def test_the_friend_is_mentioned_once_and_gets_no_dm_until_they_accept(world, troubles):
    ada, bo = world.friends(2)
    await challenge(world, ada, bo)
    await ada.slash("racko board")
    await troubles.delete(world.board)
    await chat(world, ada)
    await world.restart()
    await world.wait(3 * DAY)
    assert "already has a game" in await world.friend("Cy").slash("racko start")
    assert notified(world) == [bo.id]
    assert bo.dms == []
    await bo.click(world.board, "Join")
    assert bo.dms


async def test_rematch_keeps_a_running_score_in_the_same_thread(world):
    ada, bo, cy = world.friends(3)
    channel, wins = world.channel, {ada: 0, bo: 0}
    await bo.click(await challenge(world, ada, bo), "Join")
    host, friend = ada, bo
    for _hand in range(3):
        await finish_racko(world, [ada, bo])
        standings = world.board
        wins[ada if "Ada wins" in standings else bo] += 1
        assert f"{host.name} {wins[host]}, {friend.name} {wins[friend]}" in standings
        assert "for two other people" in await refused(world, cy.click(standings, "Rematch"))
        await world.restart()
        host, friend = friend, host
        lobby = await host.click(standings, "Rematch")
        assert lobby.pings == [friend.id]
        assert f"{host.name} {wins[host]}, <@{friend.id}> {wins[friend]}" in lobby
        assert "have a seat" in await refused(world, host.click(standings, "Rematch"))
        await friend.click(standings, "Rematch")
    assert len(threads(world)) == 1
    world.channel = channel
    assert "Wins so far" not in await challenge(world, ada, cy)


@pytest.mark.parametrize("how", ["declined", "withdrawn", "stopped", "thread deleted"])
async def test_an_unaccepted_challenge_is_not_repeated_for_a_week(world, how):
    ada, bo = world.friends(2)
    channel = world.channel
    lobby = await challenge(world, ada, bo)
    if how == "stopped":
        await ada.slash("racko stop")
    elif how == "thread deleted":
        world.env.backend.delete_channel(world.channel.id)
        await world.env.settle()
    else:
        await (bo if how == "declined" else ada).click(lobby, "Decline")
        assert ("was declined" in world.board) == (how == "declined")
    world.channel = channel
    await world.restart()
    await world.wait(7 * DAY - 60)
    assert "has not accepted" in await refused(
        world, ada.slash("racko challenge", player=bo.member)
    )
    assert notified(world) == [bo.id]
    await world.wait(120)
    await challenge(world, ada, bo)


async def test_the_wait_holds_on_every_server_and_ends_when_the_friend_plays(world):
    ada, bo = world.friends(2)
    channel = world.channel
    await bo.click(await challenge(world, ada, bo), "Decline")
    guild = world.env.create_guild()
    there, friend = (guild.add_member(each.member.user) for each in (ada, bo))
    answer = await there.slash(guild.create_text_channel("x"), "racko challenge", player=friend)
    assert "has not accepted" in world.answer(answer)

    world.channel = channel
    await ada.click(await challenge(world, bo, ada), "Join")
    await finish_racko(world, [ada, bo])
    assert (await ada.click(world.board, "Rematch")).pings == [bo.id]


async def test_two_people_have_one_challenge_open_and_one_person_five_unanswered_a_day(world):
    ada, bo, *others, last = world.friends(7)
    await ada.slash("racko challenge", player=bo.member)
    for one, other in ((ada, bo), (bo, ada)):
        answer = await refused(world, one.slash("racko challenge", player=other.member))
        assert f"<#{threads(world)[0].id}>" in answer
    for other in others:
        await ada.slash("racko challenge", player=other.member)
    assert "5 of your" in await refused(world, ada.slash("racko challenge", player=last.member))
    await world.wait(DAY + 1)
    await challenge(world, ada, last)


async def test_it_takes_a_server_and_a_friend_who_can_play_there(world):
    ada, bo = world.friends(2)
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    for player in (ada.member, robot):
        assert "only challenge another person" in await refused(
            world, ada.slash("racko challenge", player=player)
        )
    assert "only works on a server" in await ada.slash_in_dm(
        "racko challenge", player=bo.member.user
    )
    hidden = {bo.member: discord.PermissionOverwrite(view_channel=False)}
    world.channel = world.guild.create_text_channel("club", overwrites=hidden)
    assert "cannot play in" in await refused(world, ada.slash("racko challenge", player=bo.member))
    assert threads(world) == []


@pytest.mark.parametrize("trouble", ["no permission", "an error"])
async def test_without_a_thread_of_its_own_it_is_played_in_one_made_by_hand(
    world, troubles, trouble
):
    ada, bo = world.friends(2)
    if trouble == "an error":
        world.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
        answer = await ada.slash("racko challenge", player=bo.member)
    else:
        async with troubles.without("create_public_threads"):
            answer = await ada.slash("racko challenge", player=bo.member)
    assert "use /racko challenge there" in answer
    world.channel = await open_thread(world)
    await bo.click(await ada.slash("racko challenge", player=bo.member), "Join")
    assert "Waiting for" in world.board


@pytest.mark.parametrize("is_friend", [True, False])
async def test_forgetting_either_ends_an_open_challenge(world, is_friend):
    ada, shy = world.friend("Ada"), world.friend("Zebulon")
    await challenge(world, *((ada, shy) if is_friend else (shy, ada)))
    await shy.click(await shy.slash("scores forget-me"), "Forget me")
    assert "no result" in world.board
    for trace in (shy.name, shy.id):
        assert str(trace).encode() not in await world.dump()


async def test_a_rematch_does_not_accept_somebody_elses_challenge(world):
    ada, bo, cy = world.friends(3)
    world.channel = await open_thread(world)
    await forfeit(world, bo, cy)
    standings = world.board
    await ada.slash("racko challenge", player=bo.member)
    assert "already has a game" in await refused(world, bo.click(standings, "Rematch"))


async def test_nobody_is_mentioned_into_a_private_thread(world, troubles):
    ada, bo = world.friends(2)
    await troubles.move_to("private thread", [ada])
    assert "from here" in await refused(world, ada.slash("racko challenge", player=bo.member))


async def test_the_challenger_joins_the_thread_and_is_answered_with_no_follow_up(world, troubles):
    ada, bo = world.friends(2)
    await challenge(world, ada, bo)
    assert ada.id in world.env.backend.get_channel(world.channel.id).thread_members
    assert not any(each.matches("POST /webhooks/*") for each in troubles.requests)
