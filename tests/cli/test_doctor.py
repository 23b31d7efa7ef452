"""`rackbot doctor`, against the fake Discord."""

import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli.doctor import Verdict, check_database
from bot.store.database import Database
from tests.support.fake_discord.server import TOKEN

FORMATS = Path(__file__).parents[1] / "store" / "formats"


def lines(verdict, output):
    return re.findall(rf"^{verdict} +(.+)", output, re.MULTILINE)


async def changed(path, script):
    await (await Database.open(path)).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def findings(path, verdict):
    return [text async for found, text in check_database(path) if found is verdict]


async def test_a_new_set_up_gets_its_invite_link_and_no_files(loopback, tmp_path):
    loopback.fake.portal["bot_public"] = True
    code, output = await loopback.outcome("doctor", DISCORD_TOKEN=TOKEN)
    missing, public = lines("warning", output)
    assert code == 0
    assert "no database" in missing
    assert "Strangers can invite" in public
    assert "https://discord.com/oauth2/authorize?client_id=42" in output
    assert TOKEN not in output
    assert list(tmp_path.iterdir()) == []
    assert not loopback.fake.gateway.identity


async def test_all_is_well_beside_a_running_bot(loopback):
    async with loopback.running(DISCORD_TOKEN=TOKEN):
        await loopback.fake.gateway.connected.wait()
        code, output = await loopback.outcome("doctor", DISCORD_TOKEN=TOKEN)
    assert (code, lines("warning", output)) == (0, [])
    assert "intact and writable" in output
    assert "The deck sv has" in output


async def test_every_fault_is_named_and_a_newer_database_is_untouched(loopback, tmp_path):
    await changed(path := tmp_path / "rackbot.db", "PRAGMA user_version = 999")
    before = path.read_bytes()
    loopback.fake.portal |= {"bot_require_code_grant": True, "interactions_endpoint_url": "x"}
    code, output = await loopback.outcome("doctor", DISCORD_TOKEN=TOKEN)
    newer, grant, endpoint = lines("FAULT", output)
    assert code == 1
    assert "a newer Rackbot" in newer
    assert "Code Grant" in grant
    assert "Endpoint URL" in endpoint
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "a.wrong.token"}, "Discord refused DISCORD_TOKEN"),
        ({"MONITOR_HOST": "my pi"}, "MONITOR_HOST: "),
    ],
)
async def test_a_bad_token_or_setting_is_a_fault(loopback, settings, cause):
    code, output = await loopback.outcome("doctor", **settings)
    [fault] = lines("FAULT", output)
    assert (code, fault[: len(cause)]) == (1, cause)


async def test_an_old_format_is_not_migrated(tmp_path):
    path = Path(shutil.copy(FORMATS / "1.sqlite", tmp_path / "old.db"))
    assert "The next start backs it up" in (await findings(path, Verdict.OK))[1]
    assert await findings(path, Verdict.FAULT) == []
    assert path.read_bytes() == (FORMATS / "1.sqlite").read_bytes()


async def test_a_game_set_aside_and_a_broken_deck_are_found(tmp_path):
    await changed(
        path := tmp_path / "db",
        "INSERT INTO games VALUES ('abc', 'racko', 7, '{', 'ValidationError');"
        "INSERT INTO decks VALUES (7, 'ours', 0, '{');",
    )
    [warning], [fault] = await findings(path, Verdict.WARNING), await findings(path, Verdict.FAULT)
    assert "Game abc is set aside (ValidationError)" in warning
    assert "A deck of server 7" in fault


async def test_damage_deep_in_the_file_is_found(tmp_path):
    await changed(path := tmp_path / "db", "")
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)
    [fault] = await findings(path, Verdict.FAULT)
    assert "damaged" in fault


@pytest.mark.parametrize("name", [".", "notes.txt", "notes.txt/db"])
async def test_a_path_that_cannot_hold_a_database_is_a_fault(tmp_path, name):
    (tmp_path / "notes.txt").write_text("Mine.")
    [fault] = await findings(tmp_path / name, Verdict.FAULT)
    assert "DATABASE_PATH" in fault


async def test_a_read_only_database_is_a_fault(tmp_path, monkeypatch):
    await changed(path := tmp_path / "db", "")
    monkeypatch.setattr(os, "access", lambda file, _mode: file != path)  # root ignores modes
    [fault] = await findings(path, Verdict.FAULT)
    assert f"may not write to {path}" in fault
