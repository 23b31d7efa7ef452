"""Rackare for a couple and for a crowd, and a lobby whose host has gone quiet."""

import re

import pytest

from tests.support import server
from tests.support.decks import bring, sheet
from tests.support.options import choices, open_options, set_options
from tests.support.people import refused, run_out
from tests.support.players import king_round, lay, lay_all, past_result, sentences


async def lobby(world, friends, game="rackare", **options):
    await friends[0].slash(f"{game} start", **options)
    for guest in friends[1:]:
        await guest.click(world.board, "Join")


async def test_a_couple_is_dealt_with_three_computers_as_the_lobby_says(world):
    ada, bo = friends = world.friends(2)
    await lobby(world, friends)
    assert "3 computers then join too." in world.board
    await ada.click(world.board, "Deal")
    assert world.board.text.count("🤖") == 3
    assert await king_round(world, friends) is bo


async def test_a_couple_that_has_chosen_its_computers_gets_no_more(world):
    await world.start("rackare", world.friends(2), computers=1)
    assert world.board.text.count("🤖") == 1


async def test_a_small_deck_seats_as_many_computers_as_it_can(world, friends, admin):
    await bring(admin, "few", sheet("few", answers=45))
    await world.start("rackare", friends[:2], decks="few")
    assert world.board.text.count("🤖") == 2


@pytest.mark.parametrize("game", ["racko", "rackare"])
async def test_anyone_seated_deals_once_the_host_has_been_quiet_for_two_minutes(world, game):
    ada, bo, cy, outsider = world.friends(4)
    await ada.slash(f"{game} start")
    await world.wait(300)  # Waiting for company is not being quiet.
    await bo.click(world.board, "Join")
    await world.wait(100)
    await set_options(ada, "1 computer")
    await world.wait(100)
    await cy.click(world.board, "Join")
    refusal = await refused(world, bo.click(world.board, "Deal"))
    assert f"Ask Ada, or deal yourself <t:{int(world.env.now().timestamp()) + 20}:R>" in refusal
    await world.restart()
    await world.wait(20)
    assert "Only the host" in await refused(world, outsider.click(world.board, "Deal"))
    await bo.click(world.board, "Deal")
    assert "My cards" in world.board.buttons


async def test_a_crowd_is_offered_a_short_game_and_told_how_long_it_takes(world):
    ada, *guests = world.friends(20)
    await lobby(world, [ada, *guests[:7]])
    assert "Too long?" not in world.board
    await guests[7].click(world.board, "Join")
    assert "Everyone is King once" in world.board.enabled
    for guest in guests[8:]:
        await guest.click(world.board, "Join")
    assert "Ten rounds · about 35 minutes" in choices(await open_options(ada))
    assert "First to 10 points" in world.board
    await ada.click(world.board, "Ten rounds")
    assert "10 rounds" in world.board
    assert "Too long?" not in world.board


async def test_the_bot_reads_to_twenty_in_under_a_minute(world):
    friends = world.friends(20)
    await world.start("rackare", friends)
    world.env.short_seconds = 0.5
    await lay_all(world, friends)
    began, read = world.env.now(), []
    while "A" not in friends[0].view.enabled:
        await world.wait(2)
        read.append(len(sentences(world)))
    assert sorted(set(read)) == list(range(20))  # one at a time
    assert (world.env.now() - began).total_seconds() == pytest.approx(46, abs=2)


async def fall_silent(world, friends, silent):
    """Play two rounds that these miss, with no reading to wait for."""
    for ruler in friends[:2]:
        for friend in friends:
            if friend is not ruler and friend not in silent:
                await lay(friend)
        await run_out(world)
        await ruler.tap("Read all", "A")
        await past_result(world)


async def test_a_newcomer_takes_the_seat_of_someone_away_and_the_rest_can_laugh(world):
    friends, newcomers = world.friends(5), [world.friend(f"New{n}") for n in range(4)]
    await world.start("rackare", friends, computers=15)
    await fall_silent(world, friends, friends[3:])
    for newcomer in newcomers[:2]:
        await newcomer.click(world.board, "Join")
        assert "Your cards" in newcomer.view
    assert len(re.findall(r"(?:Di|Ed) 0 \(has left\)", world.board.text)) == 2
    assert "Your points are kept" in friends[3].view

    refusal = await refused(world, newcomers[2].click(world.board, "Join"))
    assert "laugh along" in refusal
    assert refusal.enabled == ["In a thread"]
    await server.deny(newcomers[3], "create_public_threads")
    refusal = await refused(world, newcomers[3].click(world.board, "Join"))
    assert "laugh along" in refusal
    assert "thread" not in refusal


async def test_nobody_loses_their_seat_while_there_is_room(world):
    friends = world.friends(4)
    await world.start("rackare", friends, computers=15)
    await fall_silent(world, friends, friends[3:])
    await world.friend("New").click(world.board, "Join")
    assert "Di 0 (away)" in world.board
