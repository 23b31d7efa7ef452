"""Storing each server's card history: when a card was last dealt or shown ("heard"), and how well
it has done in play.
"""

import json
from collections.abc import Iterable, Sequence

from bot.decks.memory import NEW, NOTHING_HEARD, Remembered, fingerprint
from bot.store.database import Executor

REMEMBERED = 100_000
"""A card's history is deleted once the server has dealt or shown this many cards after it.

The deletion happens the next time that the scores of played cards are stored.
"""


async def latest(store: Executor, guild_id: int) -> int:
    """Return the sequence number of the card last dealt or shown on the server.

    Return `NOTHING_HEARD` if the server has no card history.
    """
    rows = await store.execute("SELECT max(heard) FROM heard_cards WHERE guild_id = ?", (guild_id,))
    highest: int | None = rows[0][0]
    return NOTHING_HEARD if highest is None else highest


async def load(store: Executor, guild_id: int) -> dict[int, Remembered]:
    sql = "SELECT card, heard, plays, credit FROM heard_cards WHERE guild_id = ?"
    return {row[0]: Remembered(*row[1:]) for row in await store.execute(sql, (guild_id,))}


# Each statement takes its cards as JSON, so that a deal or a move needs only one.
_NOTE_NEW = """
    INSERT INTO heard_cards (guild_id, card, heard)
    SELECT :guild, value, :new FROM json_each(:cards)
    WHERE true ON CONFLICT DO UPDATE SET heard = excluded.heard
"""
_NOTE_HEARD = """
    INSERT INTO heard_cards (guild_id, card, heard)
    SELECT :guild, value,
        coalesce((SELECT max(heard) FROM heard_cards WHERE guild_id = :guild), 0) + key + 1
    FROM json_each(:cards)
    WHERE true ON CONFLICT DO UPDATE SET heard = excluded.heard
"""
_NOTE_PLAYED = """
    UPDATE heard_cards SET plays = plays + times, credit = credit + earned
    FROM (
        SELECT json_extract(value, '$[0]') AS played, count(*) AS times,
            sum(json_extract(value, '$[1]')) AS earned
        FROM json_each(:plays) GROUP BY played
    ) WHERE guild_id = :guild AND card = played
"""
_FORGET_OLDEST = """
    DELETE FROM heard_cards WHERE guild_id = :guild AND heard BETWEEN 1
    AND (SELECT max(heard) FROM heard_cards WHERE guild_id = :guild) - :kept
"""


def _values(guild_id: int, cards: Iterable[str]) -> dict[str, object]:
    return {"guild": guild_id, "cards": json.dumps(list(map(fingerprint, cards))), "new": NEW}


async def note_new(store: Executor, guild_id: int, cards: Iterable[str]) -> None:
    """Mark cards as newly added to the server, so that they are dealt first."""
    await store.execute(_NOTE_NEW, _values(guild_id, cards))


async def note_heard(
    store: Executor, guild_id: int, cards: Sequence[tuple[str, float | None]]
) -> None:
    """Update the server's card history from (text, credit) pairs.

    A credit is how much better than average a played card did, and is added to its record. A card
    whose credit is None was only dealt or shown, and is marked as the most recently heard.
    """
    if shown := [text for text, credit in cards if credit is None]:
        await store.execute(_NOTE_HEARD, _values(guild_id, shown))
    if played := [(fingerprint(text), credit) for text, credit in cards if credit is not None]:
        await store.execute(_NOTE_PLAYED, {"guild": guild_id, "plays": json.dumps(played)})
        await store.execute(_FORGET_OLDEST, {"guild": guild_id, "kept": REMEMBERED})


async def delete_all(store: Executor, guild_id: int) -> None:
    await store.execute("DELETE FROM heard_cards WHERE guild_id = ?", (guild_id,))
