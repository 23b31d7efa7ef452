"""Reaching a review. What it says is checked in tests/cogs/racko/test_claims.py."""

import re

import pytest

from tests.support.daily import play_out, take_turn, waste_turn
from tests.support.people import DAY, counted_requests, refused
from tests.support.players import finish_racko, rack, racko_turn, whose_turn


def positions(review):
    """The rack that the review shows for each turn."""
    shown = re.findall(r"Turn (\d+) · .*\n(.*)\nYou: .*\nExpert: .*\n💡 ", review.text)
    return {int(turn): [int(card) for card in re.findall(r"\d+", line)] for turn, line in shown}


async def test_a_daily_hand_is_reviewed_by_its_own_racks_after_a_restart(world):
    [ada] = world.friends(1)
    screen, racks = await ada.slash("racko daily"), []
    while "Draw" in screen.buttons:
        racks.append(rack(screen))
        screen = await (waste_turn if len(racks) < 33 else take_turn)(ada, screen)
    await world.restart()
    review = await refused(world, ada.click(screen, "Review"))
    assert len(positions(review)) == 3
    assert all(racks[turn - 1] == cards for turn, cards in positions(review).items())


async def test_each_hand_of_a_solo_match_is_reviewed_from_the_next(world):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=2, level="easy")
    assert "Review" not in ada.view.buttons
    for number in (1, 2):
        racks, earlier = [], ada.view
        while f"Rack-O hand {number}" in ada.view:
            racks.append(rack(ada.view))
            await racko_turn(ada)
        review = await ada.tap("Review")
        assert f"Review of hand {number}" in review
        assert positions(review)
        assert all(racks[turn - 1] == cards for turn, cards in positions(review).items())
    assert "only the last hand" in await ada.click_late(earlier, "Review")


async def test_the_standings_of_a_solo_match_offer_a_review_for_a_day_and_the_daily_hand(world):
    ada, bo = world.friends(2)
    await world.start("racko", [ada], computers=1, hands_played=1)
    await finish_racko(world, [ada])
    standings = world.board
    assert standings.enabled == ["Rematch", "Review", "Play today's hand"]
    assert "the person who played" in await refused(world, bo.click(standings, "Review"))
    assert positions(await ada.click(standings, "Review"))
    assert "Daily Rack-O" in await ada.click(standings, "Play today's hand")
    assert "Deal" in (await bo.slash("racko start")).buttons
    await world.wait(DAY + 60)
    assert "only for a day after" in await ada.click(standings, "Review")


async def test_a_match_between_people_has_no_review(world):
    friends = world.friends(2)
    await world.start("racko", friends, hands_played=2)
    while "hand 2" not in world.board:
        await racko_turn(whose_turn(friends))
    assert "Review" not in friends[0].view.buttons
    await finish_racko(world, friends)
    assert world.board.enabled == ["Rematch"]


async def test_a_solo_turn_costs_no_counted_request_in_a_dm(world):
    [ada] = world.friends(1)
    screen = await ada.slash_in_dm("racko start", level="easy", hands_played=1)
    with counted_requests(world) as counted:
        for _turn in range(5):
            screen = await take_turn(ada, screen)
    assert counted == []
    await play_out(ada, screen)
    assert positions(await ada.click(ada.dms[-1], "Review"))


@pytest.mark.parametrize("by_dm", [True, False])
async def test_a_solo_turn_costs_no_counted_request_in_a_channel_however_slow(world, by_dm):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1, level="easy")
    if not by_dm:
        await ada.click(world.board, "My cards")
    with counted_requests(world) as counted:
        for _turn in range(5):
            await world.wait(20 * 60)
            await racko_turn(ada)
    assert counted == []


@pytest.mark.parametrize("in_dm", [True, False])
async def test_a_whole_solo_hand_costs_three_counted_requests_at_most(world, in_dm):
    [ada] = world.friends(1)
    if in_dm:
        await ada.slash_in_dm("racko start")
    else:
        await world.start("racko", [ada], computers=1)
    with counted_requests(world) as counted:
        while "Rack-O hand 1" in ada.view:
            await racko_turn(ada)
            await world.wait(60 * ("Rack-O hand 1" in ada.view))
    assert len(counted) <= 3
