"""Copies of stored games and their messages, which is far quicker than having each delivered."""

import json
import re
import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import closing

from benchmarks.load.stage import Stage
from benchmarks.load.tables import Table
from tests.support.fake_discord.model import Message
from tests.support.fake_discord.process import DATABASE

_SNOWFLAKE = re.compile(r"\b\d{17,20}\b")
OLDER_BY_SECONDS = 600
"""The bot takes up the originals first, whose records alone have the right digests."""


def copy_games(stage: Stage, pairs: Iterable[tuple[Table, Table]]) -> None:
    """Give the second table of each pair the game and the messages of the first."""
    with closing(sqlite3.connect(stage.folder / DATABASE)) as database, database:
        stored = database.execute(
            "SELECT snapshot ->> 'channel_id', snapshot, record FROM games"
            " JOIN sent_messages ON game_id = id"
        )
        by_channel = {channel_id: texts for channel_id, *texts in stored}
        for original, copy in pairs:
            ids = _copy_messages(original, copy)
            snapshot, record = (_renamed(text, ids) for text in by_channel[original.channel.id])
            game = json.loads(snapshot)
            game |= {
                "id": secrets.token_hex(8),
                "changed_at": game["changed_at"] - OLDER_BY_SECONDS,
            }
            database.execute(
                "INSERT INTO games (id, game, guild_id, snapshot) VALUES (?, ?, ?, ?)",
                (game["id"], copy.game, copy.channel.guild_id, json.dumps(game)),
            )
            database.execute("INSERT INTO sent_messages VALUES (?, ?)", (game["id"], record))


def _copy_messages(original: Table, copy: Table) -> dict[int | None, int | None]:
    """Returns the copy's id for each of the original's. The messages are left blank."""
    ids = {original.channel.guild_id: copy.channel.guild_id}
    channels = [(original.channel, copy.channel)]
    for theirs, ours in zip(original.seats, copy.seats, strict=True):
        ids[theirs.user.id] = ours.user.id
        channels.append((theirs.dm, ours.dm))
    for source, channel in channels:
        ids[source.id] = channel.id
        for message in source.messages.values():
            twin = Message(channel, written=message.written)
            ids[message.id], channel.messages[twin.id] = twin.id, twin
    return ids


def _renamed(text: str, ids: dict[int | None, int | None]) -> str:
    return _SNOWFLAKE.sub(lambda found: str(ids.get(int(found[0]), found[0])), text)
