"""The pro rules (K11), played by commands and buttons."""

import pytest

from bot.decks.model import Symbol
from tests.support.options import set_options, set_penalty
from tests.support.players import hand, king_round, lay_all, letter_of, points
from tests.support.rackare_variants import changed, start_as_pros, use_prompts


async def test_the_lobby_shows_the_penalty_and_a_new_one_clears_the_answers(world):
    ada, bo = world.friends(2)
    await ada.slash("rackare start", penalty="Sing __loudly__ to @everyone")
    asked = world.board
    assert "Are you a pro?" in asked
    assert "Sing __loudly__ to @everyone\n-# Proposed by Ada" in asked
    assert "__loudly__" not in asked.markdown
    assert {"Yes", "No", "I don't know"} <= set(asked.enabled)
    for friend in (ada, bo):
        await friend.click(world.board, "Yes")
    await set_options(ada, "First to 5")
    assert "Yes: Ada, Bo" in world.board

    await set_penalty(ada, "Do the dishes")
    assert "No answer yet: Ada, Bo" in world.board
    assert "has changed" in await bo.click_late(asked, "Yes")
    assert "No answer yet: Ada, Bo" in world.board


@pytest.mark.parametrize("answers", [["No"], ["I don't know"], [], ["Yes", "No"]])
async def test_without_every_yes_there_are_no_symbols_and_the_board_says_why(
    world, monkeypatch, answers
):
    await use_prompts(world, monkeypatch, symbol=Symbol.DOUBLE)
    ada, bo, cy, late = world.friends(4)
    await ada.slash("rackare start", pro=True)
    await cy.click(world.board, "Join")
    for friend, answer in [(ada, "Yes"), (bo, "Yes"), *((cy, answer) for answer in answers)]:
        await friend.click(world.board, answer)
    await ada.click(world.board, "Deal")
    assert "because Cy did not say yes." in world.board
    assert "Double" not in world.board
    await king_round(world, [ada, bo, cy], favourite=bo)
    assert points(world.board, bo) == 1
    await late.click(world.board, "Join")
    assert points(world.board, late) == 0


async def test_a_late_joiner_must_say_yes_to_the_penalty(world):
    *friends, late = world.friends(4)
    await start_as_pros(world, friends, penalty="Do the dishes")
    question = await late.click(world.board, "Join")
    assert question.ephemeral
    assert "Do the dishes" in question
    for answer in ("No", "I don't know"):
        assert "You must say yes" in await late.click(question, answer)
        assert "Di" not in world.board.text.split()
    await late.click(question, "Yes")
    assert len(hand(late.view)) == 7


async def test_a_player_on_nine_wins_a_double_and_the_game_ends_once(world, monkeypatch):
    await use_prompts(world, monkeypatch, symbol=Symbol.DOUBLE)
    friends = world.friends(7)
    gus = friends[-1]
    await start_as_pros(world, friends)
    assert "worth two points" in world.board
    for _ in range(4):
        await king_round(world, friends, favourite=gus)
    await gus.tap("Trade", "1", "Trade 1 card")
    await king_round(world, friends, favourite=gus)
    assert points(world.board, gus) == 9
    await king_round(world, friends, favourite=gus)

    [result] = await world.results()
    assert [(p.name, p.total_points) for p in result.players if p.won] == [("Gus", 11)]
    assert sum("final standings" in screen for screen in world.screens()) == 1


async def test_a_swap_comes_first_includes_the_king_and_takes_a_card_from_the_slow(
    world, monkeypatch
):
    await use_prompts(world, monkeypatch, symbol=Symbol.SWAP)
    ada, bo = friends = world.friends(2)
    await start_as_pros(world, friends, computers=1)
    assert "Waiting for Ada, Bo ·" in world.board
    kings, slows = hand(ada.view), hand(bo.view)
    await ada.tap("4")
    assert "Play" not in bo.view.buttons
    await world.wait(60)
    assert changed(kings, ada) == [4]
    assert len(changed(slows, bo)) == 1
    assert "Play" in bo.view.buttons


async def test_the_winner_of_a_penalty_vote_suffers_it_and_keeps_the_point(world, monkeypatch):
    await use_prompts(world, monkeypatch, symbol=Symbol.PENALTY)
    ada, bo, _cy = friends = world.friends(3)
    await start_as_pros(world, friends, mode="democracy", penalty="Do the dishes")
    assert "Penalty for the winner: Do the dishes" in world.board
    laid = await lay_all(world, friends)
    await ada.tap("Read all")
    for friend in friends:
        await friend.react(world.board, letter_of(world, laid[bo]))
    await world.wait(5)
    assert "Bo also gets the penalty: Do the dishes" in world.screens()[0]
    assert points(world.board, bo) == 1


async def test_a_rematch_keeps_the_penalty_and_asks_again(world, monkeypatch):
    await use_prompts(world, monkeypatch, symbol=Symbol.PENALTY)
    ada, *_ = friends = world.friends(3)
    await start_as_pros(world, friends, penalty="Do the dishes", points_target=1)
    await king_round(world, friends)
    await ada.click(world.board, "Rematch")
    assert "Do the dishes" in world.board
    assert "No answer yet: Ada" in world.board
