"""The migration that confines written sentences to their channels, on what releases stored."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.challenges import queries as challenges
from bot.decks import shipped
from bot.decks.memory import fingerprint
from bot.scores import highlights
from bot.scores.highlights import Readers
from bot.store import suggestions
from bot.store.database import Database
from bot.store.results import NEWEST
from bot.store.servers import Servers
from tests.support.releases import released

GUILD, CHANNEL, AUTHOR = 1, 20, 300


def with_rows(path, **rows):
    with closing(sqlite3.connect(path)) as connection, connection:
        for table, values in rows.items():
            places = ", ".join("?" * len(values[0]))
            connection.executemany(f"INSERT INTO {table} VALUES ({places})", values)
    return path


def sentence(number, game_id, answer, user_id=AUTHOR):
    return GUILD, number, game_id, user_id, "Ada", 0, "Oh, ___.", json.dumps([answer])


async def listed(database, channel_id, user_id=None):
    readers = Readers(GUILD, channel_id, adult=False, user_id=user_id)
    return {won.answers[0] for won in await highlights.before(database, readers, NEWEST, 99)}


async def test_a_sentence_that_may_have_been_written_stays_in_its_channel(tmp_path):
    dealt = [shipped.load("sv-mild").answers[0], "imported", "from a deck that is gone"]
    written = ["written", "approved"]
    rows = [sentence(n, "won", text) for n, text in enumerate([*dealt, *written], 1)]
    rows += [sentence(8, "abandoned", "from nowhere"), sentence(9, "won", "a computer's", None)]
    decks = {"office": "imported", "own": "approved"}
    path = with_rows(
        released(tmp_path, "5b7db84", "rackare_finale"),
        highlights=[(*row, 0) for row in rows],
        results=[(99, "won", "rackare", GUILD, CHANNEL, "", 0, "{}", "{}", "live", 0, 1, 0)],
        decks=[
            (GUILD, n, 0, json.dumps({"prompts": [], "answers": [a]})) for n, a in decks.items()
        ],
        heard_cards=[(GUILD, fingerprint(text), 1, 1, 0) for text in (dealt[2], "approved")],
        suggestions=[
            (n, GUILD, AUTHOR, text, 0, 0, won, fingerprint(text))
            for n, text, won in [(91, "written", 1), (92, "from nowhere", 1), (93, "Sent in!", 0)]
        ],
    )
    async with await Database.open(path) as database:
        anywhere = {*dealt, "a computer's"}
        assert await listed(database, CHANNEL + 1) == anywhere
        assert await listed(database, CHANNEL) == {*anywhere, *written}
        assert await listed(database, CHANNEL + 1, AUTHOR) == {*anywhere, "from nowhere"}
        waiting = await suggestions.waiting(database, GUILD)
        assert [each.channel_id for each in waiting] == [CHANNEL, 0, None]
        await suggestions.delete_by_text(database, GUILD, ["sent in"])
        assert len(await suggestions.waiting(database, GUILD)) == 2


async def test_nothing_was_written_in_the_first_release(tmp_path):
    rows = [sentence(1, "abandoned", "a card that no longer ships")]
    path = with_rows(released(tmp_path, "e4190b7", "racko_turn"), highlights=rows)
    async with await Database.open(path) as database:
        assert await listed(database, CHANNEL) == {"a card that no longer ships"}


@pytest.mark.parametrize(("stored", "choice"), [(True, None), (False, False)])
async def test_only_turning_typing_off_was_surely_an_admins_choice(tmp_path, stored, choice):
    settings = json.dumps({"pace": "relaxed", "write_ins": stored})
    path = with_rows(released(tmp_path, "5b7db84", "racko_in_a_dm"), servers=[(GUILD, settings)])
    async with await Database.open(path) as database:
        await (servers := Servers(database)).load()
    assert (servers[GUILD].pace, servers[GUILD].write_ins) == ("relaxed", choice)


async def test_an_unanswered_challenge_still_counts_and_a_forgotten_persons_does_not(tmp_path):
    rows = [(AUTHOR, 7, 5.0), (0, 8, 5.0)]
    path = with_rows(released(tmp_path, "5b7db84", "racko_in_a_dm"), challenges=rows)
    async with await Database.open(path) as database:
        assert await challenges.unanswered(database, AUTHOR) == {database.keyed_hash(7): 5.0}
        assert len(await database.execute("SELECT * FROM challenges")) == 1


async def test_old_sentences_with_a_hidden_card_are_no_longer_listed(world, tmp_path):
    (folder := tmp_path / "old").mkdir()
    rows = [(*sentence(n, "won", text, None), 0) for n, text in enumerate(["soup", "tea"], 1)]
    old = released(folder, "5b7db84", "racko_in_a_dm")
    with_rows(old, highlights=rows, hidden_cards=[(GUILD, "Soup.")])
    async with world.bot_down():
        shutil.copyfile(old, world.path)
    assert await listed(world.env.bot.services.database, CHANNEL) == {"tea"}
