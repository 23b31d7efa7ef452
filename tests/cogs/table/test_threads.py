"""**In a thread**: the way on from a busy channel or a full table."""

import discord
import pytest

from tests.support.decks import MANAGER, bring
from tests.support.people import open_thread, refused, threads
from tests.support.whole_games import forfeit

OPTIONS = {
    "racko": {
        "points_target": 120,
        "bonus_racko": True,
        "hands_played": 4,
        "computers": 2,
        "level": "expert",
        "hints": False,
        "pace": "relaxed",
    },
    "rackare": {
        "mode": "democracy",
        "penalty": "> Sing: **loud**\\ at x.com,\n@everyone rounds: 3",
        "haiku": True,
        "decks": "sv office",
        "rounds": 7,
        "write_ins": 0,
    },
}


async def in_a_thread(world, friend, refusal):
    """Tap the button, and return the lobby that it opens."""
    await friend.click(refusal, "In a thread")
    thread = threads(world)[-1]
    [answer] = [screen for screen in friend.ephemerals if screen.id == refusal.id]
    assert answer.enabled == []
    assert f"<#{thread.id}>" in answer
    return world.board_in(thread)


@pytest.mark.parametrize("game", OPTIONS)
async def test_a_busy_channel_offers_the_same_lobby_in_a_thread_even_after_a_restart(world, game):
    ada, bo = world.friends(2)
    await bring(world.friend("Admin", permissions=MANAGER), "office")
    options = OPTIONS[game] | ({"king": ada.member} if game == "rackare" else {})
    wanted = await bo.slash(f"{game} start", world.guild.create_text_channel("free"), **options)
    await ada.slash("racko start")
    stored = await world.dump()
    refusal = await refused(world, bo.slash(f"{game} start", **options))
    assert (await world.dump(), refusal.pings) == (stored, [])
    await world.restart()
    lobby = await in_a_thread(world, bo, refusal)
    assert (lobby.markdown, lobby.enabled) == (wanted.markdown, wanted.enabled)
    assert "Ada" in await ada.click(lobby, "Join")


async def test_so_does_the_other_games_join(world):
    ada, bo = world.friends(2)
    await ada.slash("racko start")
    assert "## Rackare!" in await in_a_thread(world, bo, await bo.slash("rackare join"))


@pytest.mark.parametrize("state", ["full", "dealt", "over since"])
async def test_a_table_with_no_seat_offers_one_like_it(world, state):
    *friends, late = world.friends(5 if state == "full" else 3)
    await friends[0].slash("racko start", points_target=120, bonus_racko=True)
    for friend in friends[1:]:
        await friend.click(world.board, "Join")
    if state != "full":
        await friends[0].click(world.board, "Deal")
    refusal = await refused(world, late.slash("racko join"))
    if state == "over since":
        await friends[0].click(await friends[0].slash("racko leave"), "Leave")
    lobby = await in_a_thread(world, late, refusal)
    assert f"(1 of 4): {late.name} (host)" in lobby
    assert "To 120 points · Bonus for numbers in a row" in lobby
    assert lobby.pings == []


async def test_a_rematch_in_a_busy_channel_invites_the_same_people_to_a_thread(world):
    ada, bo, cy = world.friends(3)
    await forfeit(world, ada, bo, points_target=120)
    standings = world.board
    await cy.slash("rackare start")
    lobby = await in_a_thread(world, bo, await bo.click(standings, "Rematch"))
    assert "To 120 points" in lobby
    assert lobby.pings == [ada.id]
    for friend in (ada, bo):
        assert f"<#{lobby.channel_id}>" in await refused(world, friend.click(standings, "Rematch"))


async def test_a_second_rematch_takes_a_seat_at_the_first(world):
    ada, bo = world.friends(2)
    await forfeit(world, ada, bo)
    standings = world.board
    await ada.click(standings, "Rematch")
    await bo.click(standings, "Rematch")
    assert "Ada (host), Bo" in world.board
    for friend in (ada, bo):
        assert (await refused(world, friend.click(standings, "Rematch"))).enabled == []


async def test_a_second_tap_makes_no_second_thread(world):
    ada, bo = world.friends(2)
    await ada.slash("racko start")
    refusal = await bo.slash("racko start")
    taps = [bo.send_click(refusal, "In a thread") for _tap in range(2)]
    await world.env.settle()
    await bo.click_late(refusal, "In a thread")
    assert all(tap.acknowledged for tap in taps)
    assert len(threads(world)) == 1


async def test_a_busy_thread_gets_one_beside_it(world):
    ada, bo = world.friends(2)
    parent, world.channel = world.channel, await open_thread(world)
    await ada.slash("racko start")
    lobby = await in_a_thread(world, bo, await bo.slash("racko start"))
    assert world.env.backend.get_channel(lobby.channel_id).parent_id == parent.id


async def test_no_thread_is_made_for_a_lobby_that_would_be_refused(world):
    ada, bo = world.friends(2)
    await world.restrict_age(True)
    await bring(world.friend("Admin", permissions=MANAGER), "chili", adult=True)
    await ada.slash("racko start")
    adult, plain = await bo.slash("rackare start", decks="chili"), await bo.slash("racko start")
    await world.restrict_age(False)
    assert "adult deck" in await bo.click(adult, "In a thread")
    for number in range(10):
        await bo.slash("racko start", world.guild.create_text_channel(f"table-{number}"))
    assert "You are in 10 games" in await bo.click(plain, "In a thread")
    assert threads(world) == []


@pytest.mark.parametrize(
    ("lacking", "advice"),
    [
        ("create_public_threads", "Make a thread, and use /racko start there"),
        ("send_messages_in_threads", "I need Send Messages in Threads"),
    ],
)
async def test_a_bot_that_cannot_make_the_thread_says_what_to_do(world, troubles, lacking, advice):
    ada, bo = world.friends(2)
    await ada.slash("racko start")
    earlier = await bo.slash("racko start")
    async with troubles.without(lacking):
        refusal = await refused(world, bo.slash("racko start"))
        assert advice in refusal
        assert refusal.enabled == ["Join Rack-O"]
        assert advice in await bo.click(earlier, "In a thread")
        assert "Bo" in await bo.click(world.board, "Join")
    assert "Bo (host)" in await in_a_thread(world, bo, earlier)


async def test_no_thread_is_made_for_someone_who_may_not_make_one_or_from_a_private_one(
    world, troubles
):
    ada, bo = world.friends(2)
    no_threads = {bo.member: discord.PermissionOverwrite(create_public_threads=False)}
    world.channel = world.guild.create_text_channel("tidy", overwrites=no_threads)
    await ada.slash("racko start")
    assert (await bo.slash("racko start")).enabled == ["Join Rack-O"]
    await troubles.move_to("private thread", [ada, bo])
    await ada.slash("racko start")
    assert "cannot make a thread from here" in await ada.slash("rackare start")


async def test_the_options_are_in_swedish_and_are_read_back_in_any_language(world):
    ada, bo = world.friends(2)
    await ada.slash("racko start")
    bo.locale = "sv-SE"
    refusal = await bo.slash("rackare start", mode="democracy", haiku=True, pace="relaxed")
    assert "> mode: demokrati\n> haiku: på\n> pace: i lugn takt" in refusal
    bo.locale = "en-US"
    await bo.click(refusal, refusal.enabled[-1])
    lobby = world.board_in(threads(world)[-1])
    assert "everyone votes · poems after the win · two days a move" in lobby
