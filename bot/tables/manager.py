"""`TableManager`, which holds every table in memory and commits each change to the database."""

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
"""How long a click may wait for a table's lock while the table's database writes are failing.

After that it is refused, while there is still time to respond to the interaction.
"""
KEPT_A_HOST = 5
"""How many of one host's ended tables are kept when they open a new one."""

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
        """Start with no tables. A `seed` makes games reproducible, and otherwise each is random.

        `mixes` stores the combined card decks that games use. `kinds` are the extra types of table
        that features add, and `recorders` write their extra rows when a table is saved.
        """
        self.games: Mapping[str, Game[Any, Any]] = {game.name: game for game in games}
        self.now = clock
        self.by_id: dict[str, AnyTable] = {}
        """All tables by id: those in play, and those that have ended but are not yet deleted."""
        self.listeners: list[Callable[[AnyTable], None]] = []
        """Callbacks that get each table as soon as it is committed."""
        self.actors: dict[str, int] = {}
        """By table id, the user who asked for the change now being made. Listeners read it."""
        self.failure_listeners: list[Callable[[str], None]] = []
        """Callbacks that get the id of a table whose change could not be stored."""
        self.clocks = Clocks(database, clock)
        self.unreadable: dict[str, int | None] = {}
        """The server id of each stored game that could not be loaded, by the game's id."""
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
        """Load the stored games, and record the time since the bot last ran as their downtime.

        A game that cannot be read is skipped, and stays in the database, marked as unreadable.
        """
        await self.career_totals.rebuild_stale()
        reasons = {}
        async for stored in stored_games.load(self._database):
            if reason := self._load_one(stored):
                log.warning("Game %s cannot be taken up (%s), and is set aside.", stored.id, reason)
                reasons[stored.id], self.unreadable[stored.id] = reason, stored.guild_id
        await stored_games.set_aside(self._database, reasons)
        self.note_downtime(await self.clocks.last_running())

    def note_downtime(self, since: float) -> None:
        """Record that no table in play has been playable since the Unix time `since`.

        At each table's next change, its move deadline is extended by the time lost.
        """
        for table_id in self._index.by_place.values():
            self.clocks.note_downtime(table_id, since)

    def _load_one(self, stored: stored_games.StoredGame) -> str | None:
        """Load one stored game into memory.

        Return None on success, or else the reason for failure.
        """
        try:
            table = snapshot.read(stored, self.games, self._kinds)
        except Exception as error:
            return type(error).__name__
        if table.ending is None and self._at(table.place):
            return "its channel has a newer game"
        self._put_in_memory(table)
        return None

    def in_channel(self, channel_id: int) -> AnyTable | None:
        return self._at(ChannelPlace(channel_id))

    def personal(self, user_id: int) -> list[AnyTable]:
        """Return the user's unfinished one-person tables, which only private replies show."""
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
        """Raise `RefusalError` if the new table's server, or one of its players, has too many
        games.

        The limits, `GAMES_A_SERVER` and `GAMES_A_PLAYER`, count only games that have not ended.
        """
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
        """Return a new table whose game has not started, with `host`, if any, as its only player.

        `kind` says whether it is, for example, a server's game or a DM game. Nothing is stored
        until the table is passed to `open`.
        """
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
        """Store a new table, and put it in play.

        If its channel has a table already, end that one if it has been idle long enough, or refuse.
        """
        await self._supersede_old(table.host)
        async with self._lock(table.place):
            self.require_room(table)
            existing = self._at(table.place)
            if existing is None:
                return await self._commit(table)
            if deadlines.is_replaceable(existing, self.now(), table.host):
                return await self._commit(endings.end(existing, Ending.IDLE), table)
            raise NoRoomError(channel_taken_text(), table.game.name)

    async def _supersede_old(self, host: int) -> None:
        """Mark all but a host's newest `KEPT_A_HOST` ended tables for deletion, so they cannot pile
        up.

        A table that shows text typed by players is not marked. A moderator needs the table to
        remove that text, and its author could otherwise prevent that by opening new games.
        """
        ended = (each for each in self.by_id.values() if each.host == host and each.ending)
        kept = [each for each in ended if not (each.superseded or each.shows_typed_text)]
        # Personal tables sort as the newest, and so are kept. A player has only a few of them.
        kept.sort(key=lambda each: (each.kind.is_personal, each.changed_at))
        for old in kept[:-KEPT_A_HOST]:
            await self.rewrite(old.id, lambda table: replace(table, superseded=True))

    async def change(self, table_id: str, change: Change) -> AnyTable:
        """Apply and commit a change under the table's lock. If this raises, nothing has changed."""
        async with self._lock(self.playing(table_id).place):
            return await self._apply(table_id, change)

    async def act(self, table_id: str, user_id: int, change: Change = lambda t: t) -> AnyTable:
        """Apply and commit a change that a user asks for, and return the changed table.

        A player who was marked as away is marked as present first, since they are evidently back.
        That holds even if the change is then refused.
        """
        asked = self.now()
        async with self._lock(self.playing(table_id).place):
            if table_id in self.clocks.down_since and self.now() > asked + QUEUE_SECONDS:
                raise BusyError("The changes before this one could not be stored.")
            table = self.playing(table_id)
            if table_id in self.clocks.down_since or user_id not in table.present:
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
            self.clocks.note_downtime(table_id, self.now())
            for listener in self.failure_listeners:
                listener(table_id)
            raise
        self.clocks.down_since.pop(table_id, None)
        return table

    async def check_clock(self, table_id: str) -> None:
        """Stop a table's move countdown if an outage or a missing permission prevents play.

        Resume the countdown if nothing does any longer.
        """
        with suppress(GameOverError, StoreError):  # `failure_listeners` arrange the retry.
            await self.change(table_id, lambda table: table)

    async def end(self, table_id: str, ending: Ending) -> None:
        """End a table, unless it has ended already."""
        with suppress(GameOverError):
            await self.change(table_id, lambda table: endings.end(table, ending))

    async def rewrite(self, table_id: str, change: Change) -> None:
        """Apply `change` to a table and store the result as it is, even if the table has ended.

        Unlike the method `change`, this does not then make computer moves or update the deadline.
        """
        if table := self.by_id.get(table_id):
            async with self._lock(table.place):
                if table_id in self.by_id:
                    await self._store([change(self.by_id[table_id])])

    async def drop(self, table_id: str) -> None:
        """Delete an ended table from memory and the database. Its stored result is kept."""
        if table := self.by_id.get(table_id):
            async with self._lock(table.place):
                await saving.delete(self._mixes, table)
                self.by_id.pop(table_id, None)
        self.clocks.down_since.pop(table_id, None)

    async def drop_unreadable(self, game_id: str) -> None:
        """Delete a stored game that could not be read, and the copy saved for the admin."""
        unreadable.copy_of(self._database.path, game_id).unlink(missing_ok=True)
        await stored_games.delete(self._database, game_id)
        self.unreadable.pop(game_id, None)

    def playing(self, table_id: str) -> AnyTable:
        """Return a table that is in play.

        Raises `GameOverError` if it has ended or does not exist.
        """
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
        """Store the tables in one transaction, and return the last of them as it was stored.

        Each first gets any computer moves that are due, and an updated result and deadline.
        """
        return await self._store([await self._advanced(table) for table in changed])

    async def _store(self, tables: list[Table[O, S]]) -> Table[O, S]:
        tables = [table.with_bookkeeping(revision=table.revision + 1) for table in tables]
        tables = await saving.commit(
            self.career_totals, self._mixes, self._recorders, tables, self.by_id
        )
        for table in tables:
            game_log.log_change(self.by_id.get(table.id), table)
            self._put_in_memory(table)
            for listener in self.listeners:
                listener(table)
        return tables[-1]

    async def _advanced(self, table: Table[O, S]) -> Table[O, S]:
        """Return the table after what follows any change: computer moves, a result, a deadline.

        If computers may move, `play.advance` runs in a thread, so as not to block the bot.
        """
        if table.state is not None and table.seats(Presence.COMPUTER, Presence.GONE):
            table = await asyncio.to_thread(play.advance, table, self.now())
        else:
            table = play.advance(table, self.now())
        return self.clocks.stopped_if_blocked(table)

    def _put_in_memory(self, table: Table[O, S]) -> None:
        self._index.update(self.by_id.get(table.id), table)
        self.by_id[table.id] = table
