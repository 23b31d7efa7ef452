"""`rackbot restore`, and a start on a database that needs it."""

import asyncio
import os
import re
import shlex
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from bot.backups import forgotten
from bot.backups.copies import Copies
from bot.cli import app
from bot.cli.support import CommandError
from bot.store import copying, schema
from bot.store.database import Database
from tests.support.fake_discord.server import TOKEN
from tests.support.people import DAY, HOUR
from tests.support.players import finish_racko
from tests.support.whole_games import forfeit

FORMATS = Path(__file__).parents[1] / "store" / "formats"


@pytest.fixture(autouse=True)
def _in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", "rackbot.db")
    monkeypatch.setattr(sys.modules["bot.cli.restore"], "set_up_logging", lambda _level: None)


def restore_now(file, given=None):
    arguments = ["restore", str(file)]
    return CliRunner().invoke(app, arguments, input=given, catch_exceptions=False).output


async def restore(file, given=None):
    return await asyncio.to_thread(restore_now, file, given)


async def restore_in(world, loopback, file):
    async with world.bot_down():
        code, output = await loopback.outcome("restore", str(file))
        stored = world.path.read_bytes()
    assert code == 0
    return output, stored


async def make(path, note):
    """A database whose last page is the end of a long text, which SQLite does not check."""
    async with await Database.open(Path(path)) as database:
        await database.execute("INSERT INTO deck_versions VALUES (?, ?)", (note, "x" * 20_000))
    return Path(path)


def notes(path):
    copying.check(Path(path), "rw")
    with closing(sqlite3.connect(path)) as connection:
        return {note for (note,) in connection.execute("SELECT version FROM deck_versions")}


async def killed_with_a_change_in_its_wal(path):
    source = await make(f"{path}.source", "old")
    with closing(sqlite3.connect(source, isolation_level=None)) as connection:
        connection.execute("INSERT INTO deck_versions VALUES ('latest', '')")
        for ending in ("", "-wal"):
            shutil.copyfile(f"{source}{ending}", f"{path}{ending}")


def replaced():
    return sorted(Path("backups").glob("*replaced*.backup"))


async def forget(friend):
    await friend.click(await friend.slash("scores forget-me"), "Forget me")


async def test_a_game_goes_on_from_a_backup_made_in_the_middle_of_it(loopback, world):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1, hands_played=1)
    drawn = await ada.tap("Draw")
    assert (await loopback.outcome("backup", "my copy #1.backup"))[0] == 0
    await ada.tap(drawn.enabled[-1])
    await finish_racko(world, [ada])

    output, _stored = await restore_in(world, loopback, "my copy #1.backup")
    assert await world.results() == []
    await ada.slash("racko board")
    assert (await ada.slash("racko rack")).enabled == drawn.enabled
    await ada.tap(drawn.enabled[-1])
    await finish_racko(world, [ada])
    assert len(await world.results()) == 1
    [kept] = replaced()
    assert kept.name in output


SPOILT = {
    "cut in half": lambda whole: whole[: len(whole) // 2],
    "cut by a page": lambda whole: whole[:-4096],
    "cut by a byte": lambda whole: whole[:-1],
    "overwritten": lambda whole: whole[:8192] + b"\xff" * 4096 + whole[12288:],
    "with its schema overwritten": lambda whole: whole.replace(b"CREATE TABLE", b"\xff" * 12),
    "empty": lambda whole: b"",
    "text": lambda whole: b"Dear diary",
    "newer": lambda whole: whole[:60] + (999).to_bytes(4) + whole[64:],
    "another program's": lambda whole: whole.replace(b"result_players", b"recipe_authors"),
}


@pytest.mark.parametrize("spoil", SPOILT.values(), ids=SPOILT)
async def test_a_bad_backup_is_refused_and_nothing_changes(tmp_path, spoil):
    before = (await make("rackbot.db", "old")).read_bytes()
    backup = await make("copy", "backup")
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(CommandError, match=r"^copy .* Nothing was restored"):
        await restore("copy")
    assert Path("rackbot.db").read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} <= {"rackbot.db", "rackbot.db.lock", "copy"}


async def test_it_is_refused_while_the_bot_runs(loopback):
    await make("copy", "backup")
    async with loopback.running(DISCORD_TOKEN=TOKEN):
        await loopback.fake.gateway.connected.wait()
        assert "Stop it first" in await loopback.refusal("restore", "copy")
    assert notes("rackbot.db") == set()


async def test_it_is_refused_while_another_program_has_the_database_open():
    await make("rackbot.db", "old")
    await make("copy", "backup")
    with closing(sqlite3.connect("rackbot.db")) as other:
        other.execute("SELECT * FROM games").fetchall()
        with pytest.raises(CommandError, match="Another program"):
            await restore("copy")
    assert notes("rackbot.db") == {"old"}


async def test_a_restore_can_be_undone_by_a_name_in_backups():
    await killed_with_a_change_in_its_wal("rackbot.db")
    await restore("-", (await make("copy", "backup")).read_bytes())
    assert notes("rackbot.db") == {"backup"}
    await restore(replaced()[0].name)
    assert notes("rackbot.db") == {"old", "latest"}
    assert [notes(each) for each in replaced()] == [{"old", "latest"}, {"backup"}]
    with pytest.raises(CommandError, match=re.escape(replaced()[0].name)):
        await restore("no such file")


async def test_a_copy_made_by_hand_is_restored_with_its_latest_changes():
    await killed_with_a_change_in_its_wal("by hand.db")
    assert "forget-me" in await restore("by hand.db")
    assert notes("rackbot.db") == {"old", "latest"}


async def test_a_kill_between_any_two_steps_leaves_a_whole_database(tmp_path, monkeypatch):
    await killed_with_a_change_in_its_wal("rackbot.db")
    await make("copy", "backup")
    moments = []

    def with_snapshot(step):
        def snapshot_and_step(*arguments, **options):
            moments.append({file.name: file.read_bytes() for file in tmp_path.glob("rackbot.db*")})
            result = step(*arguments, **options)
            moments.append({file.name: file.read_bytes() for file in tmp_path.glob("rackbot.db*")})
            return result

        return snapshot_and_step

    with monkeypatch.context() as patch:
        for owner, step in (Path, "unlink"), (Path, "replace"), (shutil, "copyfile"):
            patch.setattr(owner, step, with_snapshot(getattr(owner, step)))
        await restore("copy")
    found = []
    for number, files in enumerate(moments):
        (folder := tmp_path / str(number)).mkdir()
        for name, content in files.items():
            (folder / name).write_bytes(content)
        found.append(notes(folder / "rackbot.db"))
    assert found == [{"old", "latest"}] * (len(found) - 1) + [{"backup"}]


@pytest.mark.parametrize("damage", ["overwritten", "cut by a byte", "text", "empty"])
async def test_a_damaged_database_names_the_newest_good_copy_and_a_command_that_works(
    loopback, damage
):
    Path("backups").mkdir()
    await make("backups/rackbot.db.2026-03-01.backup", "older")
    await make("backups/rackbot.db.2026-03-02.backup", "good")
    await make("backups/rackbot.db.replaced-2026-03-02-120000.backup", "unwanted")
    for path in ("backups/rackbot.db.2026-03-03.backup", "rackbot.db"):
        file = await make(path, "lost")
        file.write_bytes(SPOILT[damage](file.read_bytes()))

    message = await loopback.refusal(DISCORD_TOKEN=TOKEN)
    assert loopback.fake.logins == 0
    [command] = re.findall(r"^  rackbot restore (.+)", message, re.MULTILINE)
    await restore(*shlex.split(command))
    assert notes("rackbot.db") == {"good"}
    assert len(replaced()) == 1 + (damage != "empty")


async def test_whoever_was_forgotten_since_the_backup_stays_forgotten(loopback, world):
    ada, bo, cy = world.friends(3)
    zed = world.friend("Zedekiah")
    await forfeit(world, zed, bo)
    await zed.slash("racko daily")
    await zed.slash("decks add", card="a suggestion")
    await world.start("rackare", [ada, zed, bo, cy], pace="relaxed")
    await world.wait(DAY + HOUR)
    await forget(zed)
    await world.wait(3 * DAY)  # Their day of sitting out is long over.

    for _restore in range(2):  # The record must come through one restore, for the next.
        output, stored = await restore_in(world, loopback, "rackbot.db.2026-01-02.backup")
        assert "now are again: 1." in output
        assert "Ask anyone" not in output
        assert b"Zedekiah" not in stored
        assert str(zed.id).encode() not in stored
        assert str(zed.id).encode() not in await world.dump()
        for copy in (*world.path.parent.glob("backups/*-0[3-5].backup"), *replaced()):
            copy.unlink()
    assert "Bo" in await ada.slash("scores history")
    assert "Anon" in await ada.slash("rackare board")
    assert "Deal" in (await zed.slash("racko start", world.guild.create_text_channel("b"))).buttons


async def test_a_later_copy_says_who_was_forgotten_if_the_database_cannot(loopback, world):
    await forfeit(world, zed := world.friend("Zedekiah"), world.friend("Bo"))
    await world.wait(DAY + HOUR)
    await forget(zed)
    await world.wait(DAY)
    async with world.bot_down():
        world.path.write_bytes(b"Damaged.")
        _code, output = await loopback.outcome("restore", "rackbot.db.2026-01-02.backup")
        assert b"Zedekiah" not in world.path.read_bytes()
    assert "Ask anyone who used /scores forget-me" in output


@pytest.mark.parametrize("days_later", [2, 32])
async def test_whoever_came_back_before_the_backup_is_not_forgotten_again(
    loopback, world, days_later
):
    zed, bo = world.friend("Zedekiah"), world.friend("Bo")
    await forget(zed)
    await world.env.bot.services.database.back_up(Path("early"))
    await world.wait(days_later * DAY)
    await forfeit(world, zed, bo)
    await world.env.bot.services.database.back_up(Path("late"))
    kept = await world.env.bot.services.database.execute("SELECT 1 FROM forgotten WHERE person")
    assert bool(kept) == (days_later < 30)
    async with world.bot_down():
        for file in ("early", "late"):
            assert (await loopback.outcome("restore", file))[0] == 0
    assert "Zedekiah" in await bo.slash("scores history")


@pytest.mark.parametrize("version", [3, 8])
@pytest.mark.parametrize("is_in_it", [False, True])
async def test_a_releases_backup_keeps_its_format_unless_someone_must_be_forgotten(
    version, is_in_it
):
    backup = shutil.copyfile(FORMATS / f"{version}.sqlite", "copy")
    with closing(sqlite3.connect(backup)) as connection:
        [(user_id,)] = connection.execute("SELECT min(user_id) FROM result_players")
    async with await Database.open(Path("rackbot.db")) as database:
        await forgotten.note(database, user_id if is_in_it else 5, now=1.0)
    await restore(backup)
    with closing(sqlite3.connect("rackbot.db")) as connection:
        [(restored,)] = connection.execute("PRAGMA user_version")
        has_them = str(user_id) in "".join(connection.iterdump())
    assert (restored, has_them) == (
        (len(schema.migrations()), False) if is_in_it else (version, True)
    )


async def test_the_record_of_the_forgotten_comes_through_a_releases_backup():
    async with await Database.open(Path("rackbot.db")) as database:
        await forgotten.note(database, 5, now=1.0)
    rows = forgotten.read(Path("rackbot.db"))
    await restore(FORMATS / "8.sqlite")
    await (await Database.open(Path("rackbot.db"))).close()
    assert (forgotten.read(Path("rackbot.db")), len(rows)) == (rows, 1)


async def test_a_new_host_that_has_run_once_does_not_count_on_its_empty_database():
    await make("rackbot.db", "new host")
    Path("backups").mkdir()
    shutil.copyfile("rackbot.db", "backups/rackbot.db.2026-03-01.backup")
    assert "Ask anyone who used /scores forget-me" in await restore(FORMATS / "13.sqlite")
    assert Copies(Path("rackbot.db")).daily() == []
    assert [notes(each) for each in replaced()] == [{"new host"}] * 2


async def test_a_command_that_a_host_repeats_keeps_one_copy():
    await make("rackbot.db", "old")
    await make("copy", "backup")
    for _time in range(3):
        await restore("copy")
    assert [notes(each) for each in replaced()] == [{"old"}]


async def test_it_may_use_the_room_that_is_kept_free_for_games(monkeypatch):
    await make("rackbot.db", "old")
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: SimpleNamespace(free=10**6))
    await restore(await make("copy", "backup"))
    assert notes("rackbot.db") == {"backup"}


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="it takes root")
async def test_root_may_not_replace_another_users_database():
    os.chown(await make("rackbot.db", "old"), 1234, 1234)
    with pytest.raises(CommandError, match="belongs to user 1234"):
        await restore(await make("copy", "backup"))
