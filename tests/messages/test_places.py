"""Where a player's view is: one DM, or the channel if they have chosen that."""

import pytest

from tests.support.decks import start_adult_game
from tests.support.people import reminders, run_out
from tests.support.players import king_round, lay, past_result


async def a_game_in_which_bo_chose_the_channel(world, **options):
    _ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends, points_target=1, **options)
    await bo.click(world.board, "My cards")
    await king_round(world, friends)
    assert "final standings" in world.board
    return friends


def plays_in_the_channel(friend):
    return friend.view.ephemeral and friend.view.id > friend.world.board.id


async def test_only_the_first_dm_says_that_my_cards_keeps_the_game_in_the_channel(world):
    friends = world.friends(3)
    await world.start("rackare", friends)
    tip = "To play in the channel"
    assert all(tip in friend.view for friend in friends)
    await king_round(world, friends)
    assert not any(tip in friend.view for friend in friends)


async def test_a_player_who_tapped_nothing_gets_a_new_dm_and_the_old_one_goes(world):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    old = {friend: friend.view.id for friend in friends}
    await lay(bo)
    await lay(cy)
    await run_out(world)
    await ada.tap("Read all", "A")
    await past_result(world)
    assert [[dm.id == old[x] for dm in x.dms] for x in (cy, di)] == [[True], [False]]
    assert all("Round 2" in friend.view for friend in friends)


async def test_at_the_relaxed_pace_each_round_rings_and_leaves_no_old_dm(world):
    friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed")
    old = friends[1].view
    await king_round(world, friends)
    [new] = friends[1].dms
    assert new.id > old.id


@pytest.mark.parametrize("in_channel", [False, True])
async def test_a_player_of_the_last_round_may_think_until_the_last_reminder(world, in_channel):
    *_, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    if in_channel:
        await cy.click(world.board, "My cards")
    await king_round(world, friends)
    await world.wait(88)
    assert not any(map(reminders, friends))
    await world.wait(3)
    [last] = reminders(cy)
    assert "Less than 30 seconds left" in last
    await cy.tap("1")
    assert reminders(cy) == []


@pytest.mark.parametrize("how", ["Join", "join", "start", "late Join", "late join", "Rematch"])
async def test_the_channel_is_remembered_however_a_player_sits_down(world, how):
    ada, bo, cy = await a_game_in_which_bo_chose_the_channel(world)
    await world.restart()
    if how in {"start", "Rematch"}:
        await (bo.slash("rackare start") if how == "start" else bo.click(world.board, "Rematch"))
        for guest in (ada, cy):
            await guest.click(world.board, "Join")
        await bo.click(world.board, "Deal")
    else:
        await ada.slash("rackare start", computers=1)
        await cy.click(world.board, "Join")
        if "late" in how:
            await ada.click(world.board, "Deal")
        await (bo.click(world.board, "Join") if "Join" in how else bo.slash("rackare join"))
        if "late" not in how:
            await ada.click(world.board, "Deal")
    assert [plays_in_the_channel(friend) for friend in (bo, cy)] == [True, False]
    assert bo.dms == []
    assert "send me any DM" in bo.view
    await king_round(world, [ada, bo, cy])
    assert "won round 1" in bo.view
    assert bo.dms == []


async def test_going_back_to_the_dm_is_remembered_too(world):
    _ada, bo, _cy = friends = await a_game_in_which_bo_chose_the_channel(world)
    await world.start("rackare", friends, points_target=1)
    await bo.member.send_dm("here please")
    await king_round(world, friends)
    await world.start("rackare", friends)
    assert not bo.view.ephemeral


async def test_the_channel_stays_the_choice_of_someone_whose_dm_is_refused(world, troubles):
    _ada, bo, _cy = friends = await a_game_in_which_bo_chose_the_channel(world)
    await world.start("rackare", friends, points_target=1)
    troubles.close_dms(bo)
    await bo.member.send_dm("here please")
    assert f'"channel_players" VALUES({world.guild.id},{bo.id})'.encode() in await world.dump()


async def test_after_a_long_wait_in_the_lobby_the_hand_comes_by_dm(world):
    ada, bo, _cy = await a_game_in_which_bo_chose_the_channel(world)
    await ada.slash("rackare start", computers=1)
    await bo.click(world.board, "Join")
    await world.wait(15 * 60)
    await ada.click(world.board, "Deal")
    assert ("Your cards" in bo.view, bo.view.ephemeral) == (True, False)
    await bo.tap("1")
    assert b'"channel_players" VALUES' in await world.dump()


async def test_an_adult_deck_makes_nobodys_choice(world):
    friends = world.friends(3)
    await start_adult_game(world, friends, points_target=1)
    await king_round(world, friends)
    await world.start("racko", friends)
    assert not any(friend.view.ephemeral for friend in friends)


async def test_the_choice_is_forgotten_with_the_player(world):
    _ada, bo, _cy = await a_game_in_which_bo_chose_the_channel(world)
    assert f'"channel_players" VALUES({world.guild.id},{bo.id})'.encode() in await world.dump()
    await bo.click(await bo.slash("scores forget-me"), "Forget me")
    assert str(bo.id).encode() not in await world.dump()
