"""Whom the leaderboards list, under which names, and what they say of their numbers."""

import pytest

from tests.support.daily import finish_daily
from tests.support.people import DAY
from tests.support.whole_games import forfeit, ratings


async def rename(world, friend, name):
    world.env.backend.edit_member(world.guild.id, friend.id, {"nick": name})
    await world.env.settle()


async def test_the_board_says_what_its_number_means(world, friends):
    ada, bo, _cy = friends
    await forfeit(world, ada, bo)
    assert "The number is a rating. It starts at 1000" in await ada.slash(
        "scores leaderboard", period="all"
    )
    assert "rating" not in await ada.slash("scores leaderboard", period="month")


@pytest.mark.parametrize("period", ["month", "all"])
async def test_her_own_leaderboard_has_her_new_name(world, friends, period):
    ada, bo, _cy = friends
    await forfeit(world, ada, bo)
    await rename(world, ada, "Berit")
    assert "🥇 Berit (you)" in await ada.slash("scores leaderboard", period=period)


async def test_a_name_follows_at_any_command_and_outlasts_a_removal(world, friends, admin):
    ada, bo, cy = friends
    await finish_daily(ada)
    await forfeit(world, ada, bo)
    await forfeit(world, bo, cy)
    await rename(world, ada, "Berit")
    assert "Ada" in await ratings(bo, "racko")
    await ada.slash("help")
    await admin.click(await admin.slash("scores remove", player=cy.member), "Remove")
    assert await ratings(bo, "racko") == {"Berit": 1050, "Bo": 950}
    assert "Berit" in await bo.slash("scores daily")


async def test_whoever_has_not_played_for_90_days_is_left_out_until_they_play(world, friends):
    ada, bo, cy = friends
    await forfeit(world, ada, bo)
    async with world.bot_down(seconds=89 * DAY):
        pass
    await forfeit(world, cy, bo)
    assert list(await ratings(bo, "racko")) == ["Ada", "Cy", "Bo"]
    await world.wait(2 * DAY)
    assert "🥇 Cy" in await bo.slash("scores leaderboard", period="all")
    assert "rating 1050" in await bo.slash("scores player", player=ada.member)
    await forfeit(world, ada, cy)
    assert next(iter(await ratings(bo, "racko"))) == "Ada"
