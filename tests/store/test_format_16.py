"""The migration that renames nudges, calls and notices to reminders."""

from tests.support.releases import released
from tests.support.stored_fields import as_loaded


async def test_a_players_text_that_looks_like_a_renamed_key_is_kept(tmp_path):
    name = '"nudged": "nudges":'
    rename = "UPDATE games SET snapshot = json_set(snapshot, '$.players[0].name', ?)", name
    [game] = (await as_loaded(released(tmp_path, "5b7db84", "racko_turn", rename))).values()
    assert game["table"]["players"][0]["name"] == name
    assert game["table"]["deadline"]["reminders"]
