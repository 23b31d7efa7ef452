"""Which cards each server has heard, how long ago, and how well they did."""

import json
from collections.abc import Iterable, Sequence

from bot.decks.memory import NEW, Remembered, fingerprint
from bot.store.database import Executor

REMEMBERED = 100_000
"""A card is forgotten once the server has heard this many since."""


async def latest(store: Executor, guild_id: int) -> int | None:
    """The highest `heard`, or None if the server remembers nothing."""
    rows = await store.execute("SELECT max(heard) FROM heard_cards WHERE guild_id = ?", (guild_id,))
    highest: int | None = rows[0][0]
    return highest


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
    SELECT :guild, value, last + key + 1 FROM json_each(:cards),
        (SELECT coalesce(max(heard), 0) AS last FROM heard_cards WHERE guild_id = :guild)
    WHERE true ON CONFLICT DO UPDATE SET heard = excluded.heard RETURNING heard
"""


def _values(guild_id: int, cards: Iterable[str]) -> dict[str, object]:
    return {"guild": guild_id, "cards": json.dumps(list(map(fingerprint, cards))), "new": NEW}


async def note_new(store: Executor, guild_id: int, cards: Iterable[str]) -> None:
    await store.execute(_NOTE_NEW, _values(guild_id, cards))


async def note_heard(
    store: Executor, guild_id: int, cards: Sequence[tuple[str, float | None]]
) -> None:
    """Note cards as the latest heard. For one that has a credit, count a play instead."""
    if shown := [text for text, credit in cards if credit is None]:
        [last] = max(await store.execute(_NOTE_HEARD, _values(guild_id, shown)))
        if last > REMEMBERED:
            sql = "DELETE FROM heard_cards WHERE guild_id = ? AND heard BETWEEN 1 AND ?"
            await store.execute(sql, (guild_id, last - REMEMBERED))
    played = [(credit, guild_id, fingerprint(text)) for text, credit in cards if credit is not None]
    if played:
        await store.execute_many(
            """
            UPDATE heard_cards SET plays = plays + 1, credit = credit + ?
            WHERE guild_id = ? AND card = ?
            """,
            played,
        )


async def delete_all(store: Executor, guild_id: int) -> None:
    await store.execute("DELETE FROM heard_cards WHERE guild_id = ?", (guild_id,))
