"""What players see when a game stops before its end. tests/tables/test_endings.py has the rules."""

import re

import pytest

from tests.support.people import (
    HOUR,
    MINUTE,
    miss_two_turns,
    question,
    refused,
    seconds_left,
    table_board,
)
from tests.support.players import (
    king,
    king_round,
    laugh,
    past_result,
    racko_turn,
    read_out,
    whose_turn,
)
from tests.support.whole_games import ratings

FINAL = {"Cy": 1050, "Bo": 1000, "Ada": 950}


@pytest.fixture
async def evening(world, friends):
    """Three rounds have been played. Cy has two points and Bo has one."""
    _ada, bo, cy = friends
    await world.start("rackare", friends)
    for winner in (cy, cy, bo):
        await king_round(world, friends, winner)


def standings(world):
    [screen] = [each for each in world.screens() if "final standings" in each]
    return screen


@pytest.mark.usefixtures("evening")
async def test_when_everyone_says_good_night_the_game_has_its_result(world, friends):
    ada, bo, cy = friends
    for friend in (cy, ada, bo):
        assert "You have left" in await friend.more("Leave")
    assert "🏆 Cy wins" in world.board
    assert "1. Cy 2 · rating 1050 (+50)\n2. Bo 1 · rating 1000 (+0)\n3. Ada 0" in world.board
    assert "Too few players were left" in world.board
    assert "Cy wins" in cy.view
    assert await ratings(ada, "rackare") == FINAL
    await cy.click(world.board, "Rematch")
    assert "At the table" in world.board


@pytest.mark.usefixtures("evening")
async def test_when_everyone_falls_asleep_it_ends_when_the_board_says(world, friends):
    await world.wait(5 * MINUTE)
    assert "If nothing happens, the game ends" in table_board(world)
    await world.restart()
    await world.wait(seconds_left(world) - 5)
    assert await world.results() == []
    await world.wait(10)
    assert "Nobody was playing" in standings(world)
    assert await ratings(friends[0], "rackare") == FINAL


@pytest.mark.usefixtures("evening")
async def test_a_game_that_is_replaced_leaves_its_standings(world, friends):
    await friends[0].more("Pause")
    await world.wait(11 * MINUTE)
    await world.friend("Di").slash("racko start")
    assert "🏆 Cy wins" in standings(world)
    assert "At the table" in world.board
    assert await ratings(friends[0], "rackare") == FINAL


@pytest.mark.usefixtures("evening")
async def test_a_game_whose_channel_is_deleted_keeps_its_result(world, friends):
    other = world.guild.create_text_channel("other")
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    world.channel = other
    assert await ratings(friends[0], "rackare") == FINAL
    assert "Cy wins" in friends[0].view


@pytest.mark.usefixtures("evening")
async def test_those_who_are_left_can_finish_from_the_board(world, friends):
    ada, bo, cy = friends
    await cy.more("Leave")
    await ada.click(await ada.click(world.board, "End game"), "Finish now")
    await bo.click(question(world), "Agree")
    assert "1. Cy 2 (has left)" in standings(world)
    assert await ratings(ada, "rackare") == FINAL


@pytest.mark.usefixtures("evening")
async def test_those_who_are_left_can_play_on_with_computers(world, friends):
    ada, bo, cy = friends
    await cy.more("Leave")
    paused = world.board
    assert "You have left" in await refused(world, cy.click(paused, "Add computers"))
    await bo.click(paused, "Add computers")
    await ada.click_late(paused, "Add computers")
    assert world.board.text.count("🤖") == 3
    assert "Paused" not in world.board
    await world.restart()
    assert await king_round(world, [ada, bo], bo) is bo


@pytest.mark.usefixtures("evening")
async def test_in_a_pause_only_the_host_adds_computers(world, friends):
    ada, bo, _cy = friends
    assert "Add computers" not in (await ada.click(world.board, "More")).buttons
    await ada.more("Pause")
    assert world.board.enabled == ["Resume", "My cards", "Join", "More"]
    panel = await ada.click(world.board, "More")
    assert "Only the host" in await refused(world, bo.click_late(panel, "Add computers"))
    await ada.click(panel, "Add computers")
    assert world.board.text.count("🤖") == 2


@pytest.mark.usefixtures("evening")
async def test_the_last_player_is_offered_only_to_finish(world, friends):
    ada, bo, cy = friends
    for friend in (cy, bo):
        await friend.more("Leave")
    assert not {"Add computers", "Abandon"} & set(world.board.buttons)
    offer = await ada.slash("rackare stop")
    assert offer.enabled == ["Finish now", "Keep playing"]
    await ada.click(offer, "Finish now")
    assert await ratings(ada, "rackare") == FINAL


async def test_with_no_score_the_board_offers_to_abandon(world, friends):
    ada, bo, cy = friends
    await world.start("rackare", friends)
    await cy.more("Leave")
    offer = await ada.click(world.board, "End game")
    assert offer.enabled == ["Abandon", "Keep playing"]
    await ada.click(offer, "Abandon")
    await bo.click(question(world), "Agree")
    assert "with no result" in world.board


@pytest.mark.parametrize("then", ["board", "stop", "nothing"])
async def test_a_duel_is_won_by_forfeit_when_the_other_falls_silent(world, then):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends)
    await miss_two_turns(world, friends, bo)
    assert "Come back, or you lose" in bo.view
    if then == "nothing":
        await world.wait(HOUR)
    else:
        screen = world.board if then == "board" else await ada.slash("racko stop")
        await ada.click(screen, "Claim the win")
    assert "Ada wins, as the only one still playing" in standings(world)
    assert await ratings(ada, "racko") == {"Ada": 1050, "Bo": 950}


async def test_a_claim_that_comes_after_the_other_is_back_only_asks_them(world):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends)
    await miss_two_turns(world, friends, bo)
    paused = world.board
    await bo.tap("I'm back")
    assert "asked the others" in await ada.click_late(paused, "Claim the win")
    assert await world.results() == []


async def test_a_host_who_keeps_pausing_can_be_left_with_no_loss(world):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends)
    for _pause in range(2):
        await ada.more("Pause")
        assert "without them" not in world.board
        await bo.click(world.board, "Resume")
    await ada.more("Pause")
    assert "Ada keeps pausing" in world.board
    await bo.click(await bo.click(world.board, "End game"), "Abandon")
    assert "Bo stopped Rack-O, with no result" in world.board


@pytest.mark.parametrize(("pace", "then"), [("live", 48 * HOUR), ("relaxed", 90)])
async def test_once_the_other_has_moved_a_change_of_pace_takes_their_agreement(world, pace, then):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends, pace=pace)
    for _turn in range(2):
        await racko_turn(whose_turn(friends))
    before = table_board(world).text
    await ada.more("Play slower" if pace == "live" else "Play faster")
    assert table_board(world).text == before
    assert re.match("Ada wants to play (faster|slower)", question(world).text)
    await world.restart()
    await bo.click(question(world), "Agree")
    assert seconds_left(world) == pytest.approx(then, abs=1)


async def test_a_confession_is_a_move_after_which_a_change_of_pace_needs_agreement(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await bo.tap("Confess", "1", "Confess 1 card")
    await ada.more("Play slower")
    assert "Ada wants to play slower" in question(world)


async def test_the_standings_say_that_laughs_broke_a_tie(world, friends):
    ada, bo, cy = friends
    await world.start("rackare", friends, rounds=2)
    await king_round(world, friends, bo)
    letters = await read_out(world, friends)
    await laugh([ada], letters[cy])
    await king(world, friends).tap(letters[cy])
    await past_result(world)
    assert re.search("It was a tie on points.*\n🏆 Cy wins", world.board.text)
    assert "1. Cy 1\n2. Bo 1\n3. Ada 0" in world.board


async def test_the_standings_name_every_leaver_of_a_large_table(world):
    friends = world.friends(6)
    await world.start("rackare", friends)
    await king_round(world, friends)
    for friend in friends:
        await friend.slash("rackare leave")
    assert all(friend.name in world.board for friend in friends)
