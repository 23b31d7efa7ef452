"""When a night's lobby opens, whom it mentions, and what is left of it afterwards."""

import pytest

from tests.support.decks import MANAGER
from tests.support.events import WEEK, link, lobbies, mentions
from tests.support.people import DAY, HOUR, MINUTE, chat, forget, open_thread
from tests.support.server import deny, remove_from_server

INTERESTED = "GET /guilds/*/scheduled-events/*/users"


def pinged(world):
    return [user_id for screen in world.screens() for user_id in screen.pings]


async def test_the_lobby_opens_at_the_start_and_mentions_the_interested(world, friends, night):
    ada, bo, _cy = friends
    await world.wait(HOUR - MINUTE)
    assert world.screens() == []
    await night.wait()
    call, lobby = world.screens()
    assert call.text == f"Game night! The lobby for Rackare! is open.\n<@{ada.id}> <@{bo.id}>"
    assert "Rackare! · game night" in lobby
    assert "(0 of 20): nobody yet" in lobby
    assert pinged(world) == [ada.id, bo.id]


async def test_with_nobody_interested_there_is_only_the_lobby(world, events, organiser):
    event = await events.make()
    await link(organiser, event, "racko")
    await event.wait()
    [lobby] = world.screens()
    assert "Rack-O · game night" in lobby


async def test_nobody_is_mentioned_who_cannot_see_it_has_left_or_was_just_forgotten(world, night):
    hidden, gone, forgotten = (world.friend(name) for name in ("Hid", "Gone", "Forgot"))
    await night.interest(hidden, gone, forgotten)
    await deny(hidden, "view_channel")
    await remove_from_server(gone)
    await forget(forgotten)
    await night.wait()
    assert [world.people[each].name for each in pinged(world)] == ["Ada", "Bo"]


async def test_a_private_thread_mentions_only_its_members(world, troubles, friends, admin, event):
    await troubles.move_to("private thread", [friends[1], admin])
    await link(admin, event)
    await event.wait()
    assert pinged(world) == [friends[1].id]


@pytest.mark.parametrize("kind", ["thread", "forum post", "voice chat"])
async def test_a_night_opens_in_any_kind_of_channel(world, troubles, friends, admin, event, kind):
    await troubles.move_to(kind, friends)
    await link(admin, event)
    if kind != "voice chat":
        await troubles.set_thread(archived=True)
    await event.wait()
    assert (len(lobbies(world)), len(pinged(world))) == (1, 2)


async def test_each_of_a_crowd_is_mentioned_once(world, friends, night):
    crowd = [world.friend(f"P{number}") for number in range(228)]
    await night.interest(*crowd)
    await night.wait()
    assert sorted(pinged(world)) == sorted(each.id for each in (*friends[:2], *crowd))
    assert len(mentions(world)) == 4
    assert world.screens()[-1].id == lobbies(world)[0].id


async def test_nothing_that_happens_to_the_lobby_mentions_them_again(
    world, troubles, friends, night
):
    ada, bo, cy = friends
    await night.wait()
    await troubles.delete(mentions(world)[0])
    await chat(world, cy, 20)
    await cy.click(world.board, "Join")
    await troubles.delete(world.board)
    night.edit(name="Saturday night")
    await world.restart()
    await forget(ada)
    await bo.slash("rackare board")
    assert len(lobbies(world)) == 1
    assert pinged(world) == []
    assert str(ada.id).encode() not in await world.dump()


async def test_someone_who_is_forgotten_is_taken_out_of_the_mentions(world, friends, night):
    ada, bo, _cy = friends
    await night.wait()
    [before] = mentions(world)
    await forget(ada)
    [after] = mentions(world)
    assert (after.id, after.text.splitlines()[1]) == (before.id, f"<@{bo.id}>")


async def test_only_so_many_of_the_interested_are_read(world, night, monkeypatch):
    monkeypatch.setattr("cogs.nights.opening.MOST_INTERESTED", 100)
    await night.interest(*(world.friend(f"P{number}") for number in range(110)))
    await night.wait()
    assert len(pinged(world)) == 100


async def test_each_turn_of_a_repeating_event_has_one_lobby(world, mod, night):
    for turn in range(1, 4):
        await night.wait()
        assert (len(mentions(world)), len(lobbies(world))) == (turn, 1)
        await mod.slash("rackare stop")
        await world.restart()
        await night.wait()
        assert (len(mentions(world)), lobbies(world)) == (turn, [])


@pytest.mark.parametrize("moved_by", [-DAY, -2 * HOUR, 2 * DAY])
async def test_a_moved_turn_opens_when_it_really_starts(world, night, moved_by):
    await night.wait()
    await night.wait()
    night.move_turn(moved_by)
    await world.wait(WEEK - 3 * HOUR + moved_by - MINUTE)
    assert len(mentions(world)) == 1
    await night.wait()
    await world.wait(2.5 * HOUR)
    await world.restart()
    assert (len(mentions(world)), len(lobbies(world))) == (2, 1)


@pytest.mark.parametrize("trouble", ["bot_stopped", "gateway_down", "server_unavailable"])
async def test_a_start_that_was_missed_is_made_up_while_the_event_is_on(
    world, troubles, night, trouble
):
    async with getattr(troubles, trouble)(**{"replayed": False} if "gateway" in trouble else {}):
        await world.wait(2 * HOUR)
        assert world.screens() == []
    assert (len(mentions(world)), len(lobbies(world))) == (1, 1)


async def test_a_turn_that_was_missed_altogether_opens_nothing(world, night):
    async with world.bot_down(seconds=5 * HOUR):
        pass
    assert world.screens() == []


async def test_being_down_from_one_turn_into_the_next_opens_the_new_one(world, night):
    await night.wait()
    async with world.bot_down(seconds=WEEK + MINUTE):
        pass
    assert (len(mentions(world)), len(lobbies(world))) == (2, 1)


async def test_the_lobby_does_not_wait_for_the_list_of_the_interested(world, troubles, night):
    async with troubles.failing(INTERESTED):
        await night.wait()
        assert (len(lobbies(world)), pinged(world)) == (1, [])
        await world.restart()
    await world.wait(MINUTE)
    assert (len(lobbies(world)), len(pinged(world))) == (1, 2)


async def test_a_lost_reply_doubles_neither_the_mentions_nor_the_lobby(world, troubles, night):
    async with troubles.losing_replies("POST /channels/*/messages", times=2):
        await night.wait()
        await world.wait(MINUTE)
    assert (len(world.screens()), len(pinged(world))) == (2, 2)


async def test_a_lost_permission_is_logged_once_and_the_lobby_opens_when_it_is_back(
    world, troubles, night, caplog
):
    async with troubles.without("send_messages"):
        await world.wait(HOUR + 10 * MINUTE)
    assert caplog.text.count("is held up (the bot lacks Send Messages)") == 1
    await world.wait(MINUTE)
    assert (len(lobbies(world)), len(pinged(world))) == (1, 2)
    status = await world.friend("Boss", permissions=MANAGER).slash("status")
    assert "I lacked Send Messages." in status


@pytest.mark.parametrize("down", [False, True])
@pytest.mark.parametrize("is_on", [False, True])
@pytest.mark.parametrize("deleted", ["event", "channel"])
async def test_a_deleted_event_or_channel_leaves_nothing_behind(world, night, deleted, is_on, down):
    if is_on:
        await night.wait()
    async with world.bot_down(down):
        if deleted == "event":
            await night.delete()
        else:
            world.env.backend.delete_channel(world.channel.id)
    await world.wait(MINUTE)
    assert str(night.id).encode() not in await world.dump()
    assert not world.env.bot.services.tables.by_id


async def test_a_deleted_thread_leaves_nothing_behind(world, organiser, event):
    thread = await open_thread(world)
    await link(organiser, event, channel=thread)
    world.env.backend.delete_channel(thread.id)
    await world.env.settle()
    assert str(event.id).encode() not in await world.dump()


async def test_an_event_that_does_not_repeat_leaves_nothing_behind(world, events, organiser):
    event = await events.make(every=None)
    await link(organiser, event)
    await event.wait()
    await event.wait()
    assert world.board.text == "This game night is over, so I have closed its lobby."
    assert str(event.id).encode() not in await world.dump()


async def test_a_server_that_removes_the_bot_leaves_no_night_behind(world, night):
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()
    await world.wait(31 * DAY)
    assert str(night.id).encode() not in await world.dump()
