"""How long a game lasts: `rounds`, a lap of the crown, **Last round** and **Skip prompt**."""

import discord
import pytest

from tests.support.options import set_options
from tests.support.people import nothing_changes, question, refused, run_out, seconds_left
from tests.support.players import hand, king, king_round, lay, past_result, read_out
from tests.support.rackare_variants import call_haiku


async def kings_until_the_end(world, friends):
    crowned = []
    while "final standings" not in world.board:
        crowned.append(king(world, friends).name)
        await king_round(world, friends)
    return crowned


async def start_a_lap(world, friends, **options):
    await friends[0].slash("rackare start", **options)
    for guest in friends[1:]:
        await guest.click(world.board, "Join")
    await set_options(friends[0], "Everyone is King once")


async def test_ten_points_is_the_default(world):
    await world.friend("Ada").slash("rackare start")
    assert "First to 10 points · the King picks the winner" in world.board


@pytest.mark.parametrize(("rounds", "rated"), [(2, False), (3, True)])
async def test_a_game_of_so_many_rounds_says_which_is_the_last(world, rounds, rated):
    friends = world.friends(3)
    await world.start("rackare", friends, rounds=rounds)
    for number in range(1, rounds + 1):
        assert f" · {rounds} rounds" in world.board
        assert {"last round" in x for x in (world.board, friends[1].view)} == {number == rounds}
        await king_round(world, friends)
    [result] = await world.results()
    assert (result.length, result.rated, result.finished_early) == (rounds, rated, False)
    assert f"{rounds} rounds · the King picks the winner" in await friends[0].slash(
        "scores history"
    )


async def test_the_target_ends_a_game_before_its_last_round(world):
    friends = world.friends(3)
    await world.start("rackare", friends, rounds=5, points_target=1)
    assert "5 rounds, or first to 1 point" in world.board
    assert await kings_until_the_end(world, friends) == ["Ada"]


async def test_a_tie_is_shared(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends, rounds=2)
    await king_round(world, friends, bo)
    await king_round(world, friends, ada)
    assert "Ada, Bo share the win" in world.board


async def test_a_finale_follows_the_last_round(world):
    friends = world.friends(3)
    await world.start("rackare", friends, rounds=1, haiku=True)
    await king_round(world, friends)
    assert "Bo won the game. This last poem is just for fun" in world.board


async def test_a_finale_is_no_round_of_a_lap(world):
    friends = world.friends(3)
    await start_a_lap(world, friends, haiku=True)
    await friends[0].click(world.board, "Deal")
    for _round in friends:
        await king_round(world, friends)
    assert "This last poem is just for fun" in world.board
    assert "3 rounds" not in world.board
    assert "last round" not in friends[1].view


async def test_a_last_round_with_no_points_at_all_leaves_no_result(world):
    await world.start("rackare", world.friends(3), rounds=1)
    await run_out(world)
    assert "Too few played in round 1" in world.screens()[0]
    assert "no result" in world.board


async def test_everyone_is_king_once_whoever_comes_and_goes(world):
    ada, bo, cy, di, ed = world.friends(5)
    await start_a_lap(world, [ada, bo, cy, di])
    assert "Everyone is King once · 4 rounds" in world.board
    await ada.click(world.board, "Deal")
    await king_round(world, [ada, bo, cy, di])
    await ed.click(world.board, "Join")
    assert "5 rounds" in world.board
    await cy.more("Leave")
    assert await kings_until_the_end(world, [ada, bo, di, ed]) == ["Bo", "Di", "Ed"]
    await ada.click(world.board, "Rematch")
    assert "Everyone is King once" in world.board


async def test_last_round_takes_agreement_and_gives_a_rated_result(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await king_round(world, friends, cy)
    offer = await ada.more("End game")
    assert "asked the others" in await ada.click(offer, "Last round")
    assert "last round" not in world.board
    await world.restart()
    await bo.click(question(world), "Agree")
    assert "🏁 last round" in world.board
    assert "last round already" in await refused(world, cy.click_late(offer, "Last round"))
    assert "Last round" not in (await cy.more("End game")).buttons
    await king_round(world, friends, cy)
    assert "Cy wins" in world.board
    [result] = await world.results()
    assert (result.length, result.rated, result.finished_early) == (2, True, False)


async def test_last_round_agreed_over_a_result_ends_the_game_with_it(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends, rounds=2)
    await read_out(world, friends)
    await ada.tap("A")
    for friend in (ada, bo):
        await friend.click(await friend.slash("rackare stop"), "Last round")
    await past_result(world)
    [result] = await world.results()
    assert (result.length, result.rated) == (1, False)  # It was set to be too short.


async def test_a_moderator_too_has_to_ask_for_the_last_round(world):
    mod = world.friend("Mod", permissions=discord.Permissions(manage_messages=True))
    friends = [*world.friends(2), mod]
    await world.start("rackare", friends)
    await king_round(world, friends)
    assert "asked the others" in await mod.click(await mod.more("End game"), "Last round")
    assert "last round" not in world.board


async def test_a_haiku_called_in_the_last_reading_is_played(world):
    friends = world.friends(3)
    await world.start("rackare", friends, rounds=1)
    await read_out(world, friends)
    await call_haiku(friends[:2])
    await friends[0].tap("A")
    await past_result(world)
    assert "The best poem wins the game" in world.board


async def test_the_king_skips_a_prompt_once_a_round_and_computers_play_again(world):
    ada, bo = friends = world.friends(2)
    await world.start("rackare", friends, computers=1)
    assert "Skip prompt" not in bo.view.buttons
    before, offer, cards = world.board, ada.view, hand(bo.view)
    await bo.tap("1")
    draft = bo.view
    await world.wait(50)
    await ada.tap("Skip prompt")
    assert world.board.text.splitlines()[1] != before.text.splitlines()[1]
    assert all("King skipped" in screen for screen in (world.board, bo.view))
    assert ("round 1" in world.board, hand(bo.view)) == (True, cards)
    assert seconds_left(world) == pytest.approx(120, abs=1)
    with nothing_changes(world):
        assert "Skip prompt" not in (await ada.click_late(offer, "Skip prompt")).buttons
    await bo.click_late(draft, "Play")
    assert "Waiting for Bo ·" in world.board
    await king_round(world, friends)
    assert "Skip prompt" in bo.view.enabled


async def test_a_prompt_stays_once_somebody_has_played(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    offer = ada.view
    await lay(bo)
    assert "Skip prompt" not in ada.view.buttons
    assert "played already" in await refused(world, ada.click_late(offer, "Skip prompt"))
