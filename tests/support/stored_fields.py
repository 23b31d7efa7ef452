"""Comparing JSON that an earlier version stored with what today's code makes of it."""

import json
import re
import sqlite3
from contextlib import closing

from bot.decks.library import DeckLibrary
from bot.messages.sent import SENT_MESSAGES
from bot.store import games as stored_games
from bot.store.database import Database
from bot.tables import snapshot
from cogs.registry import FEATURES, GAMES

# What keys were called before formats 4, 9 and 16.
RENAMED = {
    "motions": "proposals",
    "chapter": "round",
    "called": "invited",
    "touched": "changed_at",
    "mover": "last_mover",
    "errand": "swap_reason",
    "tells": "seats",
    "spurned": "passed_over",
    "posts": "channel",
    "desks": "players",
    "trash": "to_delete",
    "unsure": "maybe_sent",
    "told": "knows_my_cards",
    "here": "in_channel",
    "under": "under_board",
    "stays_here": "prefers_channel",
    "dm_parked": "dm_inactive",
    "retired": "old_dms",
    "strikes_seen": "amendments_seen",
    "nudges": "reminders",
    "nudged": "reminded",
    "nudge": "reminder",
    "nudge_for": "reminder_for",
    "calls": "reminder_count",
    "notices": "channel_reminders",
}
# What is stored in another shape, or no longer. The formats' own tests check what became of it.
RESHAPED = re.compile(
    r"""
      /(daily|challenge|result/options)$
    | /options/prompts(/|$)
    | /result/players/\d+/joined_in$
    | /players/\d+/(dms_closed|dms_barred|prefers_channel|chose_channel|reminder_for)$
    | /players/\d+/silent_since$
    """,
    re.VERBOSE,
)


def fields(value, path=""):
    """Each value in a JSON document by its path, such as "/state/players/0/hand/3"."""
    if not value or not isinstance(value, dict | list):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, part in parts for at, leaf in fields(part, f"{path}/{key}").items()}


def todays_path(path):
    path = re.sub(r"(/picks/\d+|/wins/\d+/cards/\d+)$", r"\1/id", path)  # It was the id alone.
    path = re.sub(r"/(daily|challenge)/", "/kind/", path)
    return "/".join(RENAMED.get(key, key) for key in path.split("/"))


def lost(old, new):
    """The fields of `old` that `new` lacks, or holds another value in."""
    kept = fields(new)
    old = json.loads(json.dumps(old).replace('"nudge:', '"reminder:'))  # In messages' keys.
    today = {todays_path(path): value for path, value in fields(old).items()}
    return {
        path: value
        for path, value in today.items()
        if kept.get(path, ...) != value and not RESHAPED.search(path)
    }


def as_stored(path):
    """Each game's snapshot and the record of its messages, read with none of the bot's code."""
    with closing(sqlite3.connect(path)) as connection:
        [(version,)] = connection.execute("PRAGMA user_version")
        sent = "sent_messages" if version >= 4 else "ledgers"
        rows = connection.execute(
            f"SELECT snapshot, sent.* FROM games JOIN {sent} sent ON game_id = id"
        )
        return {
            game_id: {"table": json.loads(table), "messages": json.loads(messages)}
            for table, game_id, messages in rows
        }


async def as_loaded(path):
    """The same, opened and loaded as the bot does, and written out again."""
    database = await Database.open(path)
    try:
        library = DeckLibrary(database)
        await library.load()
        games = {game.name: game for game in (make(library).game for make in GAMES)}
        messages = dict([each async for each in stored_games.load_sent_messages(database)])
        return {
            each.id: {
                "table": json.loads(
                    snapshot.dump(snapshot.read(each, games, FEATURES.kinds)).snapshot
                ),
                "messages": json.loads(
                    SENT_MESSAGES.dump_json(SENT_MESSAGES.validate_json(messages[each.id]))
                ),
            }
            async for each in stored_games.load(database)
        }
    finally:
        await database.close()
