"""A SQLite that cannot run the bot's SQL."""

import os
import sqlite3
from pathlib import Path

import pytest

from tests.support.fake_discord.server import TOKEN

OLD = "sqlite3.sqlite_version, sqlite3.sqlite_version_info = '3.34.1', (3, 34, 1)"
NO_JSON = """
def connect(*arguments, real=sqlite3.connect, **keywords):
    connection = real(*arguments, **keywords)
    connection.set_authorizer(lambda _action, *names: sqlite3.SQLITE_DENY * ("json" in str(names)))
    return connection
sqlite3.connect = connect
"""


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (OLD, "SQLite 3.34.1, which is too old"),
        (NO_JSON, f"SQLite {sqlite3.sqlite_version}, which was built without the JSON"),
    ],
    ids=["old", "no JSON"],
)
async def test_the_bot_and_the_doctor_say_the_same_of_it(loopback, tmp_path, change, fault):
    (tmp_path / "sitecustomize.py").write_text(f"import sqlite3\n{change}")
    folders = os.pathsep.join(map(str, (tmp_path, Path(__file__).parents[2])))
    settings = {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": folders}
    message = (await loopback.refusal(**settings)).strip()
    assert fault in message
    assert "needs 3.35.0 or later" in message
    assert "Upgrade" in message
    assert loopback.fake.logins == 0
    assert not (tmp_path / "rackbot.db").exists()

    code, output = await loopback.outcome("doctor", **settings)
    assert code == 1
    assert f"FAULT   {message}" in output
    assert "Faults to fix: 1." in output
