"""What players see when someone leaves, joins late or comes back. tests/tables has the rules."""

import discord

from tests.support.people import MINUTE, nothing_changes, refused, run_out
from tests.support.players import (
    hand,
    king_round,
    lay_all,
    letter_of,
    past_result,
    points,
    read_out,
    sentences,
    whose_turn,
)


async def test_the_king_leaves_in_mid_reading_and_the_others_react_to_vote(world):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    laid = await lay_all(world, friends)
    await ada.tap("Next")
    await ada.slash("rackare leave")
    assert list(sentences(world)) == ["A", "B", "C"]
    assert "you vote" in world.board
    for voter, author in ((bo, di), (cy, di), (di, bo)):
        await voter.react(world.board, letter_of(world, laid[author]))
    await world.wait(5)
    await past_result(world)
    assert [points(world.board, friend) for friend in friends] == [0, 0, 0, 1]


async def test_a_latecomer_ends_a_pause_and_a_leaver_comes_back_to_their_hand(world):
    *friends, di = world.friends(4)
    cy = friends[2]
    await world.start("rackare", friends)
    await king_round(world, friends, favourite=cy)
    cards = hand(cy.view)
    await cy.slash("rackare leave")
    assert "Paused" in world.board
    with nothing_changes(world):
        await world.wait(MINUTE)
    await di.click(world.board, "Join")
    assert "Paused" not in world.board
    assert len(hand(di.view)) == 7
    assert "Di" in world.board.text.split("Waiting for")[1].splitlines()[0]
    await cy.slash("rackare join")
    assert points(world.board, cy) == 1
    assert hand(cy.view) == cards


async def test_joining_needs_the_right_to_use_commands(world):
    *friends, di = world.friends(4)
    mute = discord.PermissionOverwrite(use_application_commands=False)
    world.channel = world.guild.create_text_channel("club", overwrites={di.member: mute})
    await world.start("rackare", friends)
    assert "Use Application Commands" in await refused(world, di.click(world.board, "Join"))


async def test_the_board_shows_a_leavers_turn_and_a_forfeit_is_confirmed_first(world):
    friends = world.friends(3)
    await world.start("racko", friends, computers=1)
    leaver = whose_turn(friends)
    await leaver.slash("racko leave")
    assert f"-# {leaver.name} " in world.board
    quitter, last = (friend for friend in friends if friend is not leaver)
    await quitter.click(await quitter.slash("racko leave"), "Leave")
    [result] = await world.results()
    assert [player.user_id for player in result.players if player.won] == [last.id]


async def test_the_next_person_hosts_a_lobby_that_its_host_leaves(world):
    ada, bo, cy = world.friends(3)
    await ada.slash("racko start")
    for guest in (cy, bo):
        await guest.click(world.board, "Join")
    await ada.click(world.board, "Leave")
    assert "Cy (host)" in world.board
    await cy.slash("racko leave")
    assert "Bo (host)" in world.board
    await bo.click(world.board, "Add computer")
    await bo.slash("racko deal")
    assert "Your turn" in bo.view


async def test_a_lobby_closes_when_its_last_person_leaves(world):
    ada, bo = world.friends(2)
    await ada.slash("racko start", computers=2)
    assert "no result" in await ada.click(world.board, "Leave")
    assert "Bo (host)" in await bo.slash("rackare start")


async def test_the_board_says_which_sentences_the_king_picks_among(world):
    ada, bo, _cy, _di = friends = world.friends(4)
    await world.start("rackare", friends, mode="democracy")
    letters = await read_out(world, friends)
    await run_out(world)
    assert "The King picks among A, B, C" in world.board
    await ada.tap(letters[bo])
    assert [points(world.board, friend) for friend in friends] == [0, 1, 0, 0]
