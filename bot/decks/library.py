"""`DeckLibrary`, which loads and changes servers' decks, and combines them into a game's mix."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from enum import Enum, auto
from weakref import WeakValueDictionary

from bot.decks import shipped
from bot.decks.files.cards import key
from bot.decks.memory import Memory, recall
from bot.decks.model import Deck, Prompt, text_of
from bot.decks.removed import Removed
from bot.decks.server_decks import OWN, OWN_ADULT, ServerDecks, own_deck
from bot.errors import RefusalError
from bot.i18n import _
from bot.store import decks as stored
from bot.store import heard_cards, suggestions
from bot.store.database import Database
from bot.store.decks import StoredDeck
from bot.store.mixes import Mixes
from bot.store.removals import Removals

DECKS_A_SERVER = 20
CARDS_A_SERVER = 100_000
SERVERS_CACHED = 8
FEW_CARDS = 200
"""If an import has at most this many new cards, they are dealt first, like cards from `/decks add`.
"""


class Added(Enum):
    """The outcome of adding one card.

    `RESTORED` means that a moderator had removed the card, and that adding it undid the removal.
    """

    NEW = auto()
    RESTORED = auto()
    ALREADY_THERE = auto()


def _size(deck: Deck) -> int:
    return len(deck.prompts) + len(deck.answers)


def require_room(server_decks: ServerDecks, name: str, deck: Deck) -> None:
    """Refuse if storing `deck` as `name` would exceed the server's limit on decks or on cards."""
    others = [each.deck for other, each in server_decks.own.items() if other != name]
    if len(others) >= DECKS_A_SERVER:
        text = _("This server has {count} decks, which is my limit. Remove one first.")
        raise RefusalError(text.format(count=DECKS_A_SERVER))
    if sum(map(_size, (*others, deck))) > CARDS_A_SERVER:
        text = _("A server's decks can hold {count} cards in all. Remove a deck first.")
        raise RefusalError(text.format(count=CARDS_A_SERVER))


def require_unchanged(server_decks: ServerDecks, name: str, digest: str | None) -> None:
    """Raise `RefusalError` if the server has a deck called `name` whose hash is not `digest`.

    With a `digest` of None, any existing deck of that name is refused.
    """
    if name in server_decks.own and server_decks.own[name].digest != digest:
        raise RefusalError(_("A deck of that name has been saved since. Import it again."))


async def _packed(server_decks: ServerDecks, name: str, deck: Deck, *, adult: bool) -> StoredDeck:
    """Check that the deck is within the server's limits, and serialise it for storing."""
    require_room(server_decks, name, deck)
    return await asyncio.to_thread(StoredDeck.of, deck, adult=adult)


def _new_texts(server_decks: ServerDecks, deck: Deck) -> set[str]:
    """The texts of the deck's cards that none of the server's decks has."""
    return set(map(text_of, deck.cards)).difference(server_decks.cards(adult=True))


def _outcomes_of_adding(
    removed: Removed, own: Deck, cards: Sequence[Prompt | str]
) -> tuple[list[Added], list[Prompt | str]]:
    """Return the outcome that adding each card to `own` would have, and the cards not yet in it."""
    present = {key(text_of(card)) for card in own.cards}
    outcomes, new = [], []
    for card in cards:
        outcome = Added.ALREADY_THERE
        if (found := key(text_of(card))) not in present:
            present.add(found)
            new.append(card)
            outcome = Added.NEW
        outcomes.append(Added.RESTORED if removed.has(text_of(card)) else outcome)
    return outcomes, new


def _edited(deck: Deck, old: str, new: Prompt | str | None) -> Deck:
    """Return the deck with the card whose text is `old` replaced by `new`, or deleted if None.

    Duplicates that result are merged.
    """
    cards = (new if text_of(card) == old else card for card in deck.cards)
    unique = {(type(card), key(text_of(card))): card for card in cards if card}
    return Deck.of(list(unique.values()))


class DeckLibrary:
    """Loads, caches and changes each server's decks, and mixes them for games."""

    def __init__(self, database: Database) -> None:
        self.mixes = Mixes(database)
        self.versions = self.mixes.versions
        """Every mix (a game's combined decks) that may be in use, by its version id."""
        self.removals = Removals(database)
        self._database = database
        names = sorted(shipped.files())
        self._shipped = {name: StoredDeck.of(shipped.load(name)) for name in names}
        self._shipped_texts = {text_of(card) for name in names for card in shipped.load(name).cards}
        self._cache: dict[int, dict[str, StoredDeck]] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self) -> None:
        await self.mixes.load()
        await self.removals.load()

    async def server_decks(self, guild_id: int) -> ServerDecks:
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            return await self._server_decks(guild_id)

    async def _server_decks(self, guild_id: int) -> ServerDecks:
        if (own := self._cache.pop(guild_id, None)) is None:
            own = await stored.of_guild(self._database, guild_id)
        self._cache[guild_id] = own
        if len(self._cache) > SERVERS_CACHED:
            del self._cache[next(iter(self._cache))]
        return ServerDecks(self._shipped, own, self.removals[guild_id])

    @asynccontextmanager
    async def changing(self, guild_id: int) -> AsyncIterator[ServerDecks]:
        """Lock a server's decks for a write, and drop them from the cache afterwards."""
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            try:
                yield await self._server_decks(guild_id)
            finally:
                self._cache.pop(guild_id, None)

    async def save(
        self, guild_id: int, name: str, deck: Deck, *, adult: bool, replaces: str | None
    ) -> None:
        """Store a server's deck under `name`.

        If a deck of that name exists, refuse unless its content hash is `replaces`.
        """
        async with self.changing(guild_id) as server_decks:
            require_unchanged(server_decks, name, replaces)
            packed = await _packed(server_decks, name, deck, adult=adult)
            new = await asyncio.to_thread(_new_texts, server_decks, deck)
            async with self._database.transaction() as store:
                await stored.save(store, guild_id, name, packed)
                if len(new) <= FEW_CARDS:
                    await heard_cards.note_new(store, guild_id, new)

    async def add(
        self, guild_id: int, cards: Sequence[Prompt | str], *, adult: bool = False
    ) -> list[Added]:
        """Add cards to the server's deck of typed cards, and mark them to be dealt first.

        Matching suggestions are deleted, and hidden or struck cards are restored.
        """
        async with self.changing(guild_id) as server_decks:
            name = own_deck(adult=adult)
            own = server_decks.own.get(name) or StoredDeck.of(Deck((), ()))
            outcomes, new = await asyncio.to_thread(
                _outcomes_of_adding, server_decks.removed, own.deck, cards
            )
            deck = Deck.of([*own.deck.cards, *new])
            packed = await _packed(server_decks, name, deck, adult=adult or own.adult)
            async with self.removals.transaction(guild_id) as store:
                await stored.save(store, guild_id, name, packed)
                await self.removals.restore(store, guild_id, map(text_of, cards))
                await heard_cards.note_new(store, guild_id, map(text_of, new))
                await suggestions.delete_by_text(store, guild_id, map(text_of, cards))
            return outcomes

    async def edit(self, guild_id: int, old: str, new: Prompt | str | None, *, adult: bool) -> None:
        """Replace the card `old` with `new` in all the server's own decks, or delete it if `new` is
        None.

        Adult decks are changed only if `adult` is True.
        """
        async with self.changing(guild_id) as server_decks:
            packed = {}
            for name, each in server_decks.own.items():
                if (adult or not each.adult) and old in map(text_of, each.deck.cards):
                    deck = await asyncio.to_thread(_edited, each.deck, old, new)
                    packed[name] = await _packed(server_decks, name, deck, adult=each.adult)
            async with self._database.transaction() as store:
                for name, each in packed.items():
                    await stored.save(store, guild_id, name, each)
                if packed and new:
                    await heard_cards.note_new(store, guild_id, [text_of(new)])

    async def remove(self, guild_id: int, name: str) -> None:
        async with self.changing(guild_id):
            await stored.delete(self._database, guild_id, name)

    async def remove_all(self, guild_id: int) -> None:
        """Delete the server's decks, suggested cards, list of removed texts and card history."""
        async with self.changing(guild_id):
            await stored.delete_all(self._database, guild_id)
            await self.removals.delete_server(guild_id)
            await suggestions.delete_all(self._database, guild_id)
            await heard_cards.delete_all(self._database, guild_id)

    async def delete_struck(self, guild_id: int) -> bool:
        """Delete struck (permanently removed) cards from the decks that `/decks add` fills.

        Returns True if any was deleted. An imported deck is someone's file, so it is left
        unchanged, though its struck cards are never dealt.
        """
        struck, found = Removed(struck=self.removals[guild_id].struck), False
        async with self.changing(guild_id) as server_decks:
            for name in server_decks.own.keys() & {OWN, OWN_ADULT}:
                own = server_decks.own[name]
                if (deck := await asyncio.to_thread(struck.taken_from, own.deck)) != own.deck:
                    packed = await asyncio.to_thread(StoredDeck.of, deck, adult=own.adult)
                    await stored.save(self._database, guild_id, name, packed)
                    found = True
        return found

    async def mix(self, server_decks: ServerDecks, names: Sequence[str]) -> str:
        """Combine the named decks into one for a game, and return the result's version id.

        It is kept in `self.versions` until the current asyncio task ends, and is not stored yet.
        """
        version = server_decks.version(names)
        await self.mixes.provide(version, lambda: server_decks.mix(names))
        return version

    async def memory(self, guild_id: int, version: str, earlier: Memory | None) -> Memory:
        """Return which cards the server has seen least recently, and which answers tend to win
        there.

        `version` identifies a game's combined decks. `earlier` is a cached result, which is
        returned if the server has seen no card since.
        """
        latest = await heard_cards.latest(self._database, guild_id)
        if earlier and earlier.latest == latest:
            return earlier
        known = await heard_cards.load(self._database, guild_id)
        return await asyncio.to_thread(recall, self.versions[version], known, self._shipped_texts)
