"""`rackbot export` and `rackbot backup`."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.fake_discord.server import TOKEN
from tests.support.players import finish_racko, king_round, points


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
