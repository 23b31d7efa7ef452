"""What a game says as it ends, or to someone who has left it, and what it offers next."""

import pytest

from tests.support.decks import MANAGER
from tests.support.forms import MODERATOR, strike
from tests.support.people import DAY, leave, question, refused, threads
from tests.support.players import finish_racko, king_round
from tests.support.rackare_variants import call_haiku, vote_for_poets, write_poems


async def abandon(world, game, proposer, *backers):
    await proposer.click(await proposer.slash(f"{game} stop"), "Abandon")
    for backer in backers:
        await backer.click(question(world), "Agree")
    return world.board


async def test_a_stopped_game_names_who_stopped_it_and_its_rematch_is_the_same_game(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("racko", friends, points_target=777, computers=1, level="easy")
    ending = await abandon(world, "racko", bo, cy)
    assert "Bo, Cy stopped Rack-O" in ending
    assert "Bo, Cy stopped Rack-O" in ada.dms[-1]
    await world.restart()
    lobby = await cy.click(ending, "Rematch")
    assert set(lobby.pings) == {ada.id, bo.id}
    await bo.click(ending, "Rematch")
    assert "To 777 points" in world.board
    assert "Cy (host), Abacus 🤖 (easy), Bo" in world.board


async def test_a_moderator_who_stops_a_game_is_named_until_they_are_forgotten(world):
    mod = world.friend("Mod", permissions=MODERATOR)
    await world.start("rackare", world.friends(3))
    ending = await abandon(world, "rackare", mod)
    assert f"<@{mod.id}> stopped Rackare!" in ending
    assert not ending.pings
    await mod.click(await mod.slash("scores forget-me"), "Forget me")
    assert str(mod.id).encode() not in await world.dump()


async def test_after_a_day_a_stopped_game_is_gone_and_its_rematch_has_the_defaults(world):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends, points_target=777)
    ending = await abandon(world, "racko", ada, bo)
    await world.wait(DAY + 5)
    assert b'"points_target":777' not in await world.dump()
    await bo.click(ending, "Rematch")
    assert "To 500 points" in world.board


async def test_the_rematch_of_a_stopped_game_can_go_to_a_thread(world):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends, points_target=777)
    ending = await abandon(world, "racko", ada, bo)
    await world.friend("Cy").slash("rackare start")
    await ada.click(await ada.click(ending, "Rematch"), "In a thread")
    assert "To 777 points" in world.board_in(threads(world)[0])


async def test_the_rematch_of_a_stopped_game_does_not_bring_back_a_struck_penalty(world):
    ada, *_others = friends = world.friends(3)
    mod = world.friend("Mod", permissions=MODERATOR)
    await world.start("rackare", friends, penalty="Lick a wombat")
    ending = await abandon(world, "rackare", mod)
    await ada.click(ending, "Rematch")
    await strike(mod, "wombat")
    await ada.slash("rackare stop")
    await ada.click(ending, "Rematch")
    assert "At the table" in world.board
    assert "wombat" not in world.board


async def test_a_stopped_lobby_offers_a_new_game(world):
    ada, bo = world.friends(2)
    await ada.slash("rackare start")
    await ada.slash("rackare stop")
    assert "Ada stopped Rackare!" in world.board
    assert "(1 of 20): Bo" in await bo.click(world.board, "New game")


async def test_a_game_that_is_finished_early_says_by_whom_and_that_this_left_it_unrated(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await king_round(world, friends)
    await ada.click(await ada.slash("rackare stop"), "Finish now")
    await bo.click(question(world), "Agree")
    assert "Unrated: it was finished early.\n⏹️ Ada, Bo finished the game early." in world.board


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"hints": True}, "Unrated: hints were on."),
        ({"points_target": 150}, "Unrated: only games to 200 points or more change ratings."),
        ({"hands_played": 2}, "Unrated: it had fewer than 3 hands."),
    ],
)
async def test_an_unrated_match_gives_the_reason_that_applies(world, options, reason):
    friends = world.friends(2)
    await world.start("racko", friends, **options)
    await leave(friends[0])
    assert f"-# {reason}" in world.board.text.splitlines()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"points_target": 1}, "Unrated: only games to 3 points or more change ratings."),
        ({"rounds": 1}, "Unrated: it had fewer than 3 rounds."),
        ({}, "Unrated: a haiku decided it before 5 rounds were won."),
    ],
)
async def test_an_unrated_game_of_rackare_gives_the_reason_that_applies(world, options, reason):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, **options)
    if options:
        await king_round(world, friends)
    else:
        await call_haiku([ada, bo])
        await write_poems(friends)
        await vote_for_poets(world, {ada: bo, bo: ada, cy: bo})
    assert f"-# {reason}" in world.board.text.splitlines()


async def test_a_leaver_of_racko_is_told_how_things_stand_and_offered_no_seat(world):
    *stayers, cy = friends = world.friends(3)
    await world.start("racko", friends, hands_played=1)
    await leave(cy)
    answer = await refused(world, cy.click(world.board, "My cards"))
    assert "You have left this game. The scores: Ada 0 · Bo 0 · Cy 0 (has left)" in answer
    assert answer.enabled == ["In a thread"]
    await finish_racko(world, stayers)
    [picture] = world.screens()[0].alts
    assert "Computer +" in picture
    assert "Cy" not in picture


async def test_whoever_could_have_a_seat_is_offered_it_with_the_refusal(world):
    ada, *_others = friends = world.friends(3)
    di, ed = world.friend("Di"), world.friend("Ed")
    await world.start("rackare", friends)
    await leave(ada, "rackare")
    for answer, friend in (
        (await ada.click(world.board, "My cards"), ada),
        (await di.slash("rackare trade"), di),
        (await ed.slash("racko start"), ed),
    ):
        assert "You are in" in await friend.click(answer, answer.enabled[0])
    assert (await ed.slash("racko start")).enabled == ["My cards", "In a thread"]


async def test_medals_go_by_place_on_the_all_time_board_and_a_newcomer_has_no_games(world):
    ada, bo, cy = world.friends(3)
    for winner, loser in ((ada, cy), (ada, cy), (ada, bo)):
        await world.start("racko", [winner, loser])
        await leave(loser)
    board = await ada.slash("scores leaderboard", period="all")
    assert [line[0] for line in board.text.splitlines()[1:-2]] == ["🥇", "🥈", "🥉"]
    newcomer = world.friend("Di", permissions=MANAGER)
    record = await ada.slash("scores player", player=newcomer.member)
    assert record.text == "### Di\nThis player has not finished a game here yet."
    assert "You have not finished a game" in await newcomer.slash("scores player")


async def test_the_last_leaver_is_not_invited_to_the_rematch(world):
    friends = world.friends(3)
    await world.start("rackare", friends)
    for friend in friends:
        await leave(friend, "rackare")
    assert "Cy stopped" in world.board
    assert (await world.friend("Di").click(world.board, "Rematch")).pings == []
