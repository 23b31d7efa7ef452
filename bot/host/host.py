"""The host holds every table. It changes each one at a time, and commits before anyone sees."""

import asyncio
import itertools
import logging
import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from bot.games.base import Game
from bot.host import play, snapshot
from bot.host.table import AnyTable, Pace, Person, Player, RefusalError, Table
from bot.i18n import _
from bot.store import games as stored_games
from bot.store.database import Database

log = logging.getLogger(__name__)

Change = Callable[[AnyTable], AnyTable]


class GameOverError(Exception):
    """The table is no longer in play."""


class Host:
    def __init__(
        self,
        database: Database,
        games: Iterable[Game[Any, Any]],
        clock: Callable[[], float],
        seed: int | str | None = None,
    ) -> None:
        """With a `seed` the games replay. Without one, each gets a secret of its own."""
        self.games: Mapping[str, Game[Any, Any]] = {game.name: game for game in games}
        self.now = clock
        self.tables: dict[str, AnyTable] = {}
        """Those in play, and those that have ended but are not yet shown so."""
        self.listeners: list[Callable[[AnyTable], None]] = []
        """Told of each table as soon as it is committed."""
        self._database = database
        self._seeds = (
            secrets.token_hex(16) if seed is None else f"{seed}:{n}" for n in itertools.count()
        )
        self._in_play: dict[int, str] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self) -> None:
        """Take up the stored games. One that cannot be read is set aside, and the rest run."""
        for stored in await stored_games.load(self._database):
            try:
                table = snapshot.read(stored, self.games)
            except Exception as error:
                await self._set_aside(stored.id, type(error).__name__)
                continue
            if table.ending is None and table.channel_id in self._in_play:
                await self._set_aside(stored.id, "its channel has a newer game")
            else:
                self._hold(table)

    async def _set_aside(self, game_id: str, reason: str) -> None:
        log.warning("Game %s cannot be taken up (%s), and is set aside.", game_id, reason)
        await stored_games.set_aside(self._database, game_id, reason)

    def in_channel(self, channel_id: int) -> AnyTable | None:
        table_id = self._in_play.get(channel_id)
        return self.tables[table_id] if table_id else None

    def in_play(self) -> list[AnyTable]:
        return [self.tables[table_id] for table_id in self._in_play.values()]

    def of_player(self, user_id: int) -> list[AnyTable]:
        return [table for table in self.in_play() if table.seat_of(user_id) is not None]

    def lobby(
        self, game: str, options: object, host: Person, guild_id: int | None, channel_id: int
    ) -> AnyTable:
        """A new table with its host seated, ready for `open`."""
        table: AnyTable = Table(
            id=secrets.token_hex(8),
            game=self.games[game],
            guild_id=guild_id,
            channel_id=channel_id,
            seed=next(self._seeds),
            options=options,
            host=host.id,
            players=(),
            pace=Pace.LIVE,
        )
        return table.with_players((Player(host.id, host.name),))

    async def open(self, table: AnyTable) -> AnyTable:
        async with self._lock(table.channel_id):
            if sitting := self.in_channel(table.channel_id):
                raise RefusalError(
                    _(
                        "This channel already has a game, which `/{game} board` shows. "
                        "Start another in a thread."
                    ).format(game=sitting.game.name)
                )
            return await self._commit(table)

    async def change(self, table_id: str, change: Change) -> AnyTable:
        """Apply a change to the table as it is by its turn. If this raises, nothing changed."""
        async with self._lock(self.playing(table_id).channel_id):
            before = self.playing(table_id)
            after = change(before)
            return before if after is before else await self._commit(after)

    async def forget(self, table_id: str) -> None:
        """Drop a table that has ended. Its result stays."""
        await stored_games.delete(self._database, table_id)
        self.tables.pop(table_id, None)

    def playing(self, table_id: str) -> AnyTable:
        table = self.tables.get(table_id)
        if table is None or table.ending:
            raise GameOverError
        return table

    def _lock(self, channel_id: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_id, asyncio.Lock())

    async def _commit(self, table: AnyTable) -> AnyTable:
        table = replace(play.settle(table, self.now()), revision=table.revision + 1)
        results = [table.result] if table.result else []
        await stored_games.save(self._database, [snapshot.dump(table)], results)
        self._hold(table)
        for listener in self.listeners:
            listener(table)
        return table

    def _hold(self, table: AnyTable) -> None:
        self.tables[table.id] = table
        if table.ending is None:
            self._in_play[table.channel_id] = table.id
        elif self._in_play.get(table.channel_id) == table.id:
            del self._in_play[table.channel_id]
