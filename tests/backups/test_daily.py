"""The daily backup, and when copies expire."""

import os
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.app import create_bot
from bot.settings import Settings
from bot.store import copying
from bot.store.database import Database
from bot.store.errors import StoreError
from tests.support.decks import MANAGER
from tests.support.people import DAY, HOUR
from tests.support.players import racko_turn, whose_turn
from tests.support.whole_games import forfeit


def copies(world):
    return sorted((world.path.parent / "backups").glob("*"))


def days(world):
    return [int(copy.name.split(".")[-2][-2:]) for copy in copies(world)]


def made_now(world, path):
    path.write_text("A copy.")
    os.utime(path, (world.env.now().timestamp(),) * 2)
    return path


async def restart_with(world, backup_days):
    settings = Settings(database_path=world.path, backup_days=backup_days, _env_file=None)
    await world.env.restart_bot(create_bot(settings))


def errors(caplog):
    """The errors that have been logged, which then no longer fail the test."""
    logged = [record for record in caplog.records if record.levelname == "ERROR"]
    for record in logged:
        record.levelno = 0
    return [record.getMessage() for record in logged]


@pytest.fixture
def disk(world, monkeypatch):
    """A disk with `room` bytes for the backups, above what is always left free."""
    disk = SimpleNamespace(room=0)

    def usage(_folder):
        used = sum(copy.stat().st_size for copy in copies(world))
        return SimpleNamespace(free=copying.SPARE_BYTES + disk.room - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    return disk


async def test_each_day_has_a_private_copy_and_the_last_seven_are_kept(world):
    await forfeit(world, *world.friends(2))
    await world.restart()
    assert days(world) == [1]
    await world.wait(9 * DAY + HOUR)
    assert days(world) == [4, 5, 6, 7, 8, 9, 10]
    newest = copies(world)[-1]
    with closing(sqlite3.connect(newest)) as copy:
        assert copy.execute("SELECT count(*) FROM results").fetchall() == [(1,)]
    if sys.platform != "win32":
        modes = [stat.S_IMODE(path.stat().st_mode) for path in (newest, newest.parent)]
        assert modes == [0o600, 0o700]


async def test_a_long_stop_costs_no_copy(world):
    await world.wait(DAY + HOUR)
    async with world.bot_down(seconds=20 * DAY):
        pass
    assert days(world) == [1, 2, 22]


async def test_other_copies_expire_and_the_admins_own_files_never_do(world):
    folder = world.path.parent
    theirs = [folder / "rackbot.backup", folder / "backups" / "mine.backup"]
    theirs += [folder / "rackbot.db.format8 - Copy.backup", folder / "rackbot.db.format8-1.backup"]
    theirs.append(folder / "backups" / "rackbot.db.replaced-KEEP.backup")
    theirs.append(folder / "backups" / "other.db.2025-01-01.backup")
    replaced = folder / "backups" / "rackbot.db.replaced-2026-01-01-000000.backup"
    ours = [folder / "rackbot.db.format8.backup", replaced, Path(f"{replaced}-wal")]
    for path in (*theirs, *ours):
        made_now(world, path)
    await world.wait(6 * DAY + HOUR)
    assert all(path.exists() for path in ours)
    await world.wait(2 * DAY)
    assert [path for path in (*theirs, *ours) if path.exists()] == theirs


async def test_with_none_wanted_none_is_made_and_the_old_ones_expire(world):
    await restart_with(world, backup_days=0)
    upgrade = made_now(world, world.path.with_name("rackbot.db.format8.backup"))
    await world.wait(2 * DAY)
    assert days(world) == [1]
    await world.wait(7 * DAY)
    assert (days(world), upgrade.exists()) == ([], False)
    assert "turned off" in await world.friend("Boss", permissions=MANAGER).slash("status")


async def test_a_copy_from_a_wrong_clock_does_not_push_out_todays(world):
    made_now(world, world.path.parent / "backups" / "rackbot.db.2099-01-31.backup")
    await restart_with(world, backup_days=1)
    assert days(world) == [1]


async def test_what_a_kill_left_of_a_copy_is_deleted(world):
    folder = world.path.parent
    drafts = [folder / ".rackbot.db.draft-x", folder / ".rackbot.db.format8.backup.draft-x"]
    drafts.append(folder / "backups" / ".rackbot.db.2025-12-31.backup.draft-x")
    for draft in drafts:
        draft.mkdir()
        (draft / "half").touch()
    await world.restart()
    assert [draft for draft in drafts if draft.exists()] == []


async def test_a_small_disk_keeps_fewer_copies_and_room_for_a_restore(world, disk):
    disk.room = 5 * world.path.stat().st_size + 100_000
    await world.wait(6 * DAY + HOUR)
    assert days(world) == [5, 6, 7]


async def test_a_link_to_nowhere_is_no_copy(world):
    (world.path.parent / "backups" / "rackbot.db.2025-01-01.backup").symlink_to("nowhere")
    await world.wait(DAY + HOUR)
    assert "failed" not in await world.friend("Boss", permissions=MANAGER).slash("status")


async def test_a_copy_that_comes_out_damaged_is_not_kept(world, monkeypatch):
    def check_after_damage(path, check=copying.check):
        if path != world.path:
            path.write_bytes(path.read_bytes()[:-1])
        check(path)

    monkeypatch.setattr(copying, "check", check_after_damage)
    with pytest.raises(StoreError, match="came out damaged"):
        await world.env.bot.services.database.back_up(target := world.path.with_name("copy"))
    assert not target.exists()


async def test_a_full_disk_keeps_the_old_copy_and_is_told_of(world, disk, caplog):
    boss = world.friend("Boss", permissions=MANAGER)
    await world.wait(DAY + HOUR / 2)
    assert days(world) == [1]
    assert "Free 1 MB" in errors(caplog)[0]
    assert "my disk is nearly full" in await boss.slash("status")
    disk.room = 10**9
    await world.wait(HOUR)
    assert days(world) == [1, 2]
    assert "failed" not in await boss.slash("status")


async def test_a_damaged_database_replaces_no_good_copy_though_room_is_short(world, disk, caplog):
    disk.room = 10**9
    await restart_with(world, backup_days=3)
    await world.wait(2 * DAY)
    await world.wait(HOUR / 4)
    disk.room = 3 * world.path.stat().st_size
    with closing(sqlite3.connect(world.path, isolation_level=None)) as other:
        other.executescript(
            "CREATE TABLE spoilt (x); INSERT INTO spoilt VALUES (NULL);"
            "PRAGMA writable_schema = ON; UPDATE sqlite_master "
            "SET sql = 'CREATE TABLE spoilt (x NOT NULL)' WHERE name = 'spoilt'"
        )
    await world.wait(DAY + HOUR / 2)
    assert days(world) == [1, 2, 3]
    assert "is damaged" in errors(caplog)[0]
    assert "database is damaged" in await world.friend("Boss", permissions=MANAGER).slash("status")


async def test_moves_and_forget_me_go_on_while_a_copy_is_being_read(world):
    *friends, cy = world.friends(3)
    await world.start("racko", friends)
    database = world.env.bot.services.database
    with copying.connect(world.path, "ro") as copier:
        copier.execute("BEGIN")
        copier.execute("SELECT * FROM games").fetchall()
        await racko_turn(mover := whose_turn(friends))
        # If it waited for the copier now, the tap would never be answered.
        await database.execute("PRAGMA busy_timeout = 100000")
        await cy.click(await cy.slash("scores forget-me"), "Forget me")
    assert whose_turn(friends) is not mover
    assert await database.execute("PRAGMA busy_timeout") == [(500,)]


async def test_a_copy_needs_no_turn_at_the_bots_connection(tmp_path):
    async with await Database.open(tmp_path / "db") as database, database.transaction() as store:
        await store.execute("INSERT INTO servers VALUES (1, '{}')")
        await database.back_up(tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT * FROM servers").fetchall() == []
