"""Last month's leaderboard, each month's champions and their trophies."""

import re

import pytest

from tests.support import daily_prompt
from tests.support.daily import next_day
from tests.support.forms import win_with
from tests.support.people import DAY, HOUR, forget
from tests.support.players import racko_turn
from tests.support.whole_games import forfeit, rackare

ADA_IS_CHAMPION = "January's champion at Rack-O is Ada, with 2 wins."


async def days_later(world, days):
    async with world.bot_down(seconds=days * DAY):
        pass


async def trophies(friend):
    found = re.findall(r"🏆 Champion of (.+)", (await friend.slash("scores player")).text)
    return ", ".join(found)


@pytest.fixture
async def january(world, friends):
    """Ada has won twice and Bo once, and it is now 2 February."""
    ada, bo, cy = friends
    for pair in ((ada, bo), (bo, cy), (ada, cy)):
        await forfeit(world, *pair)
    assert await trophies(ada) == ""
    await days_later(world, 32)


async def test_the_standings_say_how_the_month_stands_in_one_line(world):
    ada, bo, cy, di = world.friends(4)
    await forfeit(world, bo, ada)
    assert "Wins in January so far: Bo 1" in world.board.text.splitlines()[-1]
    for winner in (ada, ada, cy, di):
        await forfeit(world, winner, bo)
    assert "Wins in January so far: Ada 2, Cy 1, Di 1 and 1 more" in world.board
    assert "champion" not in world.board


async def test_last_months_table_is_kept_while_this_months_goes_on(world, friends, january):
    ada, _bo, cy = friends
    await forfeit(world, cy, ada)
    last = await cy.slash("scores leaderboard", period="last-month")
    assert "Rack-O · January 2026\n🥇 Ada · won 2 of 2 games\n🥈 Bo · won 1 of 2" in last
    this = await cy.click(last, "This month")
    assert "🥇 Cy (you) · won 1 of 1 game" in this
    assert (await cy.click(this, "Last month")).text == last.text
    await days_later(world, 60)
    assert "Nobody played that month" in await cy.slash("scores leaderboard", period="last-month")


async def test_the_first_standings_of_a_month_name_the_champion_and_no_later_ones(
    world, friends, january
):
    ada, bo, _cy = friends
    await forfeit(world, bo, ada)
    assert ADA_IS_CHAMPION in world.board
    assert "Wins in February so far: Bo 1" in world.board
    await world.restart()
    await forfeit(world, bo, ada)
    assert sum("champion" in each for each in world.screens()) == 1


async def test_the_daily_post_names_the_champion_if_it_comes_first(world, friends):
    ada, bo, _cy = friends
    await forfeit(world, ada, bo)
    await forfeit(world, ada, bo)
    await days_later(world, 29)
    for _day in range(3):
        await daily_prompt.answer(bo)
        await next_day(world)
    await forfeit(world, bo, ada)
    [named] = [each for each in world.screens() if "champion" in each]
    assert ADA_IS_CHAMPION in named
    assert "Daily Rackare! · 2026-02-01" in named


async def test_each_game_has_its_champion_and_a_tie_is_shared(world, friends):
    ada, bo, cy = friends
    await rackare(world, friends, [cy, bo])
    await forfeit(world, ada, bo)
    await forfeit(world, bo, ada)
    await days_later(world, 31)
    await forfeit(world, cy, ada)
    assert "January's champion at Rackare! is Cy, with 1 win." in world.board
    assert "January's champions at Rack-O are Ada, Bo, with 1 win each." in world.board
    assert [await trophies(each) for each in friends] == ["January 2026"] * 3


async def test_trophies_add_up_over_the_months(world, friends, january):
    ada, bo, _cy = friends
    await forfeit(world, ada, bo)
    assert [await trophies(each) for each in friends] == ["January 2026", "", ""]
    await days_later(world, 365)
    assert await trophies(ada) == "February 2026, January 2026"


async def test_a_removal_passes_the_trophy_on(world, friends, admin, january):
    ada, bo, _cy = friends
    await admin.click(await admin.slash("scores remove", player=ada.member), "Remove")
    assert (await trophies(ada), await trophies(bo)) == ("", "January 2026")


async def test_a_champion_who_is_forgotten_is_named_by_a_stand_in(world, friends, january):
    ada, bo, cy = friends
    await forget(ada)
    await forfeit(world, bo, cy)
    assert re.search(r"champion at Rack-O is (?!Ada|Bo).+, with 2 wins", world.board.text)
    assert (await trophies(ada), await trophies(bo)) == ("", "")


async def test_a_kept_game_that_named_a_champion_forgets_them(world, friends, january):
    ada, bo, cy = friends
    others = [cy, bo, world.friend("Di")]
    await world.start("rackare", others, points_target=1, haiku=False)
    await win_with(world, others, cy, "a written winner")
    assert ADA_IS_CHAMPION in world.board
    await forget(ada)
    stored = await world.dump()
    assert b"Ada" not in stored
    assert str(ada.id).encode() not in stored


async def test_the_month_of_a_win_goes_by_the_servers_midnight(world, friends, admin):
    ada, bo, _cy = friends
    async with world.bot_down(seconds=31 * DAY - HOUR // 2):
        pass
    await forfeit(world, ada, bo)
    await world.wait(HOUR)
    assert await trophies(ada) == "January 2026"
    await admin.slash("settings", timezone="Europe/Stockholm")
    assert await trophies(ada) == ""


async def test_games_in_a_dm_make_no_champion(world, friends):
    ada = friends[0]
    while not any(result.players[0].won for result in await world.results()):
        await ada.slash_in_dm("racko start", hands_played=1, level="easy")
        while "wins" not in ada.dms[-1]:
            await racko_turn(ada)
    await days_later(world, 31)
    record = await ada.slash_in_dm("scores player")
    assert "won 1 of" in record
    assert "Champion" not in record


async def test_the_champion_is_named_in_swedish(world, friends, admin, january):
    ada, bo, _cy = friends
    await admin.slash("settings", language="sv")
    await ada.slash("racko start")
    await bo.click(world.board, "Gå med")
    await ada.click(world.board, "Dela ut")
    await ada.click(await ada.slash("racko leave"), "Lämna")
    assert "Mästare i Rack-O i januari blev Ada, med 2 vinster." in world.board
    assert "🏆 Mästare i januari 2026" in await ada.slash("scores player")
