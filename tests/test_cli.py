"""`rackbot` as a real process, with a server on loopback in Discord's place."""

import asyncio
import json
import re
import shutil
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

import discord
import pytest

from benchmarks.fake.server import TOKEN, FakeDiscord
from benchmarks.process import rackbot
from bot.cli.support import load_settings
from bot.settings import Settings
from tests.support.players import finish_racko, king_round, points

ENV_EXAMPLE = Path(__file__).parents[1] / ".env.example"
SETTINGS = {name.upper() for name in Settings.model_fields}
HUNG_SECONDS = 120


class Loopback:
    """A way to run `rackbot` against the fake Discord."""

    def __init__(self, folder):
        self.folder = folder
        self.fake = FakeDiscord()

    @asynccontextmanager
    async def running(self, *arguments, **settings):
        async with (
            rackbot(self.fake.url, self.folder, *arguments, settings=settings) as process,
            asyncio.timeout(HUNG_SECONDS),
        ):
            yield process

    async def refusal(self, *arguments, **settings):
        """Run a command that must fail plainly, and return what it said."""
        async with self.running(*arguments, **settings) as process:
            output, errors = await process.communicate()
        assert (process.returncode, output) == (1, b"")
        assert b"Traceback" not in errors
        return errors.decode()


@pytest.fixture
async def loopback(tmp_path):
    loopback = Loopback(tmp_path)
    async with loopback.fake.serving():
        yield loopback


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
def test_an_env_file_is_read_however_windows_saved_it(tmp_path, monkeypatch, encoding):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_bytes("DATABASE_PATH=poäng.db\r\n".encode(encoding))
    assert load_settings().database_path == Path("poäng.db")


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


async def test_export_without_a_database_makes_none(loopback, tmp_path):
    assert "There is no database at rackbot.db" in await loopback.refusal("export")
    assert not (tmp_path / "rackbot.db").exists()


async def test_export_prints_finished_games_oldest_first_beside_a_running_bot(loopback, world):
    friends = ada, bo = world.friends(2)
    await world.start("racko", friends, hands_played=1)
    await finish_racko(world, friends)
    totals = {str(friend.id): points(world.board, friend) for friend in friends}
    await world.start("rackare", friends, points_target=1, computers=1)
    await king_round(world, friends)
    await world.start("racko", friends)

    async with loopback.running("export", DATABASE_PATH=str(world.path)) as process:
        output, errors = await process.communicate()
    assert (process.returncode, errors) == (0, b"")
    racko, rackare = games = [json.loads(line) for line in output.splitlines()]

    assert [game["game"] for game in games] == ["racko", "rackare"]
    for game in games:
        assert (game["guild_id"], game["channel_id"]) == (
            str(world.guild.id),
            str(world.channel.id),
        )
        assert re.fullmatch(r"[\d-]{10}T[\d:]{8}Z", game["finished_at"])

    options = {"points_target": 500, "bonus_racko": False, "hands_played": 1}
    assert racko["params"].items() >= options.items()
    assert {player["user_id"]: player["total_points"] for player in racko["players"]} == totals
    loser, winner = sorted(racko["players"], key=lambda player: player["total_points"])
    assert (winner["won"], winner["hands_won"], winner["total_points"]) == (True, 1, 75)
    assert (loser["won"], loser["hands_won"]) == (False, 0)
    assert 1 <= winner["best_consecutive_run"] <= 10

    assert {p["user_id"]: (p["won"], p["total_points"]) for p in rackare["players"]} == {
        str(ada.id): (False, 0),
        str(bo.id): (True, 1),
        None: (False, 0),
    }


async def test_a_second_bot_is_refused_while_export_and_backup_work(loopback, tmp_path):
    async with loopback.running(DISCORD_TOKEN=TOKEN):
        await loopback.fake.gateway.connected.wait()
        assert "Another Rackbot is running" in await loopback.refusal(DISCORD_TOKEN=TOKEN)
        assert loopback.fake.logins == 1
        for command in (["export"], ["backup", "copy"]):
            async with loopback.running(*command) as process:
                assert await process.wait() == 0
    assert (tmp_path / "copy").read_bytes().startswith(b"SQLite format 3")


@pytest.mark.parametrize("command", [[], ["export"], ["backup", "copy"]], ids=str)
async def test_a_newer_database_is_refused_untouched(loopback, tmp_path, command):
    with closing(sqlite3.connect(tmp_path / "rackbot.db")) as connection:
        connection.executescript("CREATE TABLE future (x); PRAGMA user_version = 999;")
    before = (tmp_path / "rackbot.db").read_bytes()
    assert "a newer Rackbot" in await loopback.refusal(*command, DISCORD_TOKEN=TOKEN)
    assert (tmp_path / "rackbot.db").read_bytes() == before
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rackbot.db", "--force"], "the database itself"),
        (["notes.txt"], "add --force"),
        (["."], "is a folder"),
        (["nowhere/copy"], "a folder that exists"),
    ],
)
async def test_a_backup_overwrites_nothing_by_accident(loopback, world, tmp_path, arguments, cause):
    (tmp_path / "notes.txt").write_text("Mine.")
    assert cause in await loopback.refusal("backup", *arguments)
    assert (tmp_path / "notes.txt").read_text() == "Mine."


async def test_a_backup_made_mid_game_is_restored_as_the_manual_says(loopback, world, tmp_path):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1, hands_played=1)
    drawn = await ada.tap("Draw")
    async with loopback.running("backup", "my copy #1.backup") as process:
        assert await process.wait() == 0
    await finish_turn_and_game(world, ada, drawn)

    async with world.bot_down():
        for ending in ("-wal", "-shm"):
            Path(f"{world.path}{ending}").unlink(missing_ok=True)
        shutil.copyfile(tmp_path / "my copy #1.backup", world.path)
    assert await world.results() == []
    await ada.slash("racko board")
    assert (await ada.slash("racko rack")).enabled == drawn.enabled
    await finish_turn_and_game(world, ada, drawn)
    assert len(await world.results()) == 1


async def finish_turn_and_game(world, friend, drawn):
    await friend.tap(drawn.enabled[-1])
    await finish_racko(world, [friend])


def test_env_example_explains_exactly_the_settings():
    explained = re.findall(r"^# .+\n(?:# )?([A-Z_]+)=", ENV_EXAMPLE.read_text(), re.MULTILINE)
    assert sorted(explained) == sorted(SETTINGS)
