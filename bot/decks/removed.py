"""The texts that a server's moderators have removed, and how a text is compared with them.

A removed text is known by its *key*: a hash of its words, without case, spacing or punctuation.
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
"""Marks that can be stacked on any letter, and then characters that are drawn as nothing.

A letter such as å is one character, and is compared.
"""


@lru_cache(maxsize=4096)
def _is_compared(character: str) -> bool:
    is_ignored = unicodedata.category(character).startswith(_IGNORED)
    return not (is_ignored or _NO_LETTERS.match(character))


def _words(text: str) -> str:
    """What is compared of a text. One that is only punctuation is compared whole."""
    text = unicodedata.normalize("NFKC", CUSTOM_EMOJI.sub(r"\1", text).casefold()).casefold()
    return "".join(filter(_is_compared, text)) or "".join(text.split())


def key_of(*texts: str) -> int:
    """The key of one text, or of several together, as a prompt and its answers are."""
    words = " ".join(map(_words, texts))
    return int.from_bytes(hashlib.blake2s(words.encode(), digest_size=7).digest())


def prompt_key(text: str) -> int:
    """A prompt's key differs from an answer's, so that a written card cannot get one struck."""
    return key_of("", text)


def keys_in(prompt: str | None, answers: Sequence[str]) -> set[int]:
    """The keys of a sentence: those of its cards, and its own. A poem has no prompt."""
    keys = {*map(key_of, answers), *keys_to_strike(prompt, answers, typed=())}
    return keys | {prompt_key(prompt)} if prompt else keys


def keys_to_strike(prompt: str | None, answers: Sequence[str], typed: Sequence[str]) -> set[int]:
    """What striking a sentence removes: its typed cards, or if all were dealt, that sentence."""
    if typed:
        return set(map(key_of, typed))
    return {key_of(prompt, *answers) if prompt else key_of(*answers)}


@dataclass(frozen=True)
class Removed:
    """All that one server has removed."""

    hidden: tuple[str, ...] = ()
    """Cards that stay in their decks, and are not played or shown until they are brought back."""
    struck: frozenset[int] = frozenset()
    """The keys of texts that a moderator has struck. Their words are not kept."""

    @cached_property
    def keys(self) -> frozenset[int]:
        return self.struck.union(map(key_of, self.hidden), map(prompt_key, self.hidden))

    def has(self, card: Prompt | str) -> bool:
        if not self.keys:
            return False
        return (key_of(card) if isinstance(card, str) else prompt_key(card.text)) in self.keys

    def has_sentence(self, prompt: str | None, answers: Sequence[str]) -> bool:
        """Whether a sentence has been removed, or any of its cards."""
        return bool(self.keys) and not self.keys.isdisjoint(keys_in(prompt, answers))

    def taken_from(self, deck: Deck) -> Deck:
        """The deck without the removed cards."""
        return Deck.of([card for card in deck.cards if not self.has(card)]) if self.keys else deck
