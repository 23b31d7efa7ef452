"""Players who miss their deadlines, and tables that are idle."""

import pytest

from tests.support.people import DAY, MINUTE, nothing_changes, refused, run_out
from tests.support.players import king, king_round, lay, past_result, racko_turn, whose_turn


async def miss_turns(world, friends, absentee, turns=2):
    """Have the others play Rack-O until the absentee has missed this many turns."""
    for _turn in range(turns):
        while (friend := whose_turn(friends)) is not absentee:
            await racko_turn(friend)
        await run_out(world)


async def test_nobody_waits_for_someone_who_has_missed_two_turns(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("racko", friends)
    await miss_turns(world, friends, cy, turns=1)
    assert "(away)" not in world.board
    await miss_turns(world, friends, cy, turns=1)
    assert "Cy 0 (away)" in world.board
    for friend in (ada, bo, ada, bo):
        assert f"Waiting for {friend.name}" in world.board
        await racko_turn(friend)
    await cy.tap("I'm back")
    await racko_turn(ada)
    await racko_turn(bo)
    assert whose_turn(friends) is cy


async def test_two_misses_with_a_move_between_make_nobody_away(world):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends)
    await miss_turns(world, friends, bo, turns=1)
    await racko_turn(ada)
    await racko_turn(bo)
    await miss_turns(world, friends, bo, turns=1)
    assert "(away)" not in world.board


async def test_the_crown_skips_someone_away_and_any_click_brings_them_back(world):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    for ruler, writer in ((ada, bo), (bo, ada)):
        await lay(writer)
        await lay(di)
        await run_out(world)
        await ruler.tap("Read all", "A")
        await past_result(world)
    assert "Cy 0 (away)" in world.board
    assert king(world, friends) is di
    await king_round(world, [ada, bo, di])
    assert "round 4" in world.board
    await cy.click(world.board, "My cards")
    assert "(away)" not in world.board


async def test_the_next_person_hosts_when_the_host_is_away(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("racko", friends)
    await miss_turns(world, friends, ada)
    assert "Ask Bo" in await refused(world, cy.click(world.board, "Pause"))
    assert "Paused" in await bo.click(world.board, "Pause")


async def test_a_game_with_one_person_present_pauses_until_another_is_back(world):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends, computers=1)
    await miss_turns(world, friends, bo)
    assert "Paused until someone comes back" in world.board
    assert "Paused" in ada.view
    with nothing_changes(world):
        await world.wait(60 * MINUTE)
    await bo.tap("I'm back")
    assert "Waiting for Ada" in world.board


@pytest.mark.parametrize("game", ["racko", "rackare"])
async def test_when_everyone_walks_away_the_bot_goes_quiet_and_frees_the_channel(world, game):
    *friends, di = world.friends(4)
    await world.start(game, friends)
    await world.wait(10 * MINUTE)
    assert "Paused" in world.board
    with nothing_changes(world):
        await world.wait(10 * MINUTE)
    assert "Di (host)" in await di.slash("racko start")
    assert await world.results() == []


async def idle_lobby(world, ada, pace):
    await ada.slash("rackare start", pace=pace)


async def paused_game(world, ada, pace):
    await world.start("racko", [ada, world.friend("Cy")], pace=pace)
    await ada.click(world.board, "Pause")


async def solo_game(world, ada, pace):
    await world.start("racko", [ada], computers=1, pace=pace)


idle_tables = pytest.mark.parametrize("set_up", [idle_lobby, paused_game, solo_game])


@idle_tables
@pytest.mark.parametrize(("pace", "seconds"), [("live", 10 * MINUTE), ("relaxed", DAY)])
async def test_anyone_may_replace_an_idle_table(world, set_up, pace, seconds):
    ada, bo = world.friends(2)
    await set_up(world, ada, pace)
    await world.wait(seconds - 5)
    assert "in a thread" in await refused(world, bo.slash("racko start"))
    await world.wait(5)
    await bo.slash("racko start")
    old, new = world.screens()
    assert "lay idle" in old
    assert "Bo (host)" in new


@idle_tables
@pytest.mark.parametrize(("pace", "seconds"), [("live", DAY), ("relaxed", 14 * DAY)])
async def test_an_idle_table_closes_itself_on_time_over_a_restart(world, set_up, pace, seconds):
    await set_up(world, world.friend("Ada"), pace)
    await world.wait(seconds / 2)
    await world.restart()
    await world.wait(seconds / 2 - 5)
    assert "lay idle" not in world.board
    await world.wait(5)
    assert "lay idle" in world.board
    assert await world.results() == []


async def test_a_slow_game_in_play_is_not_replaced(world):
    *friends, cy = world.friends(3)
    await world.start("racko", friends, pace="relaxed")
    await world.wait(1.5 * DAY)
    assert "in a thread" in await refused(world, cy.slash("racko start"))
