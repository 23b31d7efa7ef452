"""Storing and loading the decks that servers have imported or typed."""

import asyncio
import hashlib
import sys
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from bot.decks.model import Deck
from bot.store.database import Executor

_DECK = TypeAdapter(Deck)


@dataclass(frozen=True, slots=True)
class StoredDeck:
    """A deck as the database stores it. `adult` is True if it is marked as for adults only.

    `digest` is a hash of its cards, used to tell whether the deck has changed.
    """

    deck: Deck
    adult: bool
    digest: str
    json: str = field(default="", repr=False, compare=False)
    """The deck as JSON, ready to be stored. It is empty if the deck came from the database."""

    @classmethod
    def of(cls, deck: Deck, *, adult: bool = False) -> "StoredDeck":
        cards = dump(deck)
        return cls(deck, adult, digest(cards), cards.decode())


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def dump(deck: Deck) -> bytes:
    return _DECK.dump_json(deck)


def parse(cards: bytes) -> Deck:
    """Parse a deck from stored JSON. Its texts are interned, as many mixes have the same cards."""
    deck = _DECK.validate_json(cards)
    prompts = (replace(prompt, text=sys.intern(prompt.text)) for prompt in deck.prompts)
    return Deck(tuple(prompts), tuple(map(sys.intern, deck.answers)))


async def of_guild(store: Executor, guild_id: int) -> dict[str, StoredDeck]:
    rows = await store.execute(
        "SELECT name, adult, CAST(cards AS BLOB) FROM decks WHERE guild_id = ? ORDER BY name",
        (guild_id,),
    )
    return {
        name: StoredDeck(await asyncio.to_thread(parse, cards), bool(adult), digest(cards))
        for name, adult, cards in rows
    }


async def save(store: Executor, guild_id: int, name: str, deck: StoredDeck) -> None:
    await store.execute(
        "INSERT OR REPLACE INTO decks VALUES (?, ?, ?, ?)", (guild_id, name, deck.adult, deck.json)
    )


async def delete(store: Executor, guild_id: int, name: str) -> None:
    await store.execute("DELETE FROM decks WHERE guild_id = ? AND name = ?", (guild_id, name))


async def delete_all(store: Executor, guild_id: int) -> None:
    await store.execute("DELETE FROM decks WHERE guild_id = ?", (guild_id,))
