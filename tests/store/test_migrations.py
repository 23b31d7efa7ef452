import sqlite3
from contextlib import closing

import pytest

from bot.store import schema
from bot.store.database import Database
from bot.store.errors import StoreError

TODAY = schema.migrations()


def describe(path):
    with closing(sqlite3.connect(path)) as connection:
        [(version,)] = connection.execute("PRAGMA user_version")
        return version, "later" in "".join(connection.iterdump())


@pytest.fixture
async def path(tmp_path):
    await (await Database.open(tmp_path / "rackbot.db")).close()
    return tmp_path / "rackbot.db"


async def test_the_file_is_backed_up_before_it_is_migrated(path, monkeypatch):
    monkeypatch.setattr(schema, "migrations", lambda: (*TODAY, "CREATE TABLE later (x);"))
    await (await Database.open(path)).close()
    assert describe(path) == (len(TODAY) + 1, True)
    assert describe(f"{path}.format{len(TODAY)}.backup") == (len(TODAY), False)


async def test_migrations_are_applied_together_or_not_at_all(path, monkeypatch):
    later = "CREATE TABLE later (x);", "INSERT INTO nowhere VALUES (1);"
    monkeypatch.setattr(schema, "migrations", lambda: (*TODAY, *later))
    with pytest.raises(StoreError, match="nowhere"):
        await Database.open(path)
    assert describe(path) == (len(TODAY), False)


async def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "theirs.db")) as connection:
        connection.execute("CREATE TABLE recipes (x)")
    before = (tmp_path / "theirs.db").read_bytes()
    with pytest.raises(StoreError, match="another program's"):
        await Database.open(tmp_path / "theirs.db")
    assert (tmp_path / "theirs.db").read_bytes() == before
