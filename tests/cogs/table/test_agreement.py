"""The commands and questions with which a table agrees. tests/tables has the rules."""

import pytest

from tests.support.forms import MODERATOR
from tests.support.people import question, refused, table_board
from tests.support.players import king_round


async def ask_to_stop(friend, game, how, has_points=False):
    offer = await friend.slash(f"{game} stop")
    assert offer.ephemeral
    ways = ["Last round"] * (game == "rackare") + ["Finish now"] * has_points + ["Abandon"]
    assert offer.enabled == [*ways, "Keep playing"]
    await friend.click(offer, how)


@pytest.mark.parametrize("game", ["racko", "rackare"])
async def test_the_question_to_abandon_counts_the_players_who_agree_over_a_restart(world, game):
    *friends, spectator = world.friends(5)
    ada, bo, cy, _di = friends
    await world.start(game, friends)
    await ask_to_stop(ada, game, "Abandon")
    await bo.click(question(world), "Agree")
    assert "not in this game" in await refused(world, spectator.click(question(world), "Agree"))
    await world.restart()
    assert "3 players must agree. So far: 2" in question(world)
    await cy.click(question(world), "Agree")
    [ending] = world.screens()
    assert ", with no result" in ending
    assert await world.results() == []


async def test_finishing_now_is_offered_once_there_are_points_and_stores_the_winner(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, computers=2)
    await king_round(world, friends, favourite=cy)
    await ask_to_stop(ada, "rackare", "Finish now", has_points=True)
    await bo.click(question(world), "Agree")
    assert "final standings" in world.board
    [result] = await world.results()
    assert [player.user_id for player in result.players if player.won] == [cy.id]


async def test_the_table_and_the_asker_are_told_of_each_objection(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("racko", friends)
    await ask_to_stop(ada, "racko", "Abandon")
    await bo.click(question(world), "Object")
    assert "Against: Bo" in question(world)
    await cy.click(question(world), "Object")
    board, outcome = world.screens()
    assert "Waiting for" in board
    assert ("Bo, Cy said no" in outcome, outcome.pings) == (True, [ada.id])


async def test_a_question_that_its_asker_takes_back_just_goes(world):
    ada, _bo = friends = world.friends(2)
    await world.start("racko", friends)
    await ask_to_stop(ada, "racko", "Abandon")
    await ada.click(question(world), "Object")
    [board] = world.screens()
    assert "Waiting for" in board


async def test_a_kick_is_asked_and_then_shown(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("racko", friends)
    await ada.slash("racko kick", player=cy.member)
    assert "(has left)" not in table_board(world)
    await bo.click(question(world), "Agree")
    assert "Cy 0 (has left)" in world.board
    assert "removed" in await refused(world, cy.slash("racko join"))


async def test_a_haiku_is_asked_and_then_shown(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await ada.slash("rackare haiku")
    assert "haiku" not in table_board(world)
    await bo.click(question(world), "Agree")
    assert "haiku" in table_board(world)


async def test_manage_messages_needs_no_agreement_and_no_seat(world):
    *_, di = friends = world.friends(4)
    mod = world.friend("Mod", permissions=MODERATOR)
    await world.start("rackare", friends)
    await mod.slash("rackare kick", player=di.member)
    assert "Di 0 (has left)" in world.board
    await mod.slash("rackare haiku")
    assert "haiku" in world.board
    offer = await mod.more("End game")
    assert offer.enabled == ["Abandon", "Keep playing"]
    await mod.click(offer, "Abandon")
    assert "no result" in world.board


@pytest.mark.parametrize("game", ["racko", "rackare"])
async def test_in_a_lobby_a_guest_asks_and_the_host_decides(world, game):
    ada, bo, cy = friends = world.friends(3)
    for friend in friends:
        await friend.slash(f"{game} join")
    await bo.slash(f"{game} stop")
    assert "2 players must agree. So far: 1" in question(world)
    await ada.slash(f"{game} kick", player=cy.member)
    assert "Cy" not in table_board(world)
    await ada.slash(f"{game} stop")
    [ending] = world.screens()
    assert "no result" in ending
