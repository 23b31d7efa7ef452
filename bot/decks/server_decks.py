"""A snapshot of one server's decks: the built-in ones, its own, and the cards it has removed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bot.decks import shipped
from bot.decks.files.cards import key
from bot.decks.model import Deck, Prompt, symbol_by_lot
from bot.decks.removed import Removed
from bot.errors import RefusalError
from bot.i18n import _
from bot.store.decks import StoredDeck, digest
from bot.text import escape, visible

OWN = "own"
"""The name of the server's deck of typed cards, which `/decks add` and approved suggestions fill.
"""
OWN_ADULT = "own-adult"
"""The name of the server's deck of cards that were typed in an age-restricted channel."""
DEFAULT = "default"
"""The word that a user types instead of deck names to get the default decks."""
NAME_LENGTH = 24


def own_deck(*, adult: bool) -> str:
    return OWN_ADULT if adult else OWN


def tidy_name(text: str) -> str:
    """Normalise text into a deck name: short, in lower case, with hyphens between the words.

    It has no commas, so that it can be typed in a list of decks.
    """
    words = re.findall(r"[^\W_]+", visible(text).casefold())
    return "-".join(words)[:NAME_LENGTH].strip("-")


@dataclass(frozen=True, slots=True)
class ServerDecks:
    shipped: Mapping[str, StoredDeck]
    own: Mapping[str, StoredDeck]
    removed: Removed

    @property
    def decks(self) -> dict[str, StoredDeck]:
        return {**self.shipped, **self.own}

    def only_own(self) -> "ServerDecks":
        """Return a copy without the built-in decks, and with an empty list of removed cards."""
        return ServerDecks({}, self.own, Removed())

    def names(self, *, adult: bool) -> tuple[str, ...]:
        return tuple(name for name, each in self.decks.items() if adult or not each.adult)

    def find(self, text: str) -> str:
        if (name := tidy_name(text)) in self.decks:
            return name
        message = _("There is no deck called “{name}”. This server has: {names}.")
        raise RefusalError(message.format(name=escape(text.strip()), names=", ".join(self.decks)))

    def parse(self, text: str) -> tuple[str, ...]:
        """Return the deck names in a typed list, separated by commas or spaces.

        "default" gives ().
        """
        if tidy_name(text) == DEFAULT:
            return ()
        parts = (part for part in re.split(r"[,;+]", text) if part.strip())
        words = ([part] if tidy_name(part) in self.decks else part.split() for part in parts)
        return tuple(dict.fromkeys(self.find(word) for part in words for word in part))

    def defaults(self, chosen: Sequence[str], language: str, *, adult: bool) -> tuple[str, ...]:
        """Return the decks to play when the host names none.

        Adult decks are included only if `adult`.

        They are `chosen`, the server's setting, or the bot's defaults if none of those is
        available.
        """
        allowed = self.names(adult=adult)
        kept = [name for name in chosen if name in allowed]
        return tuple(kept or (name for name in self.usual(language) if name in allowed))

    def usual(self, language: str) -> tuple[str, ...]:
        """Return the default decks for a server whose settings name none.

        The two decks of typed cards are always listed, even if they do not exist yet.
        """
        return (*filter(self.is_shipped, shipped.boxes(language)), OWN, OWN_ADULT)

    def is_shipped(self, name: str) -> bool:
        """True if `name` is a built-in deck, and the server has no older deck of its own by that
        name.
        """
        return name in self.shipped and name not in self.own

    def in_language(self, chosen: Sequence[str], language: str) -> tuple[str, ...]:
        """Return `chosen`, with each built-in deck replaced by its equivalent in `language`.

        Nothing is replaced if `chosen` already includes a built-in deck in that language.
        """
        spoken = {name: shipped.language_of(name) for name in chosen if self.is_shipped(name)}
        if language in spoken.values():
            return tuple(chosen)
        equivalents = {name: language + name.removeprefix(code) for name, code in spoken.items()}
        exchanged = {old: new for old, new in equivalents.items() if self.is_shipped(new)}
        return tuple(dict.fromkeys(exchanged.get(name, name) for name in chosen))

    def search(self, text: str, most: int, *, adult: bool) -> list[str]:
        """Return up to `most` cards that contain `text`, leaving out removed cards."""
        wanted = text.casefold().strip()
        found = (card for card in self.cards(adult=adult) if wanted in card.casefold())
        return list(dict.fromkeys(islice((c for c in found if not self.removed.has(c)), most)))

    def cards(self, *, adult: bool) -> Iterator[str]:
        for name in self.names(adult=adult):
            yield from (prompt.text for prompt in self.decks[name].deck.prompts)
            yield from self.decks[name].deck.answers

    def version(self, names: Sequence[str]) -> str:
        """Return a hash that identifies these decks combined, less the server's removed cards.

        Servers with the same decks and removals get the same hash.
        """
        digests = sorted(self.decks[name].digest for name in names)
        removed = (*self.removed.hidden, *map(str, sorted(self.removed.struck)))
        return digest("\n".join((*digests, *removed)).encode())

    def mix(self, names: Sequence[str]) -> Deck:
        """Combine the named decks into one, without duplicates or removed cards."""
        parts = sorted((self.decks[name] for name in names), key=lambda part: part.digest)
        marked = any(map(_has_symbols, parts))
        prompts = {key(p.text): p for part in parts for p in _prompts(part, marked=marked)}
        answers = {key(answer): answer for part in parts for answer in part.deck.answers}
        return self.removed.taken_from(Deck(tuple(prompts.values()), tuple(answers.values())))


def _has_symbols(part: StoredDeck) -> bool:
    return any(prompt.symbol for prompt in part.deck.prompts)


def _prompts(part: StoredDeck, *, marked: bool) -> Sequence[Prompt]:
    """Return a deck's prompts, adding random special-rule symbols if it has none and `marked`.

    `marked` means that it is being combined with a deck that has symbols, which would otherwise
    come up less often.
    """
    if _has_symbols(part) or not marked:
        return part.deck.prompts
    return [
        replace(prompt, symbol=symbol_by_lot(part.digest, place))
        for place, prompt in enumerate(part.deck.prompts)
    ]
