"""Versions of decks. A game refers to one, so editing a deck never disturbs it."""

import hashlib
import logging

from pydantic import TypeAdapter, ValidationError

from bot.decks.model import Deck
from bot.store.database import Database

log = logging.getLogger(__name__)
_DECK = TypeAdapter(Deck)


async def save(database: Database, deck: Deck) -> str:
    """Store a deck unless it is there already, and return its version."""
    cards = _DECK.dump_json(deck)
    version = hashlib.sha256(cards).hexdigest()[:16]
    await database.execute(
        "INSERT OR REPLACE INTO deck_versions VALUES (?, ?)", (version, cards.decode())
    )
    return version


async def load(database: Database) -> dict[str, Deck]:
    decks = {}
    for version, cards in await database.execute(
        "SELECT version, CAST(cards AS BLOB) FROM deck_versions"
    ):
        try:
            decks[version] = _DECK.validate_json(cards)
        except ValidationError:
            log.warning("Version %s of a deck cannot be read.", version)
    return decks
