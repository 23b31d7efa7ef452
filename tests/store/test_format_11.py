"""The migration that rates stored results afresh, and tells Rackare of kicks and latecomers."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.scores import stored_careers
from bot.scores.totals import CareerTotals
from bot.store import results
from bot.store.database import Database
from tests.support.phases import FOLDER
from tests.support.stored_fields import as_loaded

GUILD = 1
PLAYERS = [  # The name, whether they won, their points, their departure, and when they joined.
    ("Winner", 1, 4, None, 0),
    ("Leaver", 0, 5, "left", 0),
    ("Last", 0, 0, None, 5),
    ("Late", 0, 1, None, 6),
    ("Kicked", 0, 6, "kicked", 0),
]


@pytest.fixture
def path(tmp_path):
    return shutil.copyfile(FOLDER / "8.sqlite", tmp_path / "rackbot.db")


@pytest.mark.parametrize(
    ("game", "ratings"),
    [
        ("rackare", {"Winner": 1050, "Leaver": 1000, "Last": 950}),
        ("racko", {"Winner": 1050, "Last": 1000, "Leaver": 950}),
    ],
)
async def test_a_stored_result_is_rated_afresh_and_keeps_its_winner(path, game, ratings):
    with closing(sqlite3.connect(path)) as connection, connection:
        result = 99, "old", game, GUILD, 1, "2026-03-01T12:00:00Z", 0, "{}", "{}", "live", 1, 10, 0
        connection.execute(f"INSERT INTO results VALUES ({', '.join('?' * 13)})", result)
        connection.executemany(
            "INSERT INTO result_players VALUES (99, ?, ?, ?, ?, ?, ?, ?, '{}')",
            [(seat, seat + 1, *player) for seat, player in enumerate(PLAYERS)],
        )
    async with await Database.open(path) as database:
        await CareerTotals(database).rebuild_stale()
        listed = await stored_careers.leaders(database, GUILD, game, range(1, 9), 0)
        stored = await results.find(database, "old")
    assert {each.name: each.rating for each in listed} == ratings | {"Late": None, "Kicked": None}
    assert [
        (each.name, each.won, each.total_points, each.departure) for each in stored.players
    ] == [player[:4] for player in PLAYERS]


async def test_a_game_in_progress_keeps_its_kicks_and_its_latecomers(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        sql = "SELECT id, snapshot FROM games WHERE snapshot ->> '$.state.round.haiku' = 'finale'"
        [(game_id, snapshot)] = connection.execute(sql)
        table = json.loads(snapshot)
        table["kicked"] = [table["players"][0]["user_id"]]
        table["result"]["players"][0]["departure"] = "kicked"
        table["players"][2]["joined_in"] = table["result"]["players"][2]["joined_in"] = 4
        sql = "UPDATE games SET snapshot = ? WHERE id = ?"
        connection.execute(sql, (json.dumps(table), game_id))
    table = (await as_loaded(path))[game_id]["table"]
    players = [(each["disqualified"], each["sat_out"]) for each in table["state"]["players"]]
    assert players == [(True, 0), (False, 0), (False, 3)]
    players = [(each["rated"], each["forfeited"]) for each in table["result"]["players"]]
    assert players == [(False, True), (True, False), (False, False)]
