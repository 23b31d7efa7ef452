"""Starting the bot, and its settings."""

import re
import signal
import sys
import tomllib
from pathlib import Path

import discord
import pytest

from bot.app import invite_url
from bot.cli.support import CommandError, load_settings
from bot.cli.token import read_token
from bot.settings import Settings
from tests.support.fake_discord.server import TOKEN
from tests.support.loopback import Loopback

ENV_EXAMPLE = Path(__file__).parents[2] / ".env.example"
SETTINGS = {name.upper() for name in Settings.model_fields}


async def test_an_unedited_env_example_asks_for_the_token(loopback, tmp_path):
    (tmp_path / ".env").write_bytes(ENV_EXAMPLE.read_bytes())
    message = await loopback.refusal()
    assert "DISCORD_TOKEN is not set" in message
    assert "Reset Token" in message


async def test_a_refused_token_is_tried_once_and_not_shown(loopback):
    message = await loopback.refusal(DISCORD_TOKEN="a.wrong.token")
    assert "Discord refused DISCORD_TOKEN" in message
    assert "a.wrong.token" not in message
    assert loopback.fake.logins == 1


async def test_no_connection_is_explained(tmp_path):
    loopback = Loopback(tmp_path)
    async with loopback.fake.serving():
        pass  # Its port is closed from here on.
    assert "Check the network" in await loopback.refusal(DISCORD_TOKEN=TOKEN)


@pytest.mark.parametrize("path", ["folder", "notes.txt/rackbot.db", "notes.txt"])
async def test_an_unusable_database_is_named_before_any_login(loopback, tmp_path, path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "notes.txt").write_text("Not a database.")
    message = await loopback.refusal(DISCORD_TOKEN=TOKEN, DATABASE_PATH=path)
    assert str(Path(path)) in message
    assert "DATABASE_PATH" in message
    assert loopback.fake.logins == 0
    assert (tmp_path / "notes.txt").read_text() == "Not a database."


async def test_every_bad_setting_is_named_at_once(loopback):
    message = await loopback.refusal(
        DISCORD_TOKEN="broken\nsecret", LOG_LEVEL="loud", SHARD_COUNT="0"
    )
    assert re.findall(r"^(\w+): ", message, re.MULTILINE) == [
        "DISCORD_TOKEN",
        "LOG_LEVEL",
        "SHARD_COUNT",
    ]
    assert "secret" not in message


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses any user's home")
async def test_a_home_folder_that_does_not_exist_is_named(loopback):
    message = await loopback.refusal(DATABASE_PATH="~no-such-user/rackbot.db")
    assert "DATABASE_PATH: the home folder ~no-such-user does not exist" in message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\n"])
@pytest.mark.parametrize("name", ["poäng", "Åsa", "Hélène", "Søren", "Niño", "Zoë", "Måns"])
def test_an_env_file_is_read_however_windows_saved_it(tmp_path, monkeypatch, encoding, name, end):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_bytes(f"DATABASE_PATH={name}.db{end}".encode(encoding))
    assert load_settings().database_path == Path(f"{name}.db")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
async def test_the_bot_connects_says_how_to_invite_it_and_stops_tidily(loopback, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nLOG_LEVEL=debug\n")
    async with loopback.running() as process:
        await loopback.fake.gateway.connected.wait()
        process.send_signal(signal.SIGTERM)
        log = (await process.communicate())[1].decode()

    intents = discord.Intents._from_value(loopback.fake.gateway.identity["intents"])
    assert intents.guilds
    assert not any([intents.members, intents.presences, intents.message_content])
    assert {"racko", "rackare", "scores", "help"} <= set(loopback.fake.commands)
    assert "https://discord.com/oauth2/authorize?client_id=42&scope=bot" in log
    assert f"The database is {tmp_path / 'rackbot.db'}" in log
    assert TOKEN not in log
    assert "Traceback" not in log
    assert process.returncode == 0
    assert not (tmp_path / "rackbot.db-wal").exists()


def test_env_example_explains_exactly_the_settings():
    explained = re.findall(r"^# .+\n(?:# )?([A-Z_]+)=", ENV_EXAMPLE.read_text(), re.MULTILINE)
    assert sorted(explained) == sorted(SETTINGS)


def test_the_manual_lists_exactly_the_settings():
    manual = (ENV_EXAMPLE.parent / "docs/admins/settings.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)) == SETTINGS


async def test_the_version_is_the_projects(loopback):
    project = tomllib.loads((ENV_EXAMPLE.parent / "pyproject.toml").read_text())["project"]
    code, output = await loopback.outcome("--version")
    assert (code, output.split()) == (0, ["rackbot", project["version"]])


async def test_the_token_can_come_from_a_file(loopback, tmp_path):
    (tmp_path / "secret").write_text(f"{TOKEN}\n", encoding="utf-16")
    await loopback.start_and_kill(DISCORD_TOKEN="", DISCORD_TOKEN_FILE="secret")
    assert loopback.fake.gateway.identity["token"] == TOKEN


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"discord_token_file": "hush.pasted.token"}, "cannot be read"),
        ({"discord_token_file": "."}, "cannot be read"),
        ({"discord_token_file": "empty"}, "the token and nothing else"),
        ({"discord_token_file": "words"}, "the token and nothing else"),
        ({"discord_token_file": "words", "discord_token": "hush"}, "both set"),
    ],
)
def test_a_bad_token_file_is_explained_and_not_quoted(tmp_path, monkeypatch, settings, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").touch()
    (tmp_path / "words").write_text("hush hush")
    with pytest.raises(CommandError, match=cause) as raised:
        read_token(Settings(**{"discord_token": None, **settings}))
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize("quotes", ['""', "''", "“”"])
def test_the_quotation_marks_that_an_env_file_leaves_in_are_removed(tmp_path, monkeypatch, quotes):
    monkeypatch.chdir(tmp_path)
    given = {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": "my.db", "BACKUP_DAYS": "3", "LOG_LEVEL": ""}
    for name, value in given.items():
        monkeypatch.setenv(name, value.join(quotes) + " ")
    settings = load_settings()
    assert read_token(settings) == TOKEN
    assert (settings.database_path, settings.backup_days) == (Path("my.db"), 3)
    assert settings.log_level == "INFO"


async def test_what_notepad_saves_as_env_txt_is_named(loopback, tmp_path):
    (tmp_path / ".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    assert ".env.txt is not read. Rename it" in await loopback.refusal()
    _code, output = await loopback.outcome("doctor", DISCORD_TOKEN=TOKEN)
    assert "warning The file .env.txt is not read" in output


def test_the_invite_asks_for_what_is_needed_and_no_more():
    [value] = re.findall(r"permissions=(\d+)", invite_url(1))
    assert {name for name, is_asked in discord.Permissions(int(value)) if is_asked} == {
        *("read_messages", "send_messages", "send_messages_in_threads", "create_public_threads"),
        *("attach_files", "add_reactions", "read_message_history", "connect"),
    }
