"""Proposals to stop, kick or call a haiku, which need more than half of the people present."""

import discord
import pytest

from tests.support.people import question, refused, run_out, table_board
from tests.support.players import king_round, lay, past_result

both_games = pytest.mark.parametrize("game", ["racko", "rackare"])


def moderator(world):
    return world.friend("Mod", permissions=discord.Permissions(manage_messages=True))


async def ask_to_stop(friend, game, how, has_points=False):
    offer = await friend.slash(f"{game} stop")
    assert offer.ephemeral
    ways = ["Last round"] * (game == "rackare") + ["Finish now"] * has_points + ["Abandon"]
    assert offer.enabled == ways
    await friend.click(offer, how)


@both_games
async def test_abandoning_takes_more_than_half_and_leaves_no_result(world, game):
    ada, bo, cy, _di = friends = world.friends(4)
    await world.start(game, friends)
    await ask_to_stop(ada, game, "Abandon")
    await ada.click(question(world), "Agree")
    await bo.click(question(world), "Agree")
    await world.restart()
    assert "2 of the 3 needed" in question(world)
    await cy.click(question(world), "Agree")
    [ending] = world.screens()
    assert ", with no result" in ending
    assert await world.results() == []


async def test_finishing_now_makes_the_leader_the_winner(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, computers=2)
    await king_round(world, friends, favourite=cy)
    await ask_to_stop(ada, "rackare", "Finish now", has_points=True)
    await bo.click(question(world), "Agree")
    assert "final standings" in world.board
    [result] = await world.results()
    assert [player.user_id for player in result.players if player.won] == [cy.id]


async def test_one_of_two_cannot_stop_against_the_other(world):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends)
    await ask_to_stop(ada, "racko", "Abandon")
    await bo.click(question(world), "Object")
    [board] = world.screens()
    assert "Waiting for" in board


async def test_those_who_are_away_are_not_counted(world):
    ada, bo, cy, _di = friends = world.friends(4)
    await world.start("rackare", friends)
    for ruler, writer in ((ada, bo), (bo, ada)):
        await lay(writer)
        await lay(cy)
        await run_out(world)
        await ruler.tap("Read all", "A")
        await past_result(world)
    await ask_to_stop(ada, "rackare", "Abandon", has_points=True)
    assert "1 of the 2 needed" in question(world)


async def test_a_spectator_has_no_say(world):
    ada, bo, cy = world.friends(3)
    await world.start("racko", [ada, bo])
    await ask_to_stop(ada, "racko", "Abandon")
    for side in ("Agree", "Object"):
        assert "not in this game" in await refused(world, cy.click(question(world), side))


@both_games
async def test_a_kicked_player_cannot_come_back(world, game):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start(game, friends)
    await ada.slash(f"{game} kick", player=di.member)
    await bo.click(question(world), "Agree")
    assert "(left)" not in table_board(world)
    await cy.click(question(world), "Agree")
    assert "Di 0 (left)" in world.board
    assert "removed" in await refused(world, di.slash(f"{game} join"))


async def test_leaving_does_not_dodge_a_kick(world):
    ada, bo, _cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    await ada.slash("rackare kick", player=di.member)
    await di.slash("rackare leave")
    await bo.click(question(world), "Agree")
    assert "removed" in await refused(world, di.slash("rackare join"))
    assert "Pick one" in await refused(world, ada.slash("rackare kick", player=di.member))


async def test_haiku_takes_agreement(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await ada.slash("rackare haiku")
    assert "haiku" not in table_board(world)
    await bo.click(question(world), "Agree")
    assert "haiku" in table_board(world)


async def test_manage_messages_needs_no_agreement_and_no_seat(world):
    *_, di = friends = world.friends(4)
    mod = moderator(world)
    await world.start("rackare", friends)
    await mod.slash("rackare kick", player=di.member)
    assert "Di 0 (left)" in world.board
    await mod.slash("rackare haiku")
    assert "haiku" in world.board
    await ask_to_stop(mod, "rackare", "Abandon")
    assert "no result" in world.board


@both_games
async def test_in_a_lobby_the_host_alone_needs_no_agreement(world, game):
    ada, bo, cy = friends = world.friends(3)
    for friend in friends:
        await friend.slash(f"{game} join")
    await bo.slash(f"{game} stop")
    assert "1 of the 2 needed" in question(world)
    await ada.slash(f"{game} kick", player=cy.member)
    assert "Cy" not in table_board(world)
    await ada.slash(f"{game} stop")
    [ending] = world.screens()
    assert "no result" in ending


async def test_a_question_lists_each_player_once_and_nobody_who_left_the_lobby(world):
    ada, bo, *guests = world.friends(9)
    seated, passing = guests[:3], guests[3:]
    await ada.slash("rackare start")
    for friend in (bo, *seated):
        await friend.slash("rackare join")
    await bo.slash("rackare stop")
    question = world.screens()[-1]
    for friend in passing:
        await friend.slash("rackare join")
        await friend.click(question, "Agree")
        await friend.slash("rackare leave")
        await seated[0].click(question, "Object")
    [table] = world.env.bot.services.tables.by_id.values()
    [proposal] = table.proposals
    assert (proposal.backers, proposal.opponents) == ((bo.id,), (seated[0].id,))
