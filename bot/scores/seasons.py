"""Monthly champions: the players with a server's most wins in a month at one of the games.

They are computed from the players' stored totals (careers). The only other stored value is the
latest month whose champions have been announced.
"""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.days import month_before
from bot.scores import stored_careers
from bot.store.database import Executor

MOST_NAMED = 3
_EVERY_ROW = range(1, sys.maxsize)


class Winner(NamedTuple):
    user_id: int
    name: str
    wins: int


@dataclass(frozen=True, slots=True)
class Leaders:
    """The few players with the most wins in one month at one of the bot's games."""

    game: str
    month: str
    named: tuple[Winner, ...]
    more: int
    """How many more players were left out of `named` to keep the list short."""

    def renamed(self, user_id: int, name: str) -> "Leaders":
        named = (
            each._replace(name=name) if each.user_id == user_id else each for each in self.named
        )
        return replace(self, named=tuple(named))


async def leaders(
    store: Executor, guild_id: int, game: str, month: str, *, only_champions: bool = False
) -> Leaders | None:
    """Return the players with wins in a month, most wins first. None if there are none.

    With `only_champions`, include only those in first place.
    """
    listed = await stored_careers.leaders(store, guild_id, game, _EVERY_ROW, 0, month=month)
    winners = [
        Winner(each.user_id, each.name, each.wins)
        for each in listed
        if each.wins and (each.place == 1 or not only_champions)
    ]
    named, others = winners[:MOST_NAMED], winners[MOST_NAMED:]
    return Leaders(game, month, tuple(named), len(others)) if named else None


async def trophies(store: Executor, guild_id: int, game: str, user_id: int, now: str) -> list[str]:
    """Return the months before the month `now` in which a person was champion, newest first."""
    rows = await store.execute(
        """
        SELECT month.key FROM careers, json_each(months) AS month
        WHERE guild_id = :guild AND game = :game AND user_id = :user AND month.key < :now
        AND json_extract(month.value, '$[0]') > 0 AND NOT EXISTS (
            SELECT 1 FROM careers AS other WHERE other.guild_id = :guild AND other.game = :game
            AND json_extract(other.months, '$."' || month.key || '"[0]')
                > json_extract(month.value, '$[0]')
        ) ORDER BY month.key DESC
        """,
        {"guild": guild_id, "game": game, "user": user_id, "now": now},
    )
    return [month for (month,) in rows]


async def unannounced_champions(store: Executor, guild_id: int, now: str) -> tuple[Leaders, ...]:
    """Return each game's champions for the month before `now`, unless already announced.

    After announcing them, the caller must call `note_announced`.
    """
    month = month_before(now)
    sql = "SELECT 1 FROM named_months WHERE guild_id = ? AND month >= ?"
    if await store.execute(sql, (guild_id, month)):
        return ()
    sql = "SELECT DISTINCT game FROM careers WHERE guild_id = ? ORDER BY game"
    games = await store.execute(sql, (guild_id,))
    found = [await leaders(store, guild_id, game, month, only_champions=True) for (game,) in games]
    return tuple(filter(None, found))


async def note_announced(store: Executor, guild_id: int, champions: Iterable[Leaders]) -> None:
    """Record that these monthly champions have been announced, so that it happens only once."""
    for month in {each.month for each in champions}:
        await store.execute("INSERT OR REPLACE INTO named_months VALUES (?, ?)", (guild_id, month))


async def delete_server(store: Executor, guild_id: int) -> None:
    await store.execute("DELETE FROM named_months WHERE guild_id = ?", (guild_id,))
