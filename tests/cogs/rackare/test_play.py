"""Rackare, played by commands, buttons and reactions."""

import re
from collections import Counter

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
from tests.support.world import emoji


async def test_a_whole_game_with_a_king_and_restarts(world):
    friends = world.friends(4)
    await world.start("rackare", friends, points_target=3)
    won = Counter()
    while "final standings" not in world.board:
        won[await king_round(world, friends, favourite=friends[2])] += 1
        await world.restart()

    assert "Cy wins, and is a real little rackare" in world.board
    [result] = await world.results()
    assert [(p.total_points, p.won) for p in result.players] == [
        (won[friend], friend.name == "Cy") for friend in friends
    ]
    assert len(world.screens()) == won.total() + 1


async def test_a_whole_democracy_with_a_restart_in_each_vote(world):
    friends = world.friends(4)
    await world.start("rackare", friends, mode="democracy", points_target=2)
    won = Counter()
    while "final standings" not in world.board:
        laid = await lay_all(world, friends)
        await king(world, friends).tap("Read all")
        assert list(world.board.reactions) == [emoji(letter) for letter in "ABC"]
        winner = list(laid)[-1]
        letter = letter_of(world, laid[winner])
        await friends[0].react(world.board, letter)
        await world.restart()
        for friend in friends[1:]:
            await friend.react(world.board, letter)
        await world.wait(5)
        await past_result(world)
        won[winner] += 1

    [result] = await world.results()
    assert [player.total_points for player in result.players] == [won[f] for f in friends]
    assert not any(screen.reactions for screen in world.screens())


async def test_a_vote_closes_at_its_deadline_and_outsiders_count_for_nothing(world):
    ada, bo, cy, *crowd = world.friends(5)
    await world.start("rackare", [ada, bo, cy], mode="democracy")
    laid = await lay_all(world, [ada, bo, cy])
    await ada.tap("Read all")
    await ada.react(world.board, letter_of(world, laid[bo]))
    for outsider in crowd:
        await outsider.react(world.board, letter_of(world, laid[cy]))
    await world.wait(59)
    assert "round 1" in world.board
    await world.wait(1)
    assert (points(world.board, bo), points(world.board, cy)) == (1, 0)


async def test_a_vote_for_oneself_is_warned_of_in_private_only(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy")
    laid = await lay_all(world, friends)
    await ada.tap("Read all")
    own, other = letter_of(world, laid[bo]), letter_of(world, laid[cy])
    assert f"Yours is {own}" in bo.view

    await bo.react(world.board, other)
    after_a_true_vote = world.board.text
    await bo.unreact(world.board, other)
    await bo.react(world.board, own)
    assert world.board.text == after_a_true_vote
    assert bo.id in world.board.reactions[emoji(own)]
    assert "will not count" in bo.view


async def test_the_king_reads_one_at_a_time_and_only_the_winner_is_named(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    laid = await lay_all(world, friends)
    assert sentences(world) == {}
    await ada.tap("Next")
    assert list(sentences(world)) == ["A"]
    await ada.tap("Next")
    await ada.tap(letter_of(world, laid[cy]))
    await past_result(world)

    recap = world.screens()[0]
    assert "Cy won round 1" in recap
    assert laid[cy][0].lower() in recap.text.lower()
    assert not re.search(r"\bBo\b", recap.text)
    assert "Cy won round 1" in bo.view.text.splitlines()[0]


async def test_two_people_play_with_a_computer(world):
    ada, bo = friends = world.friends(2)
    await world.start("rackare", friends, computers=1, points_target=1)
    await lay(bo)
    await ada.tap("Read all")
    assert list(sentences(world)) == ["A", "B"]
    await ada.tap("A")
    [result] = await world.results()
    assert sum(player.total_points for player in result.players) == 1


async def test_one_person_cannot_deal_to_computers_alone(world):
    [ada] = world.friends(1)
    await ada.slash("rackare start", computers=3)
    assert "at least 2 people" in await ada.slash("rackare deal")


async def test_computers_cannot_take_the_second_persons_seat(world):
    ada, bo = world.friends(2)
    await ada.slash("rackare start", computers=18)
    assert "for people" in await ada.click(world.board, "Add computer")
    assert "20 of 20" in await bo.click(world.board, "Join")


async def test_the_king_option_names_the_first_king_and_hand_shows_the_cards_here(world):
    _ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, king=cy.member)
    assert king(world, friends) is cy
    cards = hand(bo.view)
    here = await bo.slash("rackare hand")
    assert here.ephemeral
    assert hand(here) == cards
    assert len(cards) == 7
