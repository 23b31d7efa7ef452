"""The daily hand, its scores and its Share."""

import re

import pytest

from bot.games.racko import match, solitaire
from bot.games.racko.types import ONE_HAND
from bot.games.types import Level, Presence
from tests.support.daily import finish_daily, next_day, play_out, take_turn, waste_turn
from tests.support.decks import MANAGER
from tests.support.people import DAY, counted_requests, everything_shown, refused
from tests.support.players import rack
from tests.support.world import World


def par(screen):
    return int(re.search(r"computer took (\d+)", screen.text)[1])


def other_server(world, *friends):
    """The same people as members of a new server, and its channel."""
    guild = world.env.create_guild()
    twins = [type(each)(world, guild.add_member(each.member.user)) for each in friends]
    return guild.create_text_channel("games"), *twins


async def test_everyone_gets_the_same_rack_and_pile_wherever_they_ask(world):
    ada, bo, cy = world.friends(3)
    elsewhere, cy = other_server(world, cy)
    seen = []
    for friend, ask in (
        (ada, lambda: ada.slash("racko daily")),
        (bo, lambda: bo.slash_in_dm("racko daily")),
        (cy, lambda: cy.slash("racko daily", elsewhere)),
    ):
        screen = await ask()
        assert screen.ephemeral
        seen.append([rack(screen), par(screen)])
        for _turn in range(35):  # through a reshuffle
            screen = await waste_turn(friend, screen)
            seen[-1].append(screen.moves)
        await world.restart()
    assert seen[0] == seen[1] == seen[2]
    cards = {*seen[0][0], *(int(take.split()[1]) for _draw, take in seen[0][2:])}
    assert cards <= set(range(1, 41))
    assert len(cards) >= 39
    await next_day(world)
    assert rack(await ada.slash("racko daily")) != seen[0][0]


async def test_two_bots_deal_different_hands_on_one_day(tmp_path):
    racks = []
    for name in "ab":
        async with World(tmp_path / f"{name}.db", seed=None) as world:
            racks.append(rack(await world.friend("Ada").slash("racko daily")))
    assert racks[0] != racks[1]


async def test_par_is_what_the_expert_takes_on_the_hand_that_is_shown(world):
    screen = await world.friend("Ada").slash("racko daily")
    [(seed,)] = await world.env.bot.services.database.execute("SELECT seed FROM daily_deals")
    assert list(match.start(ONE_HAND, [Presence.HERE], seed).hand.racks[0]) == rack(screen)
    assert par(screen) == solitaire.turns_taken(seed, Level.EXPERT)


def test_only_hands_with_a_par_from_8_to_14_are_dealt():
    deals = [solitaire.RackoSolitaire().choose_deal(str(secret)) for secret in range(80)]
    assert {deal.par for deal in deals} == set(range(8, 15))
    assert any(not deal.seed.endswith(":0") for deal in deals)


@pytest.mark.slow
def test_the_expert_is_the_strongest_at_solitaire():
    easy, normal, expert = (
        sum(solitaire.turns_taken(str(seed), level) for seed in range(200)) for level in Level
    )
    assert expert < normal < easy


async def test_it_costs_no_counted_request_and_leaves_the_channel_free(world):
    ada, bo, cy = world.friends(3)
    await world.start("racko", [ada, bo])
    before = everything_shown(world)
    with counted_requests(world) as counted:
        for friend in (ada, cy):
            ending, turns = await finish_daily(friend)
            assert f"{turns} turns, " in ending
        await play_out(bo, await bo.slash_in_dm("racko daily"))
    assert counted == []
    assert everything_shown(world) == before
    assert await world.results() == []


async def test_it_sends_nothing_unasked_for_days(world):
    ada, bo = world.friends(2)
    await finish_daily(ada)
    await take_turn(bo, await bo.slash("racko daily"))
    with counted_requests(world) as counted:
        for _day in range(3):
            await world.wait(DAY)
    await world.restart()
    assert counted == []
    assert everything_shown(world) == {}
    assert await world.env.bot.services.database.execute("SELECT id FROM games") == []


async def test_one_try_follows_its_player_over_places_and_restarts(world):
    [ada] = world.friends(1)
    first = await ada.slash("racko daily")
    drawn = await ada.click(await waste_turn(ada, first), "Draw")
    await world.restart()
    in_dm = await ada.slash_in_dm("racko daily")
    assert (in_dm.text, in_dm.enabled) == (drawn.text, drawn.enabled)
    assert (await ada.click_late(first, "Draw")).enabled == drawn.enabled
    assert "no game here" in await refused(world, ada.slash("racko stop"))

    ending, turns = await play_out(ada, await ada.click(in_dm, in_dm.enabled[-1]))
    await world.restart()
    for again in (await ada.slash("racko daily"), await ada.click_late(first, "Draw"), ending):
        assert f"{turns + 2} turns" in again
        assert again.enabled == ["Review", "Share"]


async def test_asking_twice_at_once_deals_one_hand(world):
    [ada] = world.friends(1)
    table = await ada.slash("scores daily")
    taps = [ada.send_click(table, "Play today's hand") for _tap in range(2)]
    await world.env.settle()
    first, second = map(world.answer, taps)
    assert first.buttons == second.buttons
    assert "Draw" in first.enabled


@pytest.mark.parametrize("down", [False, True], ids=["up", "down at midnight"])
async def test_a_hand_that_has_begun_can_be_finished_after_midnight(world, down):
    [ada] = world.friends(1)
    screen = await ada.slash("racko daily")
    await next_day(world, margin=-60)
    screen = await waste_turn(ada, screen)
    async with world.bot_down(down, seconds=120):
        pass
    ending, _turns = await play_out(ada, screen)
    assert "2026-01-01" in ending
    ending, _turns = await play_out(ada, await ada.click(ending, "Play today's hand"))
    assert "2 days in a row" in ending


async def test_todays_hand_leads_back_to_yesterdays_which_then_mends_the_streak(world):
    [ada] = world.friends(1)
    await finish_daily(ada)
    await next_day(world)
    await waste_turn(ada, await ada.slash("racko daily"))
    await next_day(world)
    ending, _turns = await finish_daily(ada)
    assert "1 day in a row" in ending
    late = await ada.click(ending, "Finish the hand of 2026-01-02")
    assert "turn 2" in late
    await play_out(ada, late)
    again = await ada.slash("racko daily")
    assert "3 days in a row" in again
    assert again.enabled == ["Review", "Share"]


async def test_an_unfinished_hand_ends_with_the_next_day(world):
    [ada] = world.friends(1)
    screen = await ada.slash("racko daily")
    await next_day(world)
    await next_day(world, margin=-60)
    screen = await waste_turn(ada, screen)
    await world.wait(120)
    over = await ada.click(screen, "Draw")
    assert "That day is over" in over
    assert "turn 1" in await ada.click(over, "Play today's hand")


async def test_the_ending_has_turns_against_par_the_streak_and_the_servers_table(world):
    ada, bo = world.friends(2)
    _ending, quick = await finish_daily(ada)
    screen = await bo.slash("racko daily")
    while "turn 31" not in screen:
        screen = await waste_turn(bo, screen)
    ending, rest = await play_out(bo, screen)
    slow = 30 + rest
    assert f"{slow} turns, {slow - par(ending)} more than the computer\n🔥 1 day in a row" in ending
    table = f"🥇 Ada · {quick} turns · 🔥 1\n🥈 Bo (you) · {slow} turns · 🔥 1"
    assert table in ending
    assert table in await bo.slash("scores daily")
    assert table in await bo.click(await bo.slash("scores leaderboard", game="racko"), "Daily")


async def test_a_streak_counts_days_running_and_ends_with_a_missed_one(world):
    ada, bo = world.friends(2)
    for day in (1, 2, 3):
        ending, _turns = await finish_daily(ada)
        assert f"🔥 {day} day" in ending
        await next_day(world)
    today = await bo.slash("scores daily")
    assert "Played yesterday, but not yet today: Ada 🔥 3" in today
    assert "🥇 Ada" in await bo.click(today, "Yesterday")
    assert "3 now, 3 at best" in await bo.slash("scores player", player=ada.member)
    await take_turn(ada, await ada.slash("racko daily"))
    await next_day(world)
    assert "in a row" not in await bo.slash("scores player", player=ada.member)
    assert "0 now, 3 at best" in await ada.slash_in_dm("scores player")
    ending, _turns = await finish_daily(ada)
    assert "1 day in a row (your best is 3)" in ending


async def test_an_old_table_is_not_shared_as_another_days(world):
    [ada] = world.friends(1)
    await finish_daily(ada)
    table, first_day = await ada.slash("scores daily"), str(world.env.now().date())
    await next_day(world)
    assert first_day in await ada.click(table, "Share")
    await next_day(world)
    assert "too old to share" in await refused(world, ada.click(table, "Share"))
    assert "01-02" in await ada.click(table, "Yesterday")


async def test_a_server_lists_only_those_who_played_or_shared_there(world):
    ada, bo = world.friends(2)
    _ending, turns = await play_out(ada, await ada.slash_in_dm("racko daily"))
    elsewhere, ada_there = other_server(world, ada)
    ending = await ada.slash("racko daily")
    assert "Share puts you" in ending
    for view in ("scores daily", "racko daily"):
        assert "Ada" not in await bo.slash(view)
    assert "in a row" not in await bo.slash("scores player", player=ada.member)

    line = await ada.click(ending, "Share")
    assert not line.ephemeral
    assert f"Ada · {turns} turns" in await bo.slash("scores daily")
    assert "Ada" not in await ada_there.slash("scores daily", elsewhere)
    assert "already" in await refused(world, ada.click(ending, "Share"))
    assert "turn 1" in await bo.click(line, "Play today's hand")


async def test_the_shared_line_holds_no_card_and_its_name_stays_text(world):
    rude = world.friend("**@everyone** x.com")
    screen = await rude.slash("racko daily")
    for _turn in range(wasted := par(screen)):  # so as to take more
        screen = await waste_turn(rude, screen)
    ending, turns = await play_out(rude, screen)
    line = await rude.click(ending, "Share")
    day, turns, over = world.env.now().date(), wasted + turns, turns
    name = r"\*\*\@everyone\*\* x\.com"
    assert (
        line.markdown
        == f"Daily Rack-O · {day} · {name}: **{turns}** turns, {over} more than the computer"
    )
    assert (line.files, line.pings) == ({}, [])


async def test_it_is_played_beside_ten_games(world):
    admin = world.friend("Admin", permissions=MANAGER)
    for number in range(10):
        await admin.slash("racko start", world.guild.create_text_channel(f"table-{number}"))
    assert "Draw" in (await admin.slash("racko daily")).enabled


@pytest.mark.parametrize("what", ["player", "everything"])
async def test_an_admin_can_take_it_off_the_table_which_gives_no_second_try(world, what):
    admin, ada = world.friend("Admin", permissions=MANAGER), world.friend("Ada")
    await finish_daily(ada)
    question = await admin.slash("scores remove", **{what: what != "player" or ada.member})
    await admin.click(question, question.enabled[0])
    assert "Ada" not in await admin.slash("scores daily")
    assert "Draw" not in (await ada.slash("racko daily")).buttons


async def test_forgetting_erases_finished_and_unfinished_hands(world):
    shy = world.friend("Zebulon")
    await finish_daily(shy)
    await next_day(world)
    screen = await take_turn(shy, await shy.slash("racko daily"))
    await shy.click(await shy.slash("scores forget-me"), "Forget me")
    assert "Draw" not in (await shy.click(screen, "Draw")).buttons
    files = b"".join(file.read_bytes() for file in world.path.parent.glob("rackbot.db*"))
    for trace in (b"Zebulon", str(shy.id).encode(), shy.id.to_bytes(8)):
        assert trace not in files


async def test_it_is_played_in_swedish(world):
    [ada] = world.friends(1)
    ada.locale = "sv-SE"
    screen = await ada.slash("racko daily")
    assert "Dagens Rack-O · drag 1" in screen
    assert "Du drog" in await ada.click(screen, "Dra")
