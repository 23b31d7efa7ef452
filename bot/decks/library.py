"""Changing a server's decks, and keeping the mixes that its games are played with."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.decks import shipped
from bot.decks.files.cards import key
from bot.decks.model import Deck, Prompt
from bot.decks.server_decks import OWN, Shelf
from bot.i18n import _
from bot.store import decks as stored
from bot.store.database import Database
from bot.store.decks import StoredDeck
from bot.tables.table import RefusalError

DECKS_A_SERVER = 20
CARDS_A_SERVER = 100_000
HIDDEN_A_SERVER = 1000
SHELVES_KEPT = 8
OPENING_SECONDS = 60


def size(deck: Deck) -> int:
    return len(deck.prompts) + len(deck.answers)


def require_room(shelf: Shelf, name: str, deck: Deck) -> None:
    others = [each.deck for other, each in shelf.own.items() if other != name]
    if len(others) >= DECKS_A_SERVER:
        text = _("This server has {count} decks, which is my limit. Remove one first.")
        raise RefusalError(text.format(count=DECKS_A_SERVER))
    if sum(map(size, (*others, deck))) > CARDS_A_SERVER:
        text = _("A server's decks can hold {count} cards in all. Remove a deck first.")
        raise RefusalError(text.format(count=CARDS_A_SERVER))


class Library:
    def __init__(self, database: Database) -> None:
        self.versions: dict[str, Deck] = {}
        """Every mix that a game may be using."""
        self._database = database
        names = sorted(shipped.files())
        self._shipped = {name: StoredDeck.of(shipped.load(name)) for name in names}
        self._shelves: dict[int, Shelf] = {}
        self._asked_at: dict[str, float] = {}
        self._storing = asyncio.Lock()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self) -> None:
        self.versions.update(await stored.versions(self._database))

    async def shelf(self, guild_id: int) -> Shelf:
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            return await self._shelf(guild_id)

    async def _shelf(self, guild_id: int) -> Shelf:
        shelf = self._shelves.pop(guild_id, None) or Shelf(
            self._shipped,
            await stored.of_guild(self._database, guild_id),
            await stored.hidden(self._database, guild_id),
        )
        self._shelves[guild_id] = shelf
        if len(self._shelves) > SHELVES_KEPT:
            del self._shelves[next(iter(self._shelves))]
        return shelf

    @asynccontextmanager
    async def changing(self, guild_id: int) -> AsyncIterator[Shelf]:
        """Around a write: it has the shelf to itself, and the shelf is read again afterwards."""
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            yield await self._shelf(guild_id)
            self._shelves.pop(guild_id, None)

    async def save(self, guild_id: int, name: str, deck: Deck, *, adult: bool, over: bool) -> None:
        """Replaces a deck only if `over` says that this was agreed to."""
        async with self.changing(guild_id) as shelf:
            if name in shelf.own and not over:
                raise RefusalError(_("A deck of that name has been saved since. Import it again."))
            await self._save(guild_id, shelf, name, deck, adult=adult)

    async def _save(
        self, guild_id: int, shelf: Shelf, name: str, deck: Deck, *, adult: bool
    ) -> None:
        require_room(shelf, name, deck)
        packed = await asyncio.to_thread(StoredDeck.of, deck, adult=adult)
        await stored.save(self._database, guild_id, name, packed)

    async def add(self, guild_id: int, card: Prompt | str) -> None:
        async with self.changing(guild_id) as shelf:
            own = shelf.own.get(OWN) or StoredDeck.of(Deck((), ()))
            prompts, answers = own.deck.prompts, own.deck.answers
            if isinstance(card, Prompt):
                text, texts = card.text, [prompt.text for prompt in prompts]
                deck = Deck((*prompts, card), answers)
            else:
                text, texts = card, list(answers)
                deck = Deck(prompts, (*answers, card))
            if key(text) in await asyncio.to_thread(set, map(key, texts)):
                raise RefusalError(_("That card is in the deck already."))
            await self._save(guild_id, shelf, OWN, deck, adult=own.adult)

    async def remove(self, guild_id: int, name: str) -> None:
        async with self.changing(guild_id):
            await stored.delete(self._database, guild_id, name)

    async def remove_all(self, guild_id: int) -> None:
        async with self.changing(guild_id):
            await stored.delete_all(self._database, guild_id)

    async def hide(self, guild_id: int, text: str) -> None:
        async with self.changing(guild_id) as shelf:
            if len(shelf.hidden) >= HIDDEN_A_SERVER:
                message = _("A server can hide {count} cards. Export the deck and edit it instead.")
                raise RefusalError(message.format(count=HIDDEN_A_SERVER))
            await stored.hide(self._database, guild_id, text)

    async def unhide(self, guild_id: int, text: str) -> None:
        async with self.changing(guild_id):
            await stored.unhide(self._database, guild_id, text)

    async def mix(self, shelf: Shelf, names: Sequence[str]) -> str:
        """Store the mix of these decks unless it is there already, and return its version."""
        version = shelf.version(names)
        self._asked_at[version] = time.monotonic()
        if version not in self.versions:
            mixed = await asyncio.to_thread(lambda: StoredDeck.of(shelf.mix(names)))
            async with self._storing:
                await stored.save_version(self._database, version, mixed)
                self.versions[version] = mixed.deck
        return version

    async def prune(self, in_use: Iterable[str]) -> None:
        """Drop the mixes that no game uses, or is just about to."""
        async with self._storing:
            since = time.monotonic() - OPENING_SECONDS
            self._asked_at = {version: at for version, at in self._asked_at.items() if at > since}
            unused = self.versions.keys() - set(in_use) - self._asked_at.keys()
            for version in unused:
                del self.versions[version]
            await stored.delete_versions(self._database, unused)
