"""One server's decks at one moment: the shipped ones, its own, and what it has removed."""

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
"""The deck that typed cards go into."""
OWN_ADULT = "own-adult"
"""The same for cards that were typed in an age-restricted channel."""
DEFAULT = "default"
"""The word that is typed to choose no decks, and so get the default ones."""
NAME_LENGTH = 24


def own_deck(*, adult: bool) -> str:
    return OWN_ADULT if adult else OWN


def tidy_name(text: str) -> str:
    """The text as a deck's name: short, in lower case and free of commas, to fit in a list."""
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
        """The server's own decks alone, with no card hidden."""
        return ServerDecks({}, self.own, Removed())

    def names(self, *, adult: bool) -> tuple[str, ...]:
        return tuple(name for name, each in self.decks.items() if adult or not each.adult)

    def find(self, text: str) -> str:
        if (name := tidy_name(text)) in self.decks:
            return name
        message = _("There is no deck called “{name}”. This server has: {names}.")
        raise RefusalError(message.format(name=escape(text.strip()), names=", ".join(self.decks)))

    def parse(self, text: str) -> tuple[str, ...]:
        """The decks in a typed list. Commas part them, or else spaces."""
        if tidy_name(text) == DEFAULT:
            return ()
        parts = (part for part in re.split(r"[,;+]", text) if part.strip())
        words = ([part] if tidy_name(part) in self.decks else part.split() for part in parts)
        return tuple(dict.fromkeys(self.find(word) for part in words for word in part))

    def defaults(self, chosen: Sequence[str], language: str, *, adult: bool) -> tuple[str, ...]:
        """The decks played when the host names none. `chosen` are those in the settings."""
        allowed = self.names(adult=adult)
        kept = [name for name in chosen if name in allowed]
        return tuple(kept or (name for name in self.usual(language) if name in allowed))

    def usual(self, language: str) -> tuple[str, ...]:
        """The decks of a server that has chosen none. Those of typed cards may not exist yet."""
        return (*filter(self.is_shipped, shipped.boxes(language)), OWN, OWN_ADULT)

    def is_shipped(self, name: str) -> bool:
        """False also for a deck that the server had under this name before one shipped."""
        return name in self.shipped and name not in self.own

    def in_language(self, chosen: Sequence[str], language: str) -> tuple[str, ...]:
        """The chosen decks, with each shipped one exchanged for its like in this language.

        A choice that has a shipped deck of that language already is left as it is.
        """
        spoken = {name: shipped.language_of(name) for name in chosen if self.is_shipped(name)}
        if language in spoken.values():
            return tuple(chosen)
        likes = {name: language + name.removeprefix(code) for name, code in spoken.items()}
        exchanged = {name: like for name, like in likes.items() if self.is_shipped(like)}
        return tuple(dict.fromkeys(exchanged.get(name, name) for name in chosen))

    def search(self, text: str, most: int, *, adult: bool) -> list[str]:
        """The cards that hold the text and are not removed."""
        wanted = text.casefold().strip()
        found = (card for card in self.cards(adult=adult) if wanted in card.casefold())
        return list(dict.fromkeys(islice((c for c in found if not self.removed.has(c)), most)))

    def cards(self, *, adult: bool) -> Iterator[str]:
        for name in self.names(adult=adult):
            yield from (prompt.text for prompt in self.decks[name].deck.prompts)
            yield from self.decks[name].deck.answers

    def version(self, names: Sequence[str]) -> str:
        """The id of a mix of decks, which is the same for the same cards on any server."""
        digests = sorted(self.decks[name].digest for name in names)
        removed = (*self.removed.hidden, *map(str, sorted(self.removed.struck)))
        return digest("\n".join((*digests, *removed)).encode())

    def mix(self, names: Sequence[str]) -> Deck:
        """These decks as one, with each card once and none that is removed."""
        parts = sorted((self.decks[name] for name in names), key=lambda part: part.digest)
        marked = any(map(_has_symbols, parts))
        prompts = {key(p.text): p for part in parts for p in _prompts(part, marked=marked)}
        answers = {key(answer): answer for part in parts for answer in part.deck.answers}
        return self.removed.taken_from(Deck(tuple(prompts.values()), tuple(answers.values())))


def _has_symbols(part: StoredDeck) -> bool:
    return any(prompt.symbol for prompt in part.deck.prompts)


def _prompts(part: StoredDeck, *, marked: bool) -> Sequence[Prompt]:
    """A deck's prompts. In a `marked` mix, a deck with no symbols gets some by lot.

    Otherwise it would thin out the symbols of the other decks.
    """
    if _has_symbols(part) or not marked:
        return part.deck.prompts
    return [
        replace(prompt, symbol=symbol_by_lot(part.digest, place))
        for place, prompt in enumerate(part.deck.prompts)
    ]
