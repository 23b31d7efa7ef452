"""A mix of decks is stored with the game that uses it, and for no longer."""

import sqlite3
from contextlib import closing
from itertools import combinations

import pytest

from tests.support.decks import MANAGER, bring, sheet
from tests.support.options import set_options
from tests.support.players import king_round

NAMES = ("ant", "bee", "cod", "doe", "elk")
MIXES = [", ".join(names) for size in range(1, 6) for names in combinations(NAMES, size)]


@pytest.fixture
async def admin(world):
    admin = world.friend("Admin", permissions=MANAGER)
    for name in NAMES:
        await bring(admin, name)
    return admin


def run_sql(world, sql):
    with closing(sqlite3.connect(world.path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def mixes(world):
    """How many mixes are in the database, and how many in memory."""
    [(stored,)] = run_sql(world, "SELECT count(*) FROM deck_versions")
    return stored, len(world.env.bot.services.library.versions)


async def test_refused_starts_store_nothing(world, admin):
    await admin.slash("racko start")
    before = await world.dump()
    for decks in MIXES:
        assert "already has a game" in await admin.slash("rackare start", decks=decks)
    assert await world.dump() == before
    assert mixes(world) == (0, 0)


async def test_a_refused_option_or_deal_stores_nothing(world, admin):
    [bo] = world.friends(1)
    await bring(admin, "few", sheet("few", answers=15))
    await admin.slash("rackare start", decks="ant")
    await admin.slash("decks hide", card="ant 17")  # The mix is now another.
    before = await world.dump()
    assert "have too few" in await set_options(admin, "few")
    assert "Only the host" in await bo.click(world.board, "Deal")
    assert "at least 2 people" in await admin.click(world.board, "Deal")
    assert await world.dump() == before
    assert mixes(world) == (1, 1)


async def test_a_refused_rematch_or_join_stores_nothing(world, admin):
    friends = world.friends(3)
    await world.start("rackare", friends, decks="ant", points_target=1)
    await king_round(world, friends)
    standings = world.board
    await admin.slash("racko start")
    assert "already has a game" in await friends[0].click(standings, "Rematch")
    assert "already has a game" in await friends[0].slash("rackare join")
    assert mixes(world) == (0, 0)


async def test_a_lobby_keeps_only_its_last_mix_and_none_once_it_is_stopped(world, admin):
    await admin.slash("rackare start")
    for name in NAMES:
        await set_options(admin, name)
        assert f"deck: {name}" in world.board
        assert mixes(world) == (1, 1)
    await admin.slash("rackare stop")
    assert mixes(world) == (0, 0)


async def test_a_mix_stays_for_another_game_even_one_that_is_set_aside(world, admin):
    friends, other = world.friends(3), world.guild.create_text_channel("other")
    await world.start("rackare", friends, decks="ant")
    run_sql(world, "UPDATE games SET snapshot = '!' || snapshot")
    await world.restart()
    await admin.slash("rackare start", other, decks="ant")
    await admin.slash("rackare stop", other)
    run_sql(world, "UPDATE games SET snapshot = substr(snapshot, 2)")
    await world.restart()
    await king_round(world, friends)


@pytest.mark.parametrize("table", ["games", "deck_versions"])
async def test_a_game_and_its_mix_are_written_together_or_not_at_all(world, admin, table):
    stop = f"CREATE TRIGGER stop BEFORE INSERT ON {table} BEGIN SELECT raise(ABORT, 'no'); END"
    run_sql(world, stop)
    assert "database failed" in await admin.slash("rackare start")
    assert mixes(world) == (0, 0)
    assert run_sql(world, "SELECT id FROM games") == []
    run_sql(world, "DROP TRIGGER stop")
    await admin.slash("rackare start")
    assert mixes(world) == (1, 1)


async def test_a_mix_that_an_older_version_left_goes_at_the_next_start(world):
    run_sql(world, """INSERT INTO deck_versions VALUES ('old', '{"prompts":[],"answers":[]}')""")
    await world.restart()
    assert mixes(world) == (0, 0)
