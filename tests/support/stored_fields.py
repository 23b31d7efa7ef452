"""Comparing JSON that an earlier version stored with what today's code makes of it."""

import json
import sqlite3
from contextlib import closing

from bot.decks.library import Library
from bot.games.rackare.game import Rackare
from bot.games.racko.game import Racko
from bot.messages.sent import LEDGER
from bot.store import games as stored_games
from bot.store.database import Database
from bot.tables import snapshot


def fields(value, path=""):
    """Each value in a JSON document by its path, such as "/state/players/0/hand/3"."""
    if not value or not isinstance(value, dict | list):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, part in parts for at, leaf in fields(part, f"{path}/{key}").items()}


def lost(old, new):
    """The fields of `old` that `new` lacks, or holds another value in."""
    kept = fields(new)
    return {path: value for path, value in fields(old).items() if kept.get(path, ...) != value}


def as_stored(path):
    """Each game's snapshot and the record of its messages, read with none of the bot's code."""
    with closing(sqlite3.connect(path)) as connection:
        rows = connection.execute(
            "SELECT id, snapshot, ledger FROM games JOIN ledgers ON game_id = id"
        )
        return {
            game_id: {"table": json.loads(table), "messages": json.loads(messages)}
            for game_id, table, messages in rows
        }


async def as_loaded(path):
    """The same, opened and loaded as the bot does, and written out again."""
    database = await Database.open(path)
    try:
        library = Library(database)
        await library.load()
        games = {game.name: game for game in (Racko(), Rackare(library.versions))}
        messages = await stored_games.load_ledgers(database)
        return {
            each.id: {
                "table": json.loads(snapshot.dump(snapshot.read(each, games)).snapshot),
                "messages": json.loads(LEDGER.dump_json(LEDGER.validate_json(messages[each.id]))),
            }
            for each in await stored_games.load(database)
        }
    finally:
        await database.close()
