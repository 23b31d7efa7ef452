"""A database that is locked, full or damaged."""

import sqlite3
from contextlib import closing

import pytest

from bot.store.database import Database
from bot.store.errors import StoreError
from tests.support.decks import MANAGER
from tests.support.people import DAY
from tests.support.players import lay_all, letter_of, points, racko_turn, whose_turn


def other_program(world):
    return closing(sqlite3.connect(world.path, isolation_level=None))


async def test_a_locked_database_refuses_the_move_and_the_game_stays_as_it_was(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    mover = whose_turn(friends)
    before = mover.view
    with other_program(world) as other:
        other.execute("BEGIN IMMEDIATE")
        refusal = await mover.tap("Draw")
        assert refusal.ephemeral
        assert "locked" in refusal
        assert mover.view.text == before.text
    assert "You drew" in await mover.tap("Draw")


async def test_a_locked_database_costs_no_turn(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    await world.wait(89)
    with other_program(world) as other:
        other.execute("BEGIN IMMEDIATE")
        await world.wait(2)
    await world.wait(50)
    assert "discarded" not in world.board
    await world.wait(10)
    assert "discarded" in world.board


async def test_a_vote_that_could_not_be_stored_is_read_again(world):
    await world.env.bot.services.database.execute("PRAGMA busy_timeout = 0")
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy")
    laid = await lay_all(world, friends)
    await ada.tap("Read all")
    with other_program(world) as other:
        other.execute("BEGIN IMMEDIATE")
        await ada.react(world.board, letter_of(world, laid[bo]))
    await world.wait(100)
    assert points(world.board, bo) == 1


async def test_a_full_disk_refuses_the_move_and_the_game_stays_as_it_was(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    mover, database = whose_turn(friends), world.env.bot.services.database
    # Every write now needs new pages, and SQLite may have none.
    await database.execute("CREATE TABLE ballast (weight)")
    await database.execute(
        "CREATE TEMP TRIGGER grow BEFORE UPDATE ON games "
        "BEGIN INSERT INTO ballast VALUES (zeroblob(50000)); END"
    )
    await database.execute("PRAGMA max_page_count = 1")
    assert "disk is full" in await mover.tap("Draw")
    await database.execute("DROP TRIGGER grow")
    assert "You drew" in await mover.tap("Draw")


async def test_one_unreadable_game_is_set_aside_and_the_others_run(world, caplog):
    ada, bo = world.friends(2)
    await world.start("racko", [ada], computers=1)
    other = world.guild.create_text_channel("other")
    await bo.slash("racko start", other, computers=1)
    with other_program(world) as program:
        program.execute("UPDATE games SET snapshot = x'ff00' WHERE rowid = 2")
    await world.restart()

    before = ada.view
    await racko_turn(ada)
    assert ada.view.buttons != before.buttons
    assert "could not load" in await bo.click(world.board_in(other), "Deal")
    assert "Deal" in (await bo.slash("racko start", other)).buttons
    assert "is set aside" in caplog.text
    with other_program(world) as program:
        kept = program.execute("SELECT snapshot FROM games WHERE set_aside NOTNULL").fetchall()
    assert kept == [(b"\xff\x00",)]


@pytest.mark.parametrize("then", ["a month passes", "forget-me", "it can be read again"])
async def test_an_unreadable_game_has_a_copy_until(world, caplog, then):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1)
    with other_program(world) as program:
        program.execute("UPDATE games SET snapshot = '!' || snapshot")
    for _start in range(2):
        await world.restart()
        await world.wait(3 * DAY)
    [copy] = world.path.parent.glob("rackbot.db.game-*.json")
    assert str(ada.id) in copy.read_text()
    assert str(copy) in caplog.text
    assert "could not load" in await world.friend("Boss", permissions=MANAGER).slash("status")

    if then == "a month passes":
        await world.wait(25 * DAY)
    elif then == "forget-me":
        await ada.click(await ada.slash("scores forget-me"), "Forget me")
    else:
        with other_program(world) as program:
            program.execute("UPDATE games SET snapshot = substr(snapshot, 2)")
        await world.restart()
        assert "You drew" in await ada.tap("Draw")
    assert not copy.exists()
    with other_program(world) as program:
        games = program.execute("SELECT set_aside FROM games").fetchall()
    assert games == ([(None,)] if then == "it can be read again" else [])


@pytest.mark.parametrize("begin", [Database.transaction, Database.inline_transaction])
async def test_a_transaction_that_fails_stores_nothing(tmp_path, begin):
    async def store_twice(database):
        async with begin(database) as store:
            await store.execute_many("INSERT INTO timers VALUES (?, '', 0)", [("a",), ("b",)])
            assert await store.execute("SELECT job FROM timers") == [("a",), ("b",)]
            await store.execute("INSERT INTO timers VALUES ('a', '', 0)")

    async with await Database.open(tmp_path / "rackbot.db") as database:
        with pytest.raises(StoreError):
            await store_twice(database)
        assert await database.execute("SELECT job FROM timers") == []


async def test_a_locked_database_refuses_a_daily_tap_and_keeps_nothing_of_it(world):
    [ada] = world.friends(1)
    hand = await ada.slash("rackare daily")
    with other_program(world) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked or busy" in await ada.click(hand, "1")
    assert "Undo" not in (await ada.slash("rackare daily")).enabled
    assert "Undo" in (await ada.click(hand, "1")).enabled
