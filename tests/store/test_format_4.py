"""The migration that renames keys and gives played cards their text, on what a release stored."""

import pytest

from bot.store.database import Database
from tests.support.releases import released
from tests.support.stored_fields import as_loaded


async def test_picked_and_winning_cards_get_the_text_that_the_deck_has(tmp_path):
    change = "UPDATE deck_versions SET cards = replace(cards, '\"answer ', ?)", r'"\\ \"Å\" '
    [game] = (await as_loaded(released(tmp_path, "e4190b7", "rackare_trade", change))).values()
    state = game["table"]["state"]
    picked, [[won]] = state["players"][0]["picks"], [each["wins"] for each in state["history"]]
    assert len(picked) == len(won["cards"]) == 1
    for card in (*picked, *won["cards"]):
        assert (card["text"], card["source"]) == (f'\\ "Å" {card["id"]}', "deck")


async def test_a_text_that_looks_like_a_renamed_key_stays_as_typed(tmp_path):
    typed = 'say "called": and "mover":'
    change = "UPDATE games SET snapshot = json_set(snapshot, '$.options.penalty', ?)", typed
    [game] = (await as_loaded(released(tmp_path, "e4190b7", "rackare_lobby", change))).values()
    assert game["table"]["options"]["penalty"] == typed


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET snapshot = substr(snapshot, 1, 200)",
        "UPDATE games SET snapshot = x'ff00fe'",
        "UPDATE games SET snapshot = json_set(snapshot, '$.state.players', 'lost')",
        "UPDATE games SET snapshot = json_set(snapshot, '$.state.players[0].picks', 'lost')",
        "UPDATE games SET snapshot = json_set(snapshot, '$.state.history[0].wins[0]', 'lost')",
        "UPDATE deck_versions SET cards = substr(cards, 1, 200)",
        "DELETE FROM deck_versions",
    ],
)
async def test_a_damaged_game_does_not_stop_the_upgrade(tmp_path, damage):
    async with await Database.open(
        released(tmp_path, "e4190b7", "rackare_trade", (damage,))
    ) as database:
        assert await database.execute("SELECT count(*) FROM games") == [(1,)]
