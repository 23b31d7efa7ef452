"""Queries for unaccepted challenges, and for the score between two people in played ones.

Unaccepted challenges are stored under keyed hashes of the two user ids, so the limits on them still
apply after a person has used `/scores forget-me`.
"""

from bot.store.database import Executor


async def unanswered(store: Executor, challenger: int) -> dict[int, float]:
    """Return when each of a person's unaccepted challenges was made, by the friend's id hash."""
    sql = "SELECT friend, made_at FROM challenges WHERE challenger = ?"
    return dict(await store.execute(sql, (store.keyed_hash(challenger),)))


async def add(store: Executor, challenger: int, friend: int, now: float) -> None:
    sql = "INSERT INTO challenges VALUES (?, ?, ?)"
    await store.execute(sql, (store.keyed_hash(challenger), store.keyed_hash(friend), now))


async def remove(store: Executor, challenger: int, friend: int) -> None:
    sql = "DELETE FROM challenges WHERE challenger = ? AND friend = ?"
    await store.execute(sql, (store.keyed_hash(challenger), store.keyed_hash(friend)))


async def note_accepted(store: Executor, one: int, other: int) -> None:
    """Delete any unaccepted challenges between two people, so each may challenge again."""
    await remove(store, one, other)
    await remove(store, other, one)


async def delete_before(store: Executor, moment: float) -> None:
    await store.execute("DELETE FROM challenges WHERE made_at <= ?", (moment,))


async def score(store: Executor, guild_id: int, game: str, one: int, other: int) -> tuple[int, int]:
    """Return how many challenges between two people each has won, as `(one's, other's)`."""
    [(ones, others)] = await store.execute(
        """
        SELECT total(one.won), total(other.won) FROM result_players one
        JOIN result_players other USING (result_id) CROSS JOIN results ON id = result_id
        WHERE one.user_id = ? AND other.user_id = ? AND guild_id = ? AND game = ?
        AND kind = 'challenge'
        """,
        (one, other, guild_id, game),
    )
    return int(ones), int(others)
