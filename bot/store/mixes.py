"""The mixes of decks that games are played with. Each is stored for as long as a game uses it."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Iterable
from contextlib import asynccontextmanager

from pydantic import ValidationError

from bot.decks.model import Deck
from bot.store import decks
from bot.store.database import Database, Executor

log = logging.getLogger(__name__)

# This reads the snapshots as text, so a game that is set aside keeps its mix too.
_DELETE_UNUSED = """
    DELETE FROM deck_versions WHERE version = :version
    AND NOT EXISTS (SELECT 1 FROM games WHERE instr(snapshot, :version)) RETURNING 1
"""


class Mixes:
    """Keeps a mix in memory while it is stored, or while a task that asked for it runs.

    A request that is refused stores no game, so its mix is gone as soon as its task is done.
    """

    def __init__(self, database: Database) -> None:
        self.versions: dict[str, Deck] = {}
        """Each mix, by its version."""
        self._database = database
        self._stored: set[str] = set()
        self._holders: Counter[str] = Counter()

    async def load(self) -> None:
        sql = "SELECT version, CAST(cards AS BLOB) FROM deck_versions"
        for version, cards in await self._database.execute(sql):
            try:
                self.versions[version] = decks.parse(cards)
                self._stored.add(version)
            except ValidationError:
                log.warning("Version %s of a deck cannot be read.", version)

    async def provide(self, version: str, make: Callable[[], Deck]) -> None:
        """Have a mix in `versions` until the current task is done. `make` runs in a thread."""
        self._hold(version)
        if version not in self.versions:
            self.versions.setdefault(version, await asyncio.to_thread(make))

    @asynccontextmanager
    async def transaction(
        self, *, used: Iterable[str] = (), released: Iterable[str] = ()
    ) -> AsyncIterator[Executor]:
        """A transaction in which to write or delete games, so that none is ever without its mix.

        It also stores the mixes that are `used`, and deletes those `released` that no game has.
        """
        async with self._database.transaction() as store:
            new = [each for each in used if each in self.versions and each not in self._stored]
            for version in new:
                cards = await asyncio.to_thread(decks.dump, self.versions[version])
                await store.execute(
                    "INSERT OR REPLACE INTO deck_versions VALUES (?, ?)", (version, cards.decode())
                )
            yield store
            deleted = [v for v in released if await store.execute(_DELETE_UNUSED, {"version": v})]
        self._stored.update(new)
        self._stored.difference_update(deleted)
        for version in deleted:
            self._hold(version)  # The caller may still be showing the game that had it.

    async def delete_unused(self, in_use: Collection[str]) -> None:
        """Delete every mix that no stored game has. Those `in_use` need no looking for."""
        for version in self._stored.difference(in_use):
            async with self.transaction(released=[version]):
                pass

    def _hold(self, version: str) -> None:
        task = asyncio.current_task()
        assert task is not None
        self._holders[version] += 1
        task.add_done_callback(lambda _task: self._release(version))

    def _release(self, version: str) -> None:
        self._holders -= Counter([version])
        if version not in self._holders and version not in self._stored:
            self.versions.pop(version, None)
