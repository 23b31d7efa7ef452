"""Queries for the daily hand: each day's deal, people's results, and servers' leaderboards."""

from collections.abc import Container
from typing import NamedTuple

from bot.days import Calendar, continues_streak
from bot.store.database import Executor

RESULTS_KEPT = 4
"""How many of a person's latest results are stored.

Up to three dates are current across time zones, and a streak also needs the day before those.
"""


class DailyResult(NamedTuple):
    user_id: int
    day: int
    game_id: str
    turns: int
    par: int
    streak: int = 1
    """The number of consecutive days, up to this one, on which the player finished the hand."""
    best_streak: int = 1

    def streak_on(self, today: int, excused: Container[int]) -> int:
        """Return the streak as of `today`: 0 if a day that is not `excused` has been missed."""
        return self.streak if continues_streak(self.day, today, excused) else 0


async def deal_of(store: Executor, day: int) -> tuple[str, int] | None:
    """Return a day's seed and par (the computer's number of turns). None if not yet dealt."""
    rows = await store.execute("SELECT seed, par FROM daily_deals WHERE day = ?", (day,))
    return next(iter(rows), None)


async def add_deal(store: Executor, day: int, seed: str, par: int) -> None:
    """Store a day's deal, unless that day already has one."""
    await store.execute("INSERT OR IGNORE INTO daily_deals VALUES (?, ?, ?)", (day, seed, par))


async def delete_old(store: Executor, now: float) -> None:
    """Delete the deals and leaderboards of days that are before yesterday in every time zone."""
    first_kept = Calendar().day_at(now) - 2
    await store.execute("DELETE FROM daily_deals WHERE day < ?", (first_kept,))
    await store.execute("DELETE FROM daily_players WHERE day < ?", (first_kept,))


async def latest(store: Executor, user_id: int, up_to: int) -> DailyResult | None:
    """Return a person's latest result on or before the day `up_to`, or None."""
    sql = "SELECT * FROM daily_results WHERE user_id = ? AND day <= ? ORDER BY day DESC LIMIT 1"
    return next(map(DailyResult._make, await store.execute(sql, (user_id, up_to))), None)


async def find(store: Executor, user_id: int, day: int) -> DailyResult | None:
    found = await latest(store, user_id, day)
    return found if found and found.day == day else None


async def record(store: Executor, result: DailyResult, excused: Container[int]) -> None:
    """Store a finished hand with its streak, unless the person has a result for that day.

    A hand can be finished after a later day's hand. The later streaks are then updated too.
    """
    user_id, day = result.user_id, result.day
    if await find(store, user_id, day):
        return
    if last := await latest(store, user_id, day - 1):
        streak = last.streak_on(day, excused) + 1
        result = result._replace(streak=streak, best_streak=max(streak, last.best_streak))
    changed = [result]
    sql = "SELECT * FROM daily_results WHERE user_id = ? AND day > ? ORDER BY day"
    for later in map(DailyResult._make, await store.execute(sql, (user_id, day))):
        streak = max(later.streak, changed[-1].streak_on(later.day, excused) + 1)
        best = max(streak, changed[-1].best_streak)
        changed.append(later._replace(streak=streak, best_streak=best))
    sql = "INSERT OR REPLACE INTO daily_results VALUES (?, ?, ?, ?, ?, ?, ?)"
    await store.execute_many(sql, changed)
    await store.execute(
        """
        DELETE FROM daily_results WHERE user_id = :user AND day NOT IN
        (SELECT day FROM daily_results WHERE user_id = :user ORDER BY day DESC LIMIT :kept)
        """,
        {"user": user_id, "kept": RESULTS_KEPT},
    )


async def note_player(store: Executor, guild_id: int, day: int, user_id: int, name: str) -> None:
    """Add a person to a server's leaderboard for a day. They appear once they finish the hand."""
    sql = "INSERT OR IGNORE INTO daily_players VALUES (?, ?, ?, ?)"
    await store.execute(sql, (guild_id, day, user_id, name))


async def rename(store: Executor, guild_id: int, user_id: int, name: str) -> None:
    """Update a person's name on a server's daily hand leaderboards, if it has changed."""
    values = {"guild": guild_id, "user": user_id, "name": name}
    outdated = "WHERE guild_id = :guild AND user_id = :user AND name != :name"
    if await store.execute(f"SELECT 1 FROM daily_players {outdated}", values):  # noqa: S608
        await store.execute(f"UPDATE daily_players SET name = :name {outdated}", values)  # noqa: S608


async def _listed(store: Executor, which: str, *values: int) -> list[tuple[str, DailyResult]]:
    rows = await store.execute(
        f"""
        SELECT name, daily_results.* FROM daily_players JOIN daily_results USING (user_id, day)
        WHERE {which}
        """,  # noqa: S608 - `which` is a literal of this module
        values,
    )
    return [(name, DailyResult(*result)) for name, *result in rows]


async def of_server(store: Executor, guild_id: int, day: int) -> list[tuple[str, DailyResult]]:
    """Return the names and results on a server's leaderboard for a day, fewest turns first."""
    which = "guild_id = ? AND day = ? ORDER BY turns, streak DESC, name"
    return await _listed(store, which, guild_id, day)


async def latest_on_server(
    store: Executor, guild_id: int, user_id: int, today: int
) -> tuple[str, DailyResult] | None:
    """Return a person's name and latest daily hand result from a server's leaderboards.

    Returns None if they have no result there for yesterday or a later day.
    """
    which = "guild_id = ? AND user_id = ? AND day >= ? ORDER BY day DESC"
    return next(iter(await _listed(store, which, guild_id, user_id, today - 1)), None)


async def unlist_player(store: Executor, guild_id: int, user_id: int) -> None:
    """Remove a person from a server's daily hand leaderboards.

    Their results and streak are kept.
    """
    sql = "DELETE FROM daily_players WHERE guild_id = ? AND user_id = ?"
    await store.execute(sql, (guild_id, user_id))


async def delete_server(store: Executor, guild_id: int) -> None:
    await store.execute("DELETE FROM daily_players WHERE guild_id = ?", (guild_id,))


async def forget(store: Executor, user_id: int) -> None:
    await store.execute("DELETE FROM daily_results WHERE user_id = ?", (user_id,))
    await store.execute("DELETE FROM daily_players WHERE user_id = ?", (user_id,))
