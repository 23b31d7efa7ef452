"""The reading: calling the King, reading for them, and where everyone sees it."""

import re

import pytest

from tests.support.people import chat, counted_requests, reminders, run_out, seconds_left
from tests.support.players import (
    king,
    king_round,
    lay,
    lay_all,
    letter_of,
    past_result,
    points,
    sentences,
    writers,
)
from tests.support.world import emoji


async def cards_in(world, count=4, **options):
    friends = world.friends(count)
    await world.start("rackare", friends, **options)
    await lay_all(world, friends)
    return friends


async def test_the_king_is_reminded_the_moment_the_last_card_is_in(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await lay(bo)
    assert reminders(ada) == []
    assert "Waiting for Cy" in ada.view
    assert "Waiting for Cy" in bo.view
    await lay(cy)
    [reminder] = reminders(ada)
    assert "Your turn to show" in reminder
    await ada.tap("Next")
    assert reminders(ada) == []


@pytest.mark.parametrize("restart", [False, True])
async def test_the_sentences_come_by_themselves_and_the_king_still_picks(world, restart):
    ada, *_ = friends = await cards_in(world)
    await world.wait(15)
    assert sentences(world) == {}
    await world.wait(5)
    assert list(sentences(world)) == ["A"]
    if restart:
        await world.restart()
    await world.wait(5)
    assert list(sentences(world)) == ["A", "B"]
    await world.wait(5)
    assert "The King is picking" in world.board
    assert ["pick the funniest" in reminder for reminder in reminders(ada)] == [True]
    await ada.tap("C")
    assert sum(points(world.board, friend) for friend in friends) == 1


async def test_being_read_for_is_no_missed_deadline(world):
    await cards_in(world, 3)
    await world.wait(20)
    await world.wait(5)
    await run_out(world)
    assert "you vote" in world.board
    assert "(away)" not in world.board


async def test_a_king_who_reads_aloud_is_not_hurried(world):
    ada, *_ = await cards_in(world)
    await ada.tap("Next")
    await world.wait(85)
    assert list(sentences(world)) == ["A"]
    assert reminders(ada) == []


@pytest.mark.parametrize("late", [False, True])
async def test_the_king_can_take_the_reading_over(world, late):
    ada, *_ = await cards_in(world, 6)
    offer = ada.view
    await world.wait(20)
    await (ada.click_late(offer, "Next") if late else ada.tap("Next"))
    await world.wait(60)
    assert list(sentences(world)) == (["A"] if late else ["A", "B"])


async def test_the_relaxed_pace_waits_for_the_king(world):
    await cards_in(world, pace="relaxed")
    await world.wait(3600)
    assert sentences(world) == {}


async def test_a_pause_stops_a_reading_that_runs_itself(world):
    ada, *_ = await cards_in(world)
    await world.wait(20)
    await ada.more("Pause")
    await world.wait(60)
    assert list(sentences(world)) == ["A"]
    await ada.click(world.board, "Resume")
    await world.wait(5)
    assert list(sentences(world)) == ["A", "B"]


async def test_a_private_view_shows_each_sentence_as_it_is_read_with_air_between(world):
    ada, bo, *_ = await cards_in(world)
    for _sentence in range(3):
        await ada.tap("Next")
        read = "\n\n".join(f"{at} {text}" for at, text in sentences(world).items())
        assert all(read in screen for screen in (world.board, ada.view, bo.view))
    assert len(sentences(world)) == 3


@pytest.mark.parametrize("mode", ["king", "democracy"])
async def test_the_reading_stays_at_the_bottom_of_a_chatty_channel(world, mode):
    ada, bo, *_ = await cards_in(world, mode=mode)
    for count in (1, 2, 3):
        await chat(world, bo, 12)
        await ada.tap("Next")
        assert world.board.id == world.channel.last_message.id
        assert (len(sentences(world)), len(world.screens())) == (count, 1)


async def test_an_early_vote_stands_when_the_reading_moves_down(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy")
    laid = await lay_all(world, friends)
    await ada.tap("Next")
    await ada.react(world.board, "A")
    await chat(world, bo, 12)
    await ada.tap("Next")
    [author] = [friend for friend in laid if letter_of(world, laid[friend]) == "A"]
    await run_out(world)
    assert points(world.board, author) == 1


async def test_the_result_is_up_for_a_while_before_the_next_clock_starts(world):
    ada, *_ = await cards_in(world)
    await ada.tap("Read all", "A")
    assert seconds_left(world) == pytest.approx(8, abs=1)
    await world.restart()
    await world.wait(4)
    assert "won round 1" in world.board
    await world.wait(4)
    assert "round 2" in world.board
    assert seconds_left(world) == pytest.approx(120, abs=1)


async def test_the_board_has_none_of_the_kings_buttons_and_says_where_they_are(world):
    ada, *_ = await cards_in(world, 3)
    await ada.tap("Read all")
    assert list(world.board.buttons) == ["😂 A", "😂 B", "My cards", "Join", "More"]
    assert "Ada: tap My cards to get your buttons" in world.board
    await ada.click(await ada.click(world.board, "My cards"), "A")
    assert "won round 1" in world.board


async def test_a_second_tap_on_the_last_next_finds_no_letter_in_its_place(world):
    ada, *_ = await cards_in(world, 3)
    assert list((await ada.tap("Next")).buttons) == ["Next", "Read all"]
    assert list((await ada.tap("Next")).buttons) == ["A", "B", "Next", "Read all"]
    assert "Next" not in ada.view.enabled


@pytest.mark.parametrize(("mode", "most"), [("king", 22), ("democracy", 33)])
async def test_a_round_of_six_with_slow_writers_keeps_to_its_requests(world, mode, most):
    friends = world.friends(6)
    await world.start("rackare", friends, mode=mode)
    for _round in range(2):
        with counted_requests(world) as counted:
            ruler = king(world, friends)
            for place, writer in enumerate(writers(world, friends)):
                await world.wait(25 if place == 0 else 0)
                await lay(writer)
            await ruler.tap(*["Next"] * 5)
            if mode == "king":
                await ruler.tap("A")
            else:
                for friend in friends:
                    await friend.member.react(world.board.message, emoji("A"))
                await world.wait(5)
            await past_result(world)
    assert "round 3" in world.board
    assert 10 < len(counted) <= most


async def test_a_game_is_played_to_its_end_in_one_dm_each(world):
    friends = world.friends(3)
    await world.start("rackare", friends, points_target=2)
    first = [friend.view.id for friend in friends]
    while "final standings" not in world.board:
        await king_round(world, friends)
    assert [[dm.id for dm in friend.dms] for friend in friends] == [[each] for each in first]


async def test_those_who_wait_get_an_edit_for_every_third_play_and_for_the_last_two(world):
    king, *others = friends = world.friends(9)
    await world.start("rackare", friends)
    await world.wait(9)
    lines = []
    for friend in others[:-1]:
        await lay(friend)
        lines.append(re.search(r"Waiting for (.*?) ·", king.view.text)[1])
    last_two = [f"{others[-2].name}, {others[-1].name}", others[-1].name]
    assert lines == ["at least 6 of the others"] * 2 + ["at least 3 of the others"] * 3 + last_two
