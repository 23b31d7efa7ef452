"""Storing each server's settings. They are cached in memory, as every click reads them."""

import asyncio
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from bot.days import Calendar
from bot.store.database import Database, Executor


@dataclass(frozen=True, slots=True)
class ServerSettings:
    language: str | None = None
    """The language of new games. None follows the server's language in Discord."""
    pace: str = "live"
    decks: tuple[str, ...] = ()
    """The names of the decks that a new game uses by default.

    If empty, games use their language's built-in decks and the server's own deck of typed cards.
    """
    pictures: bool = True
    write_ins: bool | None = None
    """True if players may type their own cards and penalties (dares).

    None until an admin has chosen. Typing is then allowed unless the server has AutoMod rules.
    """
    greeted: bool = False
    calendar: Calendar = Calendar()  # noqa: RUF009 - a tuple


_SETTINGS = TypeAdapter(ServerSettings)
_DEFAULTS = ServerSettings()


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._settings: dict[int | None, ServerSettings] = {}
        self._lock = asyncio.Lock()

    async def load(self) -> None:
        rows = await self._database.execute("SELECT guild_id, settings FROM servers")
        self._settings = {guild_id: _SETTINGS.validate_json(text) for guild_id, text in rows}

    def __getitem__(self, guild_id: int | None) -> ServerSettings:
        return self._settings.get(guild_id, _DEFAULTS)

    async def delete(self, guild_id: int) -> None:
        await self._database.execute("DELETE FROM servers WHERE guild_id = ?", (guild_id,))
        self._settings.pop(guild_id, None)

    async def note_greeting(self, guild_id: int) -> bool:
        """Mark the server as greeted. Return True if it had not been greeted before."""
        async with self._lock:
            if is_first := not self[guild_id].greeted:
                await self._save(guild_id, replace(self[guild_id], greeted=True))
        return is_first

    async def change(self, guild_id: int, **changes: Any) -> None:
        async with self._lock:
            await self._save(guild_id, replace(self[guild_id], **changes))

    async def _save(self, guild_id: int, settings: ServerSettings) -> None:
        await self._database.execute(
            "INSERT OR REPLACE INTO servers VALUES (?, ?)",
            (guild_id, _SETTINGS.dump_json(settings).decode()),
        )
        self._settings[guild_id] = settings


async def calendar_of(store: Executor, guild_id: int) -> Calendar:
    """Read a server's time zone, and the days that do not break a streak, from the database.

    This is for code that has a transaction and no `Servers` cache.
    """
    rows = await store.execute("SELECT settings FROM servers WHERE guild_id = ?", (guild_id,))
    return (_SETTINGS.validate_json(rows[0][0]) if rows else _DEFAULTS).calendar


async def with_data(database: Database) -> set[int]:
    """Return the ids of all servers that have any data in the database."""
    rows = await database.execute(
        """
        SELECT guild_id FROM (
            SELECT guild_id FROM careers UNION SELECT guild_id FROM highlights
            UNION SELECT guild_id FROM servers UNION SELECT guild_id FROM decks
            UNION SELECT guild_id FROM hidden_cards UNION SELECT guild_id FROM games
            UNION SELECT guild_id FROM channel_players UNION SELECT guild_id FROM suggestions
            UNION SELECT DISTINCT guild_id FROM heard_cards
            UNION SELECT guild_id FROM daily_players UNION SELECT guild_id FROM struck_texts
            UNION SELECT guild_id FROM shared_lists UNION SELECT guild_id FROM holds
            UNION SELECT guild_id FROM counted_uses UNION SELECT guild_id FROM named_months
            UNION SELECT guild_id FROM prompt_channels UNION SELECT guild_id FROM prompt_scores
            UNION SELECT guild_id FROM nights UNION SELECT guild_id FROM troubles
        ) WHERE guild_id > 0
        """
    )
    return {guild_id for (guild_id,) in rows}
