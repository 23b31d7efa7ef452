"""Holding every table in memory, and changing them safely."""

import asyncio
import itertools
import logging
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from bot.errors import GameOverError, NoRoomError, RefusalError
from bot.games.base import Game
from bot.games.types import O, Presence, S
from bot.i18n import _
from bot.scores.totals import CareerTotals
from bot.store import games as stored_games
from bot.store import unreadable
from bot.store.database import Database
from bot.store.errors import BusyError, StoreError
from bot.store.mixes import Mixes
from bot.tables import absence, deadlines, endings, game_log, play, saving, server_records, snapshot
from bot.tables.clocks import Clocks
from bot.tables.index import TableIndex
from bot.tables.kinds import IN_SERVER, ChannelPlace, Kind, Place
from bot.tables.table import NO_HOST, AnyTable, Ending, Person, Player, Table

log = logging.getLogger(__name__)

QUEUE_SECONDS = 1
"""How long a click may wait behind failing ones. It is then refused while it can be answered."""
KEPT_A_HOST = 5

Change = Callable[[AnyTable], AnyTable]


def channel_taken_text() -> str:
    return _("This channel already has a game.")


class TableManager:
    """Applies one change at a time to each table, and commits it before anyone sees it."""

    def __init__(
        self,
        database: Database,
        games: Iterable[Game[Any, Any]],
        clock: Callable[[], float],
        seed: int | str | None = None,
        mixes: Mixes | None = None,
        *,
        kinds: Sequence[type[Kind]] = (),
        recorders: Iterable[saving.Recorder] = (),
    ) -> None:
        """Start with no tables. With a `seed` the games replay; else each gets its own secret.

        `kinds` and `recorders` are those that features add.
        """
        self.games: Mapping[str, Game[Any, Any]] = {game.name: game for game in games}
        self.now = clock
        self.by_id: dict[str, AnyTable] = {}
        """The tables in play, and those that have ended but are not yet shown so, or kept."""
        self.listeners: list[Callable[[AnyTable], None]] = []
        """Functions that are given each table as soon as it is committed."""
        self.actors: dict[str, int] = {}
        """For listeners: the user who has asked for the change that is being made, by table id."""
        self.failure_listeners: list[Callable[[str], None]] = []
        """Functions that are given the id of a table whose change could not be stored."""
        self.clocks = Clocks(database, clock)
        self.unreadable: dict[str, int | None] = {}
        """The server of each stored game that could not be read, by the game's id."""
        self.career_totals = CareerTotals(database)
        self._database = database
        self._kinds = kinds
        self._recorders = (server_records.record, *recorders)
        self._mixes = mixes or Mixes(database)
        self._seeds = (
            secrets.token_hex(16) if seed is None else f"{seed}:{n}" for n in itertools.count()
        )
        self._index = TableIndex()
        self._locks: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()

    async def load(self) -> None:
        """Take up the stored games. One that cannot be read is set aside, and the rest run."""
        await self.career_totals.rebuild_stale()
        reasons = {}
        async for stored in stored_games.load(self._database):
            if reason := self._take_up(stored):
                log.warning("Game %s cannot be taken up (%s), and is set aside.", stored.id, reason)
                reasons[stored.id], self.unreadable[stored.id] = reason, stored.guild_id
        await stored_games.set_aside(self._database, reasons)
        self.stall_all(await self.clocks.last_running())

    def stall_all(self, since: float) -> None:
        for table_id in self._index.by_place.values():
            self.clocks.stall(table_id, since)

    def _take_up(self, stored: stored_games.StoredGame) -> str | None:
        """Put a stored game in play, or return why that cannot be done."""
        try:
            table = snapshot.read(stored, self.games, self._kinds)
        except Exception as error:
            return type(error).__name__
        if table.ending is None and self._at(table.place):
            return "its channel has a newer game"
        self._keep(table)
        return None

    def in_channel(self, channel_id: int) -> AnyTable | None:
        return self._at(ChannelPlace(channel_id))

    def personal(self, user_id: int) -> list[AnyTable]:
        """A user's tables in play whose kind `is_personal`."""
        return [self.by_id[table_id] for table_id in self._index.personal(user_id)]

    def _at(self, place: Place) -> AnyTable | None:
        table_id = self._index.by_place.get(place)
        return self.by_id[table_id] if table_id else None

    def of_guild(self, guild_id: int) -> list[AnyTable]:
        return [self.by_id[table_id] for table_id in self._index.of_guild(guild_id)]

    def of_player(self, user_id: int) -> list[AnyTable]:
        return [self.by_id[table_id] for table_id in self._index.of_player(user_id)]

    def new_seed(self) -> str:
        return next(self._seeds)

    def require_room(self, table: Table[O, S]) -> None:
        """Refuse a new table that would pass its server's limit, or a player's."""
        self._index.require_room(None, table)

    def lobby(
        self,
        game: Game[O, S],
        options: O,
        host: Person | None,
        guild_id: int | None,
        channel_id: int,
        kind: Kind = IN_SERVER,
    ) -> Table[O, S]:
        """A new table with its host seated if it has one, ready for `open`."""
        table = Table(
            id=secrets.token_hex(8),
            game=game,
            guild_id=guild_id,
            channel_id=channel_id,
            seed=self.new_seed(),
            options=options,
            host=host.id if host else NO_HOST,
            players=(),
            kind=kind,
        )
        return table.with_players((Player(host.id, host.name),)) if host else table

    async def open(self, table: Table[O, S]) -> Table[O, S]:
        """Put a table in its place, and end one that has lain idle there if need be."""
        await self._supersede_old(table.host)
        async with self._lock(table.place):
            self.require_room(table)
            sitting = self._at(table.place)
            if sitting is None:
                return await self._commit(table)
            if deadlines.is_replaceable(sitting, self.now(), table.host):
                return await self._commit(endings.end(sitting, Ending.IDLE), table)
            raise NoRoomError(channel_taken_text(), table.game.name)

    async def _supersede_old(self, host: int) -> None:
        """Stop keeping all but the latest of a host's ended games, so that none can pile them up.

        One with typed text stays, or its author could get it out of a moderator's reach.
        """
        ended = (each for each in self.by_id.values() if each.host == host and each.ending)
        kept = [each for each in ended if not (each.superseded or each.shows_typed_text)]
        # A personal table, which a player has only a few of, counts as the newest.
        kept.sort(key=lambda each: (each.kind.is_personal, each.changed_at))
        for old in kept[:-KEPT_A_HOST]:
            await self.rewrite(old.id, lambda table: replace(table, superseded=True))

    async def change(self, table_id: str, change: Change) -> AnyTable:
        """Apply a change, once those before it are done. If this raises, nothing changed."""
        async with self._lock(self.playing(table_id).place):
            return await self._apply(table_id, change)

    async def act(self, table_id: str, user_id: int, change: Change = lambda t: t) -> AnyTable:
        """Apply a change that a user asks for. Asking brings them back, even if it is refused."""
        asked = self.now()
        async with self._lock(self.playing(table_id).place):
            if table_id in self.clocks.stalled and self.now() > asked + QUEUE_SECONDS:
                raise BusyError("The changes before this one could not be stored.")
            table = self.playing(table_id)
            if table_id in self.clocks.stalled or user_id not in table.present:
                await self._apply(table_id, lambda table: absence.mark_present(table, user_id))
            self.actors[table_id] = user_id
            try:
                return await self._apply(table_id, change)
            finally:
                del self.actors[table_id]

    async def _apply(self, table_id: str, change: Change) -> AnyTable:
        before = self.playing(table_id)
        after = change(self.clocks.adjusted(before))
        if after.players is not before.players:
            self._index.require_room(before, after)
        try:
            table = before if after is before else await self._commit(after)
        except StoreError:
            self.clocks.stall(table_id, self.now())
            for listener in self.failure_listeners:
                listener(table_id)
            raise
        self.clocks.stalled.pop(table_id, None)
        return table

    async def check_clock(self, table_id: str) -> None:
        """Stop a table's clock, or let it go on, if an obstacle has come or gone."""
        with suppress(GameOverError, StoreError):  # A failure is retried by its listeners.
            await self.change(table_id, lambda table: table)

    async def end(self, table_id: str, ending: Ending) -> None:
        """End a table, unless it has ended already."""
        with suppress(GameOverError):
            await self.change(table_id, lambda table: endings.end(table, ending))

    async def rewrite(self, table_id: str, change: Change) -> None:
        """Change the record of a table, even one that has ended, with no play following."""
        if table := self.by_id.get(table_id):
            async with self._lock(table.place):
                if table_id in self.by_id:
                    await self._store([change(self.by_id[table_id])])

    async def drop(self, table_id: str) -> None:
        """Drop a table that has ended. Its result stays."""
        if table := self.by_id.get(table_id):
            async with self._lock(table.place):
                await saving.delete(self._mixes, table)
                self.by_id.pop(table_id, None)
        self.clocks.stalled.pop(table_id, None)

    async def drop_unreadable(self, game_id: str) -> None:
        """Delete a stored game that could not be read, and the admin's copy of it."""
        unreadable.copy_of(self._database.path, game_id).unlink(missing_ok=True)
        await stored_games.delete(self._database, game_id)
        self.unreadable.pop(game_id, None)

    def playing(self, table_id: str) -> AnyTable:
        """The table, which must be in play."""
        if table_id in self.unreadable:
            raise RefusalError(
                _("I could not load this game, so it cannot go on. Start a new one.")
            )
        table = self.by_id.get(table_id)
        if table is None or table.ending:
            raise GameOverError
        return table

    def _lock(self, place: Place) -> asyncio.Lock:
        return self._locks.setdefault(place, asyncio.Lock())

    async def _commit(self, *changed: Table[O, S]) -> Table[O, S]:
        """Advance and store tables in one transaction, and return the last."""
        return await self._store([await self._advanced(table) for table in changed])

    async def _store(self, tables: list[Table[O, S]]) -> Table[O, S]:
        tables = [table.with_bookkeeping(revision=table.revision + 1) for table in tables]
        tables = await saving.commit(
            self.career_totals, self._mixes, self._recorders, tables, self.by_id
        )
        for table in tables:
            game_log.log_change(self.by_id.get(table.id), table)
            self._keep(table)
            for listener in self.listeners:
                listener(table)
        return tables[-1]

    async def _advanced(self, table: Table[O, S]) -> Table[O, S]:
        """Advance a table. Computers think in a thread, so that no other table waits."""
        if table.state is not None and table.seats(Presence.COMPUTER, Presence.GONE):
            table = await asyncio.to_thread(play.advance, table, self.now())
        else:
            table = play.advance(table, self.now())
        return self.clocks.stopped_if_blocked(table)

    def _keep(self, table: Table[O, S]) -> None:
        self._index.update(self.by_id.get(table.id), table)
        self.by_id[table.id] = table
