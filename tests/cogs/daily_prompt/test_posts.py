"""The day's post: what it has, and that there is just one, whatever goes wrong."""

import re
from itertools import pairwise

import pytest

from cogs.daily_prompt import posting
from tests.support.daily import finish_daily, next_day
from tests.support.daily_prompt import answer, on_ballot, posts, prompt_of, to_prompt, vote, win
from tests.support.people import DAY, HOUR, MINUTE, counted_requests, refused
from tests.support.server import mute

SILENT = 1 << 12


def is_post(request):
    return request.method == "POST" and request.path.endswith("/messages")


async def test_it_has_the_winner_two_unnamed_runners_up_the_prompt_and_the_daily_hand(world):
    ada, bo, cy, di, ed = friends = world.friends(5)
    own = {friend: await answer(friend) for friend in friends}
    await next_day(world)
    voters = friends + [world.friend(f"V{n}") for n in range(9)]
    for voter in voters:
        await vote(voter, own[ada], own[bo], own[cy])
    _ending, turns = await finish_daily(ed)
    await next_day(world)

    _first, second, third = posts(world)
    assert "Vote on yesterday's answers" in second
    assert "thing" not in second
    assert f"🏅 Ada won the day\nPlan {third.text.split('Plan ')[1][:3]} failed" in third
    assert f"because of {own[ada]}.\n-# Next best:\n-# • {own[bo]}\n-# • thing" in third
    assert third.text.count("thing") == 3
    assert not any(friend.name in third for friend in (bo, cy, di))
    [picture], [alt] = third.files.values(), third.alts
    assert picture.startswith(b"\x89PNG")
    assert alt.startswith("Ada won the day: ")
    assert f"Yesterday's best: Ed · {turns} turns" in third
    assert (third.pings, third.stored.flags & SILENT) == ([], SILENT)
    assert prompt_of(await di.click(third, "Answer")) == prompt_of(third) != prompt_of(second)
    assert "turn 1" in await di.click(third, "Play today's hand")


async def test_an_answer_that_no_voter_saw_is_no_runner_up(world):
    for friend in (friends := world.friends(20)):
        await answer(friend)
    await next_day(world)
    ballot = await friends[0].slash("rackare daily")
    await friends[0].click(ballot, "A")
    await next_day(world)
    assert set(re.findall(r"thing \d+", posts(world)[-1].text)) <= set(on_ballot(ballot).values())


@pytest.mark.parametrize("losers", [1, 2])
async def test_the_only_losers_written_card_is_not_posted(world, losers):
    ada, *others = world.friends(1 + losers)
    for friend in others:
        await answer(friend, f"a goat of {friend.id}")
    card = await answer(ada)
    await next_day(world)
    await vote(ada, f"goat of {others[0].id}")
    for voter in (*others, world.friend("Zed")):
        await vote(voter, card)
    await next_day(world)
    assert ("Ada won" in posts(world)[-1], "goat" in posts(world)[-1]) == (True, losers > 1)


async def test_the_winner_is_posted_under_their_latest_name(world, friends):
    ada, bo, _cy = friends
    world.env.backend.edit_member(world.guild.id, ada.id, {"nick": "RUDE"})
    card = await answer(ada)
    world.env.backend.edit_member(world.guild.id, ada.id, {"nick": None})
    await next_day(world)
    await vote(bo, card)
    await ada.slash("help")
    await next_day(world)
    assert "Ada won" in posts(world)[-1]
    assert "RUDE" not in await bo.slash("scores best")


@pytest.mark.parametrize("trouble", ["failing", "slow"])
async def test_a_written_winner_waits_for_the_check_of_its_author(
    world, troubles, friends, trouble
):
    ada, *others = friends
    failing = troubles.failing(lambda request: "/members/" in request.path, times=1)
    async with failing if trouble == "failing" else troubles.slow("GET", 2):
        await win(world, ada, others, "a goat")
        await world.wait(2 * MINUTE)
    assert (len(posts(world)), "a goat" in posts(world)[-1]) == (3, True)


async def test_a_name_and_a_card_stay_text(world, friends):
    rude = world.friend("**@everyone** x.com")
    await win(world, rude, friends, "@here ||see|| https://x.com")
    post = posts(world)[-1]
    assert r"\*\*\@everyone\*\* x\.com" in post.markdown
    assert r"\@here \|\|see\|\| https\://x\.com" in post.markdown
    assert post.pings == []


async def test_a_tie_is_said_to_be_by_lot_and_no_votes_give_no_winner(world):
    ada, bo = world.friends(2)
    own = {friend: await answer(friend) for friend in (ada, bo)}
    await next_day(world)
    await vote(ada, own[bo])
    await vote(bo, own[ada])
    await answer(ada)
    await next_day(world)
    assert "won the day (a tie, decided at random)" in posts(world)[-1]
    await next_day(world)
    assert "there is no winner" in posts(world)[-1]
    assert "No voter got to see yours" in await ada.slash("rackare daily")


async def test_the_posts_stop_after_two_days_with_no_answer_and_an_answer_starts_them(world):
    [ada] = world.friends(1)
    await answer(ada)
    counts = []
    for _day in range(4):
        await next_day(world)
        await ada.slash("rackare daily")
        counts.append(len(posts(world)))
    assert counts == [2, 3, 3, 3]
    with counted_requests(world) as counted:
        await world.wait(20 * DAY)
    assert counted == []
    await answer(ada)
    assert len(posts(world)) == 4


async def test_a_moderator_stops_the_posts_until_one_starts_them_again(world, friends, mod):
    ada, bo, cy = friends
    await answer(ada)
    assert "Stop the posts" not in (await ada.slash("rackare daily")).buttons
    screen = await mod.slash("rackare daily")
    assert "Manage Messages" in await refused(world, bo.click_late(screen, "Stop the posts"))
    assert "Start the posts" in (await mod.click(screen, "Stop the posts")).buttons
    await world.wait(20 * DAY)
    await world.restart()
    await win(world, ada, [bo, cy])
    told = await ada.slash("rackare daily")
    assert "Yours won" in told
    assert "A moderator has stopped the daily posts" in told
    assert len(posts(world)) == 1
    await mod.click(await mod.slash("rackare daily"), "Start the posts")
    assert "Ada won the day" in posts(world)[1]


async def test_after_downtime_there_is_one_post_and_no_round_is_lost(world, friends):
    ada, bo, cy = friends
    first = await answer(ada)
    await next_day(world)
    await vote(bo, first)
    second = await answer(cy)
    async with world.bot_down(seconds=5 * DAY):
        pass
    await world.restart()
    *_earlier, post = everything = posts(world)
    assert len(everything) == 3
    assert "2026-01-07" in post
    assert "Ada won the day" in post
    await answer(cy)
    assert "2 days in a row" in await to_prompt(cy)
    await vote(bo, second)
    await next_day(world)
    assert "Cy won the day" in posts(world)[3]


async def test_a_post_that_somebody_deletes_is_not_sent_again(world, troubles):
    ada, bo = world.friends(2)
    await answer(ada)
    await troubles.delete(posts(world)[0])
    await answer(bo)
    await world.restart()
    await world.wait(HOUR)
    assert posts(world) == []


@pytest.mark.parametrize("down", [0, HOUR], ids=["at once", "after the nonce has expired"])
async def test_a_post_whose_reply_is_lost_is_not_doubled(world, troubles, down):
    [ada] = world.friends(1)
    await answer(ada)
    async with troubles.losing_replies(is_post, times=1):
        await next_day(world, margin=1)
    async with world.bot_down(bool(down), seconds=down + 2 * MINUTE):
        pass
    assert len(posts(world)) == 2


async def test_a_post_that_fails_comes_later(world, troubles):
    [ada] = world.friends(1)
    await answer(ada)
    async with troubles.failing(is_post):
        await next_day(world, margin=10 * MINUTE)
        assert "answer is funniest" in await ada.slash("rackare daily")
    await world.wait(2 * MINUTE)
    assert len(posts(world)) == 2


async def test_without_the_right_to_post_the_bot_asks_discord_nothing_until_it_has_it(
    world, troubles
):
    [ada] = world.friends(1)
    async with troubles.without("send_messages"):
        assert "I need Send Messages" in await refused(world, ada.slash("rackare daily"))
    async with troubles.without("add_reactions"):
        await answer(ada)
    async with troubles.without("send_messages"):
        with counted_requests(world) as counted:
            await next_day(world, margin=HOUR)
        assert counted == []
    await world.wait(posting.BLOCKED_SECONDS)
    assert len(posts(world)) == 2


@pytest.mark.parametrize("why", ["setting", "permission", "refused"])
async def test_without_pictures_the_winner_is_in_text(world, troubles, friends, admin, why):
    ada, *others = friends
    if why == "setting":
        await admin.slash("settings", pictures=False)
    trouble = {
        "setting": troubles.without("add_reactions"),
        "permission": troubles.without("attach_files"),
        "refused": troubles.uploads_refused(),
    }[why]
    async with trouble:
        card = await win(world, ada, others)
    post = posts(world)[-1]
    assert (post.files, "Ada won" in post, card in post) == ({}, True, True)


async def test_if_discord_rejects_the_result_the_prompt_is_still_posted(world, troubles, friends):
    ada, *others = friends
    async with troubles.automod("won the day"):
        await win(world, ada, others)
    assert len(posts(world)) == 3
    assert "thing" not in posts(world)[-1]


@pytest.mark.parametrize("kind", ["thread", "private thread", "forum post", "voice chat"])
async def test_it_is_played_in_any_kind_of_channel(world, troubles, friends, kind):
    ada, *others = friends
    await troubles.move_to(kind, friends)
    card = await answer(ada, "a goat")
    await next_day(world)
    for friend in others:
        await vote(friend, card)
    if kind != "voice chat":
        await troubles.set_thread(archived=True)
    await next_day(world)
    assert "a goat" in posts(world)[-1]


async def test_a_deleted_channel_leaves_no_round(world):
    [ada] = world.friends(1)
    await answer(ada, "a goat")
    world.env.backend.delete_channel(world.channel.id)
    await next_day(world)
    assert b"goat" not in await world.dump()


async def test_channels_whose_day_turns_at_once_are_posted_in_one_after_another(world):
    channels = [world.guild.create_text_channel(f"c{n}") for n in range(4)]
    [ada] = world.friends(1)
    for channel in channels:
        await answer(ada, channel=channel)
    await next_day(world)
    times = sorted(posts(world, channel)[1].id >> 22 for channel in channels)
    gaps = [round(later - earlier, -2) for earlier, later in pairwise(times)]
    assert gaps == [posting.GAP_SECONDS * 1000] * 3


async def test_only_someone_who_can_write_starts_it_and_in_five_channels_a_day(world):
    ada, bo = world.friends(2)
    await mute(bo)
    assert "cannot start the daily game" in await refused(world, bo.slash("rackare daily"))
    await answer(ada)
    await answer(bo)
    for number in range(4):
        await to_prompt(ada, world.guild.create_text_channel(f"c{number}"))
    sixth = world.guild.create_text_channel("sixth")
    assert "in 5 channels today" in await refused(world, ada.slash("rackare daily", sixth))
