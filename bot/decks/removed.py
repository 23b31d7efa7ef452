"""The texts that a server's moderators have removed, and how other texts are matched against them.

Texts are compared by *key*: a hash of the text that ignores case, spacing and punctuation.
"""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.decks.model import CUSTOM_EMOJI, Deck, Prompt

_IGNORED = ("P", "Z", "C", "Sm", "Sk")
"""The Unicode categories that are not compared: punctuation, spacing, and signs such as + and ^."""
_NO_LETTERS = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"
    "\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U0001d159\U000e0100-\U000e01ef]"
)
"""Matches combining marks and invisible characters, which are ignored when texts are compared.

A precomposed letter such as å is one character, and is not ignored.
"""


@lru_cache(maxsize=4096)
def _is_compared(character: str) -> bool:
    is_ignored = unicodedata.category(character).startswith(_IGNORED)
    return not (is_ignored or _NO_LETTERS.match(character))


def _words(text: str) -> str:
    """Return the text without case, spacing or punctuation.

    If it is only punctuation, keep that.
    """
    text = unicodedata.normalize("NFKC", CUSTOM_EMOJI.sub(r"\1", text).casefold()).casefold()
    return "".join(filter(_is_compared, text)) or "".join(text.split())


def key_of(*texts: str) -> int:
    """Return a hash for matching removed texts, which ignores case, spacing and punctuation.

    Several texts, such as a prompt and its answers, are hashed together as one.
    """
    words = " ".join(map(_words, texts))
    return int.from_bytes(hashlib.blake2s(words.encode(), digest_size=7).digest())


def prompt_key(text: str) -> int:
    """Return the comparison hash of a prompt, which differs from that of an identical answer.

    So a player cannot get a prompt removed by writing it as a card that a moderator then strikes.
    """
    return key_of("", text)


def keys_in(prompt: str | None, answers: Sequence[str]) -> set[int]:
    """Return the hashes to look up to tell if a prompt with its answers has been removed.

    They are the hashes of the whole sentence and of each card. `prompt` is None for a poem, which
    consists of answer cards only.
    """
    keys = {*map(key_of, answers), *keys_to_strike(prompt, answers, typed=())}
    return keys | {prompt_key(prompt)} if prompt else keys


def keys_to_strike(prompt: str | None, answers: Sequence[str], typed: Sequence[str]) -> set[int]:
    """Return the hashes to block when a moderator deletes a played sentence with **Strike**.

    They are those of the cards that the player wrote (`typed`), or of the whole sentence if it has
    none.
    """
    if typed:
        return set(map(key_of, typed))
    return {key_of(prompt, *answers) if prompt else key_of(*answers)}


@dataclass(frozen=True)
class Removed:
    """All the texts that one server's moderators have removed.

    A hidden card can be brought back. A struck text is deleted, and only its hash is kept.
    """

    hidden: tuple[str, ...] = ()
    """Hidden cards.

    They stay in their decks, but are not dealt or shown until they are restored.
    """
    struck: frozenset[int] = frozenset()
    """The hashes (`key_of`) of the texts that moderators have deleted and blocked from reuse.

    The texts themselves are not stored.
    """

    @cached_property
    def keys(self) -> frozenset[int]:
        return self.struck.union(map(key_of, self.hidden), map(prompt_key, self.hidden))

    def has(self, card: Prompt | str) -> bool:
        if not self.keys:
            return False
        return (key_of(card) if isinstance(card, str) else prompt_key(card.text)) in self.keys

    def has_sentence(self, prompt: str | None, answers: Sequence[str]) -> bool:
        """True if moderators have removed the prompt, any of the answers, or their combination.

        `prompt` is None if the answers were played without one.
        """
        return bool(self.keys) and not self.keys.isdisjoint(keys_in(prompt, answers))

    def taken_from(self, deck: Deck) -> Deck:
        """The deck without the removed cards."""
        return Deck.of([card for card in deck.cards if not self.has(card)]) if self.keys else deck
