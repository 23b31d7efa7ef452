"""Each person's wins and streak at the daily prompt, over all of a server's channels."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from bot.days import continues_streak
from bot.store.database import Executor

_SELECT = "SELECT user_id, name, wins, last_day, streak FROM prompt_scores WHERE guild_id = ?"


class Score(NamedTuple):
    user_id: int
    name: str
    wins: int
    last_day: int
    streak: int
    """The number of consecutive days, ending on `last_day`, on which the person answered."""

    def streak_on(self, today: int, excused: Container[int]) -> int:
        return self.streak if continues_streak(self.last_day, today, excused) else 0


async def find(store: Executor, guild_id: int, user_id: int) -> Score | None:
    rows = await store.execute(f"{_SELECT} AND user_id = ?", (guild_id, user_id))
    return next(map(Score._make, rows), None)


async def of_server(store: Executor, guild_id: int) -> list[Score]:
    return list(map(Score._make, await store.execute(_SELECT, (guild_id,))))


async def note_answer(
    store: Executor, guild_id: int, user_id: int, name: str, day: int, excused: Container[int]
) -> None:
    """Extend or restart a person's streak of days answered. A second answer on `day` adds nothing.

    `excused` holds the numbers of the days that can be missed without breaking the streak.
    """
    before = await find(store, guild_id, user_id) or Score(user_id, name, 0, day - 1, 0)
    if before.last_day < day:
        after = Score(user_id, name, before.wins, day, before.streak_on(day, excused) + 1)
        sql = "INSERT OR REPLACE INTO prompt_scores VALUES (?, ?, ?, ?, ?, ?)"
        await store.execute(sql, (guild_id, *after))


async def note_wins(store: Executor, guild_id: int, user_ids: Iterable[int]) -> None:
    sql = "UPDATE prompt_scores SET wins = wins + 1 WHERE guild_id = ? AND user_id = ?"
    await store.execute_many(sql, [(guild_id, user_id) for user_id in user_ids])


async def rename(store: Executor, guild_id: int, user_id: int, name: str) -> None:
    """Update the name stored with a person's score, if it has changed."""
    if (score := await find(store, guild_id, user_id)) and score.name != name:
        sql = "UPDATE prompt_scores SET name = ? WHERE guild_id = ? AND user_id = ?"
        await store.execute(sql, (name, guild_id, user_id))


async def delete(store: Executor, guild_id: int, user_id: int | None = None) -> None:
    """Delete one person's score on a server, or everyone's if `user_id` is None."""
    sql = "DELETE FROM prompt_scores WHERE guild_id = ? AND user_id = coalesce(?, user_id)"
    await store.execute(sql, (guild_id, user_id))
