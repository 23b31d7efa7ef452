"""Things that happen at a real table, and what the players are told of them."""

import pytest

from bot.games.rackare.views import Entry
from cogs.rackare import pictures
from tests.support.people import run_out, seconds_left
from tests.support.players import (
    hand,
    king_round,
    lay,
    lay_all,
    letter_of,
    past_result,
    points,
    read_out,
)
from tests.support.rackare_variants import call_haiku, changed, vote_for_poets, write_poems
from tests.support.whole_games import ratings


async def last_placed_wins_a_haiku(world):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    for favourite in (bo, cy, bo, cy, di):
        await king_round(world, friends, favourite)
    await call_haiku([ada, bo, cy])
    await write_poems(friends)
    await vote_for_poets(world, {ada: bo, bo: ada, cy: ada, di: ada})
    return friends


async def test_the_last_placed_player_who_wins_a_called_haiku_is_rated_first(world):
    ada, *_ = await last_placed_wins_a_haiku(world)
    assert "1. Ada 0 · rating" in world.board
    assert list(await ratings(ada, "rackare")) == ["Ada", "Bo", "Cy", "Di"]


@pytest.mark.parametrize("for_oneself", [False, True])
async def test_poems_get_time_to_be_read_and_with_no_votes_the_game_goes_on(world, for_oneself):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await call_haiku([ada, bo])
    await write_poems(friends)
    assert seconds_left(world) == pytest.approx(60 + 3 * 20, abs=1)
    await vote_for_poets(world, {ada: ada} if for_oneself else {})
    await run_out(world)
    assert "No poem got a vote" in world.screens()[-2]
    assert "Bo is King" in world.board
    assert await world.results() == []


async def test_a_finale_with_no_votes_has_no_winner(world):
    friends = world.friends(3)
    await world.start("rackare", friends, points_target=1, haiku=True)
    await king_round(world, friends)
    await write_poems(friends)
    await run_out(world)
    assert "No poem got a vote" in world.screens()[-2]
    [result] = await world.results()
    assert [(p.won, p.stats["haikus_won"]) for p in result.players] == [(0, 0), (1, 0), (0, 0)]


@pytest.mark.parametrize("how", ["left", "timed out"])
async def test_the_vote_of_a_king_who_comes_back_counts(world, how):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    letters = await read_out(world, friends)
    if how == "left":
        await ada.more("Leave")
        await ada.click(world.board, "Join")
    else:
        await run_out(world)
    assert "Go to the board, and tap" in ada.view
    for voter, author in ((ada, di), (bo, cy), (cy, di), (di, bo)):
        await voter.react(world.board, letters[author])
    await world.wait(5)
    assert "Di won round 1\n" in world.board  # And not by lot.


@pytest.mark.parametrize("ballot", ["democracy", "no king", "haiku"])
async def test_every_ballot_says_that_a_vote_for_ones_own_does_not_count(world, ballot):
    friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy" if ballot == "democracy" else "king")
    if ballot == "haiku":
        await call_haiku(friends[:2])
        await write_poems(friends)
    else:
        await read_out(world, friends)
    if ballot == "no king":
        await run_out(world)
    assert world.board.reactions
    assert "A vote for your own does not count" in world.board


async def test_three_to_two_with_the_authors_own_among_the_three_is_explained_to_the_end(world):
    ada, bo, cy, di, ed = friends = world.friends(5)
    await world.start("rackare", friends, mode="democracy")
    letters = await read_out(world, friends)
    for voter, author in ((ada, bo), (bo, bo), (cy, bo), (di, cy), (ed, cy)):
        await voter.react(world.board, letters[author])
    await world.wait(5)
    assert "vote was a tie" in world.board
    assert "your own does not count" in world.board
    await ada.tap(letters[cy])
    await past_result(world)
    assert "your own does not count" in world.screens()[0]


async def test_a_leaver_is_not_invited_back_to_a_game_that_is_won(world):
    friends = world.friends(4)
    await world.start("rackare", friends, points_target=1, haiku=True)
    await king_round(world, friends)
    assert (await friends[3].more("Leave")).text == "You have left the game."


async def dismiss(world, copy):
    """Take away the copy of a view that a command shows, so that the DM is the newest view."""
    world.env.backend.delete_message(copy.channel_id, copy.id)
    await world.env.settle()


async def test_marks_outlast_the_round_and_a_trade_gets_a_receipt(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await king_round(world, friends, cy)
    letters = await read_out(world, friends)
    await dismiss(world, await cy.slash("rackare trade"))
    await cy.tap("6", "7")
    await bo.tap(letters[ada])
    await past_result(world)
    assert "round 3" in world.board
    before = hand(cy.view)
    await cy.tap("Trade 2 cards")
    assert "You traded a point for 2 new cards" in cy.view
    assert changed(before, cy) == [6, 7]
    assert [line[0] for line in cy.view.text.splitlines() if line.endswith("🆕")] == ["6", "7"]
    await king_round(world, friends)
    assert ("You traded" in cy.view, cy.view.text.count("🆕")) == (False, 2)


async def test_a_confession_during_the_reading_lists_the_new_cards(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await read_out(world, friends)
    await dismiss(world, await bo.slash("rackare confess"))
    await bo.tap("7", "Confess 1 card")
    receipt = bo.view
    await ada.tap("A")
    await past_result(world)
    assert f"got 1 new card.\n🆕 {hand(bo.view)[6]}" in receipt


async def test_the_turn_shows_to_those_who_have_confess_open(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await ada.tap("Confess", "2")
    assert "waiting for you" not in ada.view
    assert "waiting for you" in await bo.tap("Confess")
    await bo.tap("Cancel")
    laid = await lay_all(world, friends)
    assert "You are King. Tap Next" in ada.view
    await ada.tap("Read all")
    await ada.tap(letter_of(world, laid[bo]))
    assert points(world.board, bo) == 1
    assert "Confess 1 card" in ada.view.enabled


async def test_a_line_says_that_too_few_played(world):
    _ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await lay(bo)
    await run_out(world)
    assert world.screens()[0].text == "-# Too few played in round 1, so they got their cards back."
    assert "Too few played in round 1" in bo.view


@pytest.mark.parametrize("why", ["The host did not wait for Di", "Time ran out for Di"])
async def test_a_line_says_why_a_player_was_left_out(world, why):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    await lay(bo)
    await lay(cy)
    await (ada.more("Don't wait") if "host" in why else run_out(world))
    assert all(why in screen for screen in (world.board, di.view))
    await ada.tap("Read all", "A")
    await past_result(world)
    assert why in world.screens()[0]


async def test_a_leaver_hears_how_to_come_back(world):
    *_, di = friends = world.friends(4)
    await world.start("rackare", friends)
    cards, answer = hand(di.view), await di.more("Leave")
    assert answer.ephemeral
    assert all("Tap Join on the board to come back" in screen for screen in (answer, di.view))
    assert "Di 0 (has left)" in world.board
    await di.click(world.board, "Join")
    assert hand(di.view) == cards


async def test_the_lobby_and_deal_say_the_same_of_how_many_it_takes(world):
    [ada] = world.friends(1)
    statement = "This game needs at least 2 people."
    await ada.slash("rackare start")
    for _try in range(2):
        assert statement in world.board
        assert statement in await ada.click(world.board, "Deal")
        await ada.click(world.board, "Add computer")


@pytest.mark.parametrize("is_tie", [False, True])
async def test_a_democracy_has_true_words(world, is_tie):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy", points_target=1)
    laid = await lay_all(world, friends)
    assert ("everyone votes" in ada.view, "wins a point" in ada.view) == (True, False)
    await ada.tap("Read all")
    bos, cys = (letter_of(world, laid[each]) for each in (bo, cy))
    await cy.react(world.board, bos)
    assert f"Your vote for {bos} is in" in cy.view
    if is_tie:
        await bo.react(world.board, cys)
    await run_out(world)
    if is_tie:
        await ada.tap(bos)
    recap, _standings = world.screens()
    assert ("The vote was a tie, so the King chose" in recap) == is_tie


def test_a_picture_calls_votes_votes():
    entry = Entry(None, ("a",), 0, votes=2, laughs=1, written=())
    assert pictures.applause(entry) == "2 votes, 1 laugh"
