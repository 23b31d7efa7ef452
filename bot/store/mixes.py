"""Storing mixes. A mix is the combined decks of a game, and is stored while any game uses it."""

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

# This searches the snapshots as text, so that an unreadable game keeps its mix too.
_DELETE_UNUSED = """
    DELETE FROM deck_versions WHERE version = :version
    AND NOT EXISTS (SELECT 1 FROM games WHERE instr(snapshot, :version)) RETURNING 1
"""


class Mixes:
    """The mixes (games' combined decks) in memory, and their rows in the database.

    A mix stays in memory while it is stored, or while a task that asked for it is running. So if a
    request is refused and stores no game, its mix is dropped when its task ends.
    """

    def __init__(self, database: Database) -> None:
        self.versions: dict[str, Deck] = {}
        """Each mix in memory, by its version, which is a hash of its content."""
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
        """Keep the mix (a game's combined decks) with id `version` in memory until the task ends.

        If it is not in memory yet, `make` builds it in a thread.
        """
        self._hold(version)
        if version not in self.versions:
            self.versions.setdefault(version, await asyncio.to_thread(make))

    @asynccontextmanager
    async def transaction(
        self, *, used: Iterable[str] = (), released: Iterable[str] = ()
    ) -> AsyncIterator[Executor]:
        """Yield a database transaction in which the caller writes or deletes games.

        A mix is a game's combined decks. The mixes whose ids are in `used` are stored first. Those
        in `released` are deleted last, unless a stored game still refers to them.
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
        """Delete every stored mix (a game's combined decks) that no stored game refers to.

        Those whose ids are in `in_use` are kept without querying the games.
        """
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
