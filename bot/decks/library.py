"""Changing a server's decks, and mixing them for a game."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.decks import shipped
from bot.decks.files.cards import key
from bot.decks.model import Deck, Prompt
from bot.decks.server_decks import OWN, ServerDecks
from bot.errors import RefusalError
from bot.i18n import _
from bot.store import decks as stored
from bot.store.database import Database
from bot.store.decks import StoredDeck
from bot.store.mixes import Mixes

DECKS_A_SERVER = 20
CARDS_A_SERVER = 100_000
HIDDEN_A_SERVER = 1000
SERVERS_CACHED = 8


def _size(deck: Deck) -> int:
    return len(deck.prompts) + len(deck.answers)


def require_room(server_decks: ServerDecks, name: str, deck: Deck) -> None:
    others = [each.deck for other, each in server_decks.own.items() if other != name]
    if len(others) >= DECKS_A_SERVER:
        text = _("This server has {count} decks, which is my limit. Remove one first.")
        raise RefusalError(text.format(count=DECKS_A_SERVER))
    if sum(map(_size, (*others, deck))) > CARDS_A_SERVER:
        text = _("A server's decks can hold {count} cards in all. Remove a deck first.")
        raise RefusalError(text.format(count=CARDS_A_SERVER))


class DeckLibrary:
    def __init__(self, database: Database) -> None:
        self.mixes = Mixes(database)
        self.versions = self.mixes.versions
        """Every mix that a game may be using, by its version."""
        self._database = database
        names = sorted(shipped.files())
        self._shipped = {name: StoredDeck.of(shipped.load(name)) for name in names}
        self._cache: dict[int, ServerDecks] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self) -> None:
        await self.mixes.load()

    async def server_decks(self, guild_id: int) -> ServerDecks:
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            return await self._server_decks(guild_id)

    async def _server_decks(self, guild_id: int) -> ServerDecks:
        server_decks = self._cache.pop(guild_id, None) or ServerDecks(
            self._shipped,
            await stored.of_guild(self._database, guild_id),
            await stored.hidden(self._database, guild_id),
        )
        self._cache[guild_id] = server_decks
        if len(self._cache) > SERVERS_CACHED:
            del self._cache[next(iter(self._cache))]
        return server_decks

    @asynccontextmanager
    async def changing(self, guild_id: int) -> AsyncIterator[ServerDecks]:
        """Lock a server's decks for a write, and drop them from the cache afterwards."""
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            yield await self._server_decks(guild_id)
            self._cache.pop(guild_id, None)

    async def save(
        self, guild_id: int, name: str, deck: Deck, *, adult: bool, overwrite: bool
    ) -> None:
        """Store a server's deck. One of the same name is replaced only if `overwrite`."""
        async with self.changing(guild_id) as server_decks:
            if name in server_decks.own and not overwrite:
                raise RefusalError(_("A deck of that name has been saved since. Import it again."))
            await self._save(guild_id, server_decks, name, deck, adult=adult)

    async def _save(
        self, guild_id: int, server_decks: ServerDecks, name: str, deck: Deck, *, adult: bool
    ) -> None:
        require_room(server_decks, name, deck)
        packed = await asyncio.to_thread(StoredDeck.of, deck, adult=adult)
        await stored.save(self._database, guild_id, name, packed)

    async def add(self, guild_id: int, card: Prompt | str) -> None:
        async with self.changing(guild_id) as server_decks:
            own = server_decks.own.get(OWN) or StoredDeck.of(Deck((), ()))
            prompts, answers = own.deck.prompts, own.deck.answers
            if isinstance(card, Prompt):
                text, texts = card.text, [prompt.text for prompt in prompts]
                deck = Deck((*prompts, card), answers)
            else:
                text, texts = card, list(answers)
                deck = Deck(prompts, (*answers, card))
            if key(text) in await asyncio.to_thread(set, map(key, texts)):
                raise RefusalError(_("That card is in the deck already."))
            await self._save(guild_id, server_decks, OWN, deck, adult=own.adult)

    async def remove(self, guild_id: int, name: str) -> None:
        async with self.changing(guild_id):
            await stored.delete(self._database, guild_id, name)

    async def remove_all(self, guild_id: int) -> None:
        async with self.changing(guild_id):
            await stored.delete_all(self._database, guild_id)

    async def hide(self, guild_id: int, text: str) -> None:
        async with self.changing(guild_id) as server_decks:
            if len(server_decks.hidden) >= HIDDEN_A_SERVER:
                message = _("A server can hide {count} cards. Export the deck and edit it instead.")
                raise RefusalError(message.format(count=HIDDEN_A_SERVER))
            await stored.hide(self._database, guild_id, text)

    async def unhide(self, guild_id: int, text: str) -> None:
        async with self.changing(guild_id):
            await stored.unhide(self._database, guild_id, text)

    async def mix(self, server_decks: ServerDecks, names: Sequence[str]) -> str:
        """Mix these decks for the current task, and return the version. Nothing is stored yet."""
        version = server_decks.version(names)
        await self.mixes.provide(version, lambda: server_decks.mix(names))
        return version
