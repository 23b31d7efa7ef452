"""Delivering messages when Discord refuses a request, fails, or has lost a message."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.support.players import (
    finish_racko,
    lay,
    lay_all,
    letter_of,
    points,
    racko_turn,
    whose_turn,
)
from tests.support.world import emoji

DAY = 24 * 3600


def requests_to(world, channel):
    return [r for r in world.env.http_requests if r.path.startswith(f"/channels/{channel.id}/")]


def close_dms(world, friend):
    path = f"/channels/{friend.member.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50007, times=None)


async def open_vote(world):
    friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy")
    laid = await lay_all(world, friends)
    await friends[0].tap("Read all")
    return friends, {friend: letter_of(world, cards) for friend, cards in laid.items()}


@pytest.mark.parametrize("from_the_start", [True, False])
async def test_with_closed_dms_the_game_is_finished_from_the_channel(world, from_the_start):
    [ada] = world.friends(1)
    await ada.slash("racko start", computers=1, hands_played=3)
    if not from_the_start:
        await ada.slash("racko deal")
    close_dms(world, ada)
    if from_the_start:
        await ada.slash("racko deal")
    else:
        await ada.member.send_dm("my rack?")
    told = [screen for screen in world.screens() if "cannot send you DMs" in screen]
    assert [screen.pings for screen in told] == [[ada.id]]

    tried = len(requests_to(world, ada.member.user.dm_channel))
    await ada.click(told[0], "My cards")
    await racko_turn(ada)
    await world.restart()
    await finish_racko(world, [ada])
    assert len(requests_to(world, ada.member.user.dm_channel)) == tried
    assert not any("cannot send you DMs" in screen for screen in world.screens())


async def test_when_its_token_expires_the_view_in_the_channel_gives_way_to_the_dm(world):
    friends = world.friends(2)
    await world.start("racko", friends, pace="relaxed")
    mover = whose_turn(friends)
    [waiter] = set(friends) - {mover}
    await waiter.click(world.board, "My cards")
    await world.wait(16 * 60)
    await racko_turn(mover)
    assert [dm.moves[0] for dm in waiter.dms if "Draw" in dm.buttons] == ["Draw"]
    assert not any("no longer updates" in dm for dm in waiter.dms)


async def test_a_token_that_discord_rejects_gives_way_to_the_message_id(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    mover = whose_turn(friends)
    await racko_turn(mover)
    world.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    await racko_turn(whose_turn(friends))
    assert whose_turn(friends) is mover
    assert f"Waiting for {mover.name}" in world.board


@pytest.mark.parametrize("bot_is_up", [True, False])
async def test_a_deleted_board_comes_back(world, bot_is_up):
    friends = world.friends(2)
    await world.start("racko", friends)
    board = world.board
    async with world.bot_down(not bot_is_up):
        world.env.backend.delete_message(board.channel_id, board.id)
    [again] = world.screens()
    assert again.id != board.id
    assert again.text.splitlines()[0] == board.text.splitlines()[0]


async def test_when_a_moderator_clears_the_reactions_the_vote_starts_again(world):
    (ada, bo, cy), letters = await open_vote(world)
    await ada.react(world.board, letters[bo])
    await world.wait(20)
    world.env.backend.clear_reactions(world.channel.id, world.board.id)
    await world.env.settle()
    assert list(world.board.reactions) == [emoji("A"), emoji("B")]
    assert "Waiting for Ada, Bo, Cy" in world.board

    await world.wait(50)
    await ada.react(world.board, letters[cy])
    await world.wait(10)
    assert (points(world.board, bo), points(world.board, cy)) == (0, 1)


@pytest.mark.parametrize("bot_is_up", [True, False])
@pytest.mark.parametrize("mishap", ["channel", "server"])
async def test_a_game_whose_channel_is_gone_closes_and_is_never_retried(world, mishap, bot_is_up):
    friends = world.friends(2)
    await world.start("racko", friends)
    async with world.bot_down(not bot_is_up):
        if mishap == "channel":
            world.env.backend.delete_channel(world.channel.id)
        else:
            world.env.backend.remove_guild(world.guild.id)
    assert "no longer reach its channel" in friends[0].dms[-1]

    sent = len(world.env.http_requests)
    await world.wait(3 * DAY)
    await world.restart()
    assert [r.path for r in world.env.http_requests[sent:] if "/channels/" in r.path] == []
    assert await world.results() == []


@pytest.mark.parametrize("code", [50083, 30046], ids=["archived thread", "old message"])
async def test_a_board_that_cannot_be_edited_is_posted_again(world, code):
    friends = world.friends(2)
    await world.start("racko", friends, pace="relaxed")
    await world.wait(DAY)
    old = world.board
    path = f"/channels/{old.channel_id}/messages/{old.id}"
    world.env.inject_error("PATCH", path, status=400, code=code, times=None)
    await racko_turn(whose_turn(friends))
    [board] = world.screens()
    assert board.id != old.id
    assert "discarded" in board


async def test_a_lost_permission_is_told_of_and_the_board_catches_up_when_it_is_back(world):
    friends = world.friends(2)
    await world.start("racko", friends, pace="relaxed")
    await world.wait(3600)
    backend, me = world.env.backend, world.env.backend.bot_user.id
    denied = discord.Permissions(view_channel=True).value
    backend.set_overwrite(world.channel.id, Overwrite(target_id=me, type=1, allow=0, deny=denied))
    await racko_turn(whose_turn(friends))
    await world.wait(3600)
    assert "I lack View Channel in" in friends[0].view

    tried = len(requests_to(world, world.channel))
    await world.wait(DAY)
    assert len(requests_to(world, world.channel)) == tried + 24

    backend.delete_overwrite(world.channel.id, me)
    await world.env.settle()
    assert "discarded" in world.board
    assert "I lack" not in friends[0].view


@pytest.mark.parametrize("status", [403, 404, 429, 500, 503])
async def test_after_a_run_of_failures_every_message_is_right_and_single(world, status):
    friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed")
    laid = await lay_all(world, friends)
    await friends[0].tap("Read all")
    letter = letter_of(world, laid[friends[1]])
    for path in ("/channels/*", "/webhooks/*"):
        world.env.inject_error("*", path, status=status, times=9)
    await friends[0].tap(letter)
    await world.wait(3600)

    result, board = world.screens()
    assert "Bo won round 1" in result
    assert "round 2" in board
    for friend in friends:
        assert sum("Confess" in dm.buttons for dm in friend.dms) == 1
        assert "Round 2" in friend.view


async def test_a_move_whose_answer_is_lost_stands_and_is_shown(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    mover = whose_turn(friends)
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    mover.send_click(mover.view, "Draw")
    await world.env.settle()
    assert "You drew" in mover.view


async def test_a_lobby_whose_answer_is_lost_is_posted_once(world):
    [ada] = world.friends(1)
    world.env.inject_error("POST", "/interactions/*", status=503)
    await ada.member.slash(world.channel, "racko start")
    assert ["Deal" in screen.buttons for screen in world.screens()] == [True]


async def test_content_that_automod_rejects_is_not_sent_for_ever(world):
    friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed")
    await world.wait(3600)
    path = f"/channels/{world.channel.id}/messages/*"
    world.env.inject_error("PATCH", path, status=400, code=200000, times=None)
    tried = len(requests_to(world, world.channel))
    await lay(friends[1])
    await world.wait(DAY)
    assert len(requests_to(world, world.channel)) == tried + 2  # with its text, and without


async def test_a_tap_on_a_game_that_has_ended_hurries_its_last_messages(world):
    ada, bo = world.friends(2)
    await world.start("racko", [ada, bo])
    stale = bo.view
    path = f"/channels/{bo.member.user.dm_channel.id}/messages/*"
    world.env.inject_error("PATCH", path, status=503, times=8)
    await ada.click(await ada.slash("racko leave"), "Leave")
    await world.wait(130)
    assert "Bo wins" not in bo.dms[-1]
    assert "final standings" in await bo.click_late(stale, "Draw")
    assert any("Bo wins" in dm and not dm.ephemeral for dm in bo.dms)
