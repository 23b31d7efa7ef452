"""`/settings timezone`: the day of both daily games, and the leaderboard's month."""

from datetime import datetime

import pytest

from tests.support.daily import finish_daily, play_out, take_turn
from tests.support.daily_prompt import answer, posts, to_prompt
from tests.support.decks import MANAGER, suggested
from tests.support.people import DAY, HOUR, forget, refused
from tests.support.players import king_round, rack


async def until(world, time):
    """Wait until a time in UTC in 2026, such as "01-02 15:00"."""
    seconds = (datetime.fromisoformat(f"2026-{time}Z") - world.env.now()).total_seconds()
    assert seconds > 0
    await world.wait(seconds)


async def server_in(world, zone, friend):
    """A new server in this zone. Returns its channel, and the friend as a member of it."""
    guild = world.env.create_guild()
    channel = guild.create_text_channel("games")
    admin = world.friend("Admin", permissions=MANAGER, guild=guild)
    await admin.slash("settings", channel, timezone=zone)
    return channel, type(friend)(world, guild.add_member(friend.member.user))


@pytest.mark.parametrize("typed", ["America/New_York", " america/new york ", "New York"])
async def test_a_zone_is_found_as_people_type_it_and_lasts(world, admin, typed):
    assert "Time zone · UTC" in await admin.slash("settings")
    await admin.slash("settings", timezone=typed)
    await world.restart()
    midnight = int(datetime.fromisoformat("2026-01-01T05:00Z").timestamp())
    panel = await admin.slash("settings")
    assert f"Time zone · America/New_York\n-# A new day starts at <t:{midnight}:t>" in panel


@pytest.mark.parametrize("typed", ["Mars", "GMT+1", "../../etc/passwd", "Europe", "localtime"])
async def test_an_unknown_zone_changes_no_setting(world, admin, typed):
    assert "do not know that time zone" in await admin.slash(
        "settings", timezone=typed, language="sv"
    )
    assert "Time zone · UTC" in await admin.slash("settings")


async def test_zones_are_suggested_and_only_a_manager_sets_one(world, friends, admin):
    assert await suggested(admin, "settings", "timezone", "stockh") == ["Europe/Stockholm"]
    assert len(await suggested(admin, "settings", "timezone", "")) == 25
    assert "Manage Server" in await friends[0].slash("settings", timezone="Asia/Tokyo")


async def test_both_daily_games_turn_at_the_servers_midnight(world, admin):
    await answer(admin)
    await admin.slash("settings", timezone="Asia/Tokyo")
    ending, _turns = await finish_daily(admin)
    await until(world, "01-01 14:59")
    assert f"comes at <t:{int(world.env.now().timestamp()) + 60}:t>" in ending
    assert len(posts(world)) == 1
    assert "Draw" not in (await admin.slash("racko daily")).buttons
    await until(world, "01-01 15:01")
    assert "2026-01-02" in posts(world)[1]
    assert "Yesterday's best: Admin" in posts(world)[1]
    assert "Draw" in (await admin.slash("racko daily")).buttons
    await until(world, "01-02 14:59")
    assert len(posts(world)) == 2


@pytest.mark.parametrize(("before", "last_hour"), [("03-28", "03-29 21"), ("10-24", "10-25 22")])
async def test_summer_time_moves_the_post_and_breaks_no_streak(world, admin, before, last_hour):
    await admin.slash("settings", timezone="Europe/Stockholm")
    await until(world, f"{before} 12:00")
    for _day in range(2):
        await answer(admin)
        await finish_daily(admin)
        if len(posts(world)) == 1:
            await world.wait(DAY)
    await until(world, f"{last_hour}:59")
    assert len(posts(world)) == 2
    await world.wait(120)
    assert len(posts(world)) == 3
    await answer(admin)
    assert "3 days in a row" in await to_prompt(admin)
    assert "3 days in a row" in (await finish_daily(admin))[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("America/Los_Angeles", "Asia/Tokyo"),
        ("Pacific/Pago_Pago", "Pacific/Kiritimati"),
        ("UTC", "Europe/Helsinki"),
    ],
)
async def test_a_change_to_the_east_breaks_no_streak_of_one_who_plays_every_day(
    world, admin, old, new
):
    await admin.slash("settings", timezone=old)
    await until(world, "01-02 23:00")
    for day in (1, 2, 3):
        await answer(admin)
        ending, _turns = await finish_daily(admin)
        assert f"🔥 {day} day" in ending
        await world.wait(DAY / 2)
        if day == 1:
            await admin.slash("settings", timezone=new)
        assert f"0 wins · 🔥 {day}" in await admin.slash("scores daily")
        assert f"{day} now" in await admin.slash("scores player")
        await world.wait(DAY / 2)
    await world.wait(DAY)
    assert "🔥 1 day" in (await finish_daily(admin))[0]


async def test_changing_the_zone_back_and_forth_gives_no_second_try_answer_or_post(world, admin):
    await until(world, "01-02 12:00")
    for is_new in (True, False):
        for zone in ("Pacific/Honolulu", "Pacific/Auckland"):
            await admin.slash("settings", timezone=zone)
            if is_new:
                await answer(admin)
            assert "Your answer is in" in await to_prompt(admin)
            assert bool((await finish_daily(admin))[1]) == is_new
    assert len(posts(world)) == 2


async def test_a_person_has_one_try_at_each_date_wherever_they_ask(world):
    ada, bo = world.friends(2)
    east, ada_east = await server_in(world, "Pacific/Kiritimati", ada)
    west, ada_west = await server_in(world, "Pacific/Pago_Pago", ada)
    await until(world, "01-02 10:30")
    begun = await take_turn(ada_east, first := await ada_east.slash("racko daily", east))
    ending, _turns = await finish_daily(ada_west, west)
    assert "2026-01-01" in ending
    assert "2026-01-03" in (await play_out(ada_east, begun))[0]
    ending, _turns = await finish_daily(ada)
    assert "2026-01-02" in ending
    assert "3 now, 3 at best" in await ada.slash("scores player")

    await until(world, "01-04 10:30")
    assert "2026-01-03" in await ada_west.slash("racko daily", west)
    bo_west = type(bo)(world, west.guild.add_member(bo.member.user))
    await finish_daily(ada_east, east)  # A new deal deletes the old ones.
    assert rack(await bo_west.slash("racko daily", west)) == rack(first)


async def test_being_forgotten_gives_no_second_try_further_west(world):
    [ada] = world.friends(1)
    west, ada_west = await server_in(world, "Pacific/Honolulu", ada)
    await take_turn(ada, await ada.slash("racko daily"))
    await forget(ada)
    await world.wait(DAY + HOUR)
    assert "already played today" in await refused(world, ada_west.slash("racko daily", west))
    assert "turn 1" in await ada.slash("racko daily")


async def test_the_month_turns_at_the_servers_midnight_and_follows_a_change(world, friends, admin):
    async def play():
        await world.start("rackare", friends, points_target=1)
        await king_round(world, friends)

    async def games_this_month():
        board = await friends[0].slash("scores leaderboard", period="month")
        return next((count for count in (1, 2) if f" of {count} game" in board), 0)

    await until(world, "01-31 12:00")
    await play()
    await until(world, "01-31 23:30")
    assert await games_this_month() == 1
    await admin.slash("settings", timezone="Europe/Stockholm")
    assert await games_this_month() == 0
    await play()
    assert await games_this_month() == 1
    await admin.slash("settings", timezone="America/Chicago")
    await until(world, "02-01 05:59")
    assert await games_this_month() == 2
    await until(world, "02-01 06:01")
    assert await games_this_month() == 0
