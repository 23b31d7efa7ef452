"""The migration that gives tables a kind and players a `cards_go`, on what releases stored."""

import json

import pytest

from bot.store import results
from bot.store.database import Database
from tests.support import releases
from tests.support.people import DAY
from tests.support.releases import released
from tests.support.stored_fields import as_loaded, as_stored


async def stored_results(path):
    async with await Database.open(path) as database:
        return [result async for result in results.every(database)]


@pytest.mark.parametrize(
    ("commit", "phase", "kinds"),
    [
        ("e4190b7", "racko_turn", ["server"]),
        ("e4190b7", "racko_in_a_dm", ["dm"]),
        ("5b7db84", "rackare_finale", ["server"]),
        ("5b7db84", "racko_in_a_dm", ["dm"]),
        ("5b7db84", "daily_hands", ["daily", "daily"]),
        ("5b7db84", "challenge_waiting", ["challenge"]),
    ],
)
async def test_each_table_gets_its_kind(tmp_path, commit, phase, kinds):
    games = (await as_loaded(released(tmp_path, commit, phase))).values()
    assert [game["table"]["kind"]["name"] for game in games] == kinds
    for game in games:
        result = game["table"]["result"]
        assert result is None or result["kind"] == kinds[0]


@pytest.mark.parametrize(
    ("phase", "changes", "kind"),
    [
        ("rackare_finished", (), "server"),
        ("rackare_finished", [("UPDATE results SET guild_id = NULL",)], "dm"),
        ("challenge_finished", (), "challenge"),
    ],
)
async def test_each_result_gets_its_kind(tmp_path, phase, changes, kind):
    [result] = await stored_results(released(tmp_path, "5b7db84", phase, *changes))
    assert result.kind == kind


@pytest.mark.parametrize(
    ("flags", "cards_go"),
    [
        ("", "by_dm"),
        ("dms_barred", "by_dm"),
        ("prefers_channel chose_channel", "in_channel"),
        ("chose_channel", "by_dm_for_now"),
        ("dms_closed prefers_channel chose_channel", "dms_closed"),
        ("dms_closed dms_barred", "dms_barred"),
    ],
)
async def test_the_flags_for_where_cards_go_become_one_value(tmp_path, flags, cards_go):
    sql = "UPDATE sent_messages SET record = replace(record, ?, ?)"
    changes = [(sql, f'"{flag}":false', f'"{flag}":true') for flag in flags.split()]
    [game] = (await as_loaded(released(tmp_path, "5b7db84", "racko_turn", *changes))).values()
    assert [each["cards_go"] for each in game["messages"]["players"].values()] == [cards_go] * 3


async def test_a_reminders_key_becomes_a_pair(tmp_path):
    kept = "UPDATE sent_messages SET record = replace(record, ?, ?)", 'for":"1"', 'for":"1:kept"'
    [game] = (await as_loaded(released(tmp_path, "5b7db84", "racko_turn", kept))).values()
    keys = [each["reminder_for"] for each in game["messages"]["players"].values()]
    assert keys == [["0", False], ["1", True], None]


async def test_options_lose_their_pile_of_prompts_and_nothing_else(tmp_path):
    path = released(tmp_path, "e4190b7", "rackare_finale")
    [before] = (game["table"] for game in as_stored(path).values())
    wanted = json.loads(before["result"]["options"])
    assert wanted.pop("prompts")
    [after] = (game["table"] for game in (await as_loaded(path)).values())
    [result] = await stored_results(path)
    assert json.loads(after["result"]["options"]) == json.loads(result.options) == wanted
    [stored] = (game["table"] for game in as_stored(path).values())
    assert "prompts" not in stored["options"]


async def test_a_server_that_had_removed_the_bot_is_erased_on_the_same_day(world, tmp_path):
    await releases.cast(world)
    (folder := tmp_path / "released").mkdir()
    removed_at = world.env.now().timestamp() - 20 * DAY
    changes = [
        *((f"UPDATE {table} SET guild_id = 7",) for table in ("results", "careers", "highlights")),
        ("INSERT INTO departures VALUES (7, ?)", removed_at),
    ]
    async with world.bot_down():
        world.path = released(folder, "5b7db84", "rackare_finished", *changes)
    await world.wait(9 * DAY)
    assert len(await world.results()) == 1
    await world.wait(DAY)
    assert await world.results() == []


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET snapshot = substr(snapshot, 1, 200)",
        "UPDATE games SET snapshot = x'ff00fe'",
        "UPDATE games SET snapshot = '[]'",
        "UPDATE games SET snapshot = json_set(snapshot, '$.daily', 'lost', '$.result', 7)",
        "UPDATE games SET snapshot = json_set(snapshot, '$.result.options', '{lost')",
        "UPDATE games SET snapshot = json_set(snapshot, '$.deadline.nudges', 'lost')",
        "UPDATE results SET options = '{lost'",
        "UPDATE sent_messages SET record = substr(record, 1, 200)",
        "UPDATE sent_messages SET record = json_set(record, '$.players', 'lost')",
        "UPDATE sent_messages SET record = json_set(record, '$.players.1', 'lost')",
        "UPDATE sent_messages SET record = json_set(record, '$.players', json('[{}]'))",
    ],
)
async def test_a_damaged_game_does_not_stop_the_upgrade(tmp_path, damage):
    path = released(tmp_path, "5b7db84", "rackare_finale", (damage,))
    async with await Database.open(path) as database:
        assert await database.execute("SELECT count(*) FROM games") == [(1,)]
