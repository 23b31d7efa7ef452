"""Which cards each server has heard, how long ago, and how well they did."""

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


async def _place(store: Executor, guild_id: int, cards: Iterable[tuple[int, str]]) -> None:
    await store.execute_many(
        """
        INSERT INTO heard_cards (guild_id, card, heard) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET heard = excluded.heard
        """,
        [(guild_id, fingerprint(text), heard) for heard, text in cards],
    )


async def note_new(store: Executor, guild_id: int, cards: Iterable[str]) -> None:
    await _place(store, guild_id, ((NEW, text) for text in cards))


async def note_heard(
    store: Executor, guild_id: int, cards: Sequence[tuple[str, float | None]]
) -> None:
    """Note cards as the latest heard. For one that has a credit, count a play instead."""
    if shown := [text for text, credit in cards if credit is None]:
        last = await latest(store, guild_id) or NEW
        await _place(store, guild_id, enumerate(shown, last + 1))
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
