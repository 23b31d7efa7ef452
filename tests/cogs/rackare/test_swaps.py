"""Trading (K6), confessing (K7) and undoing a play, by commands and buttons."""

from tests.support.players import (
    hand,
    king,
    king_round,
    lay,
    lay_all,
    letter_of,
    past_result,
    points,
    sentences,
)
from tests.support.rackare_variants import changed, public_text, use_prompts


async def test_k6_one_point_swaps_any_number_of_cards_and_nobody_sees_them(world):
    _ada, _bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await king_round(world, friends, favourite=cy)
    before = hand(cy.view)
    await cy.tap("Trade", "2", "3", "5", "7", "3")
    await world.restart()
    await cy.tap("Trade 3 cards")

    assert changed(before, cy) == [2, 5, 7]
    assert points(world.board, cy) == 0
    assert not any(card.lower() in world.board.text.lower() for card in before)


async def test_k6_the_king_trades_by_command_in_the_middle_of_the_reading(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await king_round(world, friends, favourite=bo)
    assert king(world, friends) is bo
    before = hand(bo.view)
    laid = await lay_all(world, friends)
    await bo.tap("Next")
    assert (await bo.slash("rackare trade")).ephemeral
    await bo.tap("1", "Trade 1 card", "Next")
    await bo.tap(letter_of(world, laid[ada]))
    await past_result(world)

    await bo.click(world.board, "My cards")
    assert changed(before, bo) == [1]
    assert [points(world.board, friend) for friend in (ada, bo, cy)] == [1, 0, 0]


async def test_a_trade_needs_a_point_and_a_cancelled_one_costs_nothing(world):
    _ada, _bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    assert "you have none" in await cy.slash("rackare trade")
    await king_round(world, friends, favourite=cy)
    before = hand(cy.view)
    assert "Trade 0 cards" not in (await cy.tap("Trade")).enabled
    await cy.tap("1", "Cancel")
    assert (hand(cy.view), points(world.board, cy)) == (before, 1)


async def test_a_second_tap_on_trade_costs_no_second_point(world):
    _ada, _bo, _cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    for _ in range(2):
        await king_round(world, friends, favourite=di)
    ready = await di.tap("Trade", "1")
    await di.tap("Trade 1 card")
    after = hand(di.view)
    await di.click_late(ready, "Trade 1 card")
    assert (hand(di.view), points(world.board, di)) == (after, 1)


async def test_k7_a_confession_is_free_public_counted_and_once_a_round(world):
    _ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    before = hand(cy.view)
    await cy.tap("Confess", "1", "4", "Confess 2 cards")
    confession = f"Cy does not understand “{before[0]}”, “{before[3]}”. Confessions so far: 1."
    assert confession.lower() in world.board.text.lower()
    assert changed(before, cy) == [1, 4]
    assert "only once a round" in await cy.slash("rackare confess")

    await king_round(world, friends, favourite=cy)
    await cy.tap("Confess", "2", "Confess 1 card")
    await bo.tap("Confess", "2", "Confess 1 card")
    assert confession.lower() in public_text(world).lower()
    counts = [line[-2] for line in world.board.text.splitlines() if "Confessions" in line]
    assert counts == ["2", "1"]
    assert points(world.board, cy) == 1


async def test_a_confession_during_a_vote_spares_the_laid_card_and_the_votes(world, monkeypatch):
    await use_prompts(world, monkeypatch)
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy")
    laid = await lay_all(world, friends)
    await ada.tap("Read all")
    read = sentences(world)
    await ada.react(world.board, letter_of(world, laid[bo]))
    assert "1" not in (await bo.slash("rackare confess")).enabled
    await bo.tap("2", "Confess 1 card")
    assert sentences(world) == read
    await world.wait(60)
    assert (points(world.board, bo), points(world.board, cy)) == (1, 0)


async def test_two_cards_in_the_wrong_order_are_undone_and_picked_again(world, monkeypatch):
    await use_prompts(world, monkeypatch, pick=2)
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    first, second, *_ = map(str.lower, hand(bo.view))
    assert f"{first} and {second}" in (await bo.tap("1", "2")).text.lower()
    await bo.tap("Undo", "2", "1", "Play")
    await lay(cy)
    await ada.tap("Read all")
    assert f"{second} and {first}" in sentences(world)[letter_of(world, [first])].lower()


async def test_a_player_who_is_losing_the_vote_cannot_wipe_it_with_board(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy")
    laid = await lay_all(world, friends)
    await ada.tap("Read all")
    await ada.react(world.board, letter_of(world, laid[bo]))
    ballot = world.board
    await cy.slash("rackare board")
    assert (world.board.id, world.board.reactions) == (ballot.id, ballot.reactions)
    await world.wait(60)
    assert (points(world.board, bo), points(world.board, cy)) == (1, 0)
