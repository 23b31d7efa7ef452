"""The texts that a server's moderators have removed, and how a text is compared with them.

A removed text is known by its *key*: a hash of its words, without case, spacing or punctuation.
"""

import functools
import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.decks.model import CUSTOM_EMOJI, Deck
from bot.text import visible

_IGNORED = ("P", "Z", "C", "Sm", "Sk")
"""The Unicode categories that are not compared: punctuation, spacing, and signs such as + and ^."""
_DECORATIONS = re.compile("[\u0300-\u036f\u20d0-\u20ff\ufe00-\ufe0f]")
"""Marks that can be stacked on any letter. A letter such as å is one character, and is compared."""


@functools.lru_cache(maxsize=4096)
def _words(text: str) -> str:
    """What is compared of a text. One that is only punctuation is compared whole."""
    text = unicodedata.normalize("NFKC", CUSTOM_EMOJI.sub(r"\1", visible(text)).casefold())
    text = _DECORATIONS.sub("", text)
    kept = (each for each in text if not unicodedata.category(each).startswith(_IGNORED))
    return "".join(kept) or "".join(text.split())


def key_of(*texts: str) -> int:
    """The key of one text, or of several together, as a prompt and its answers are."""
    words = " ".join(map(_words, texts))
    return int.from_bytes(hashlib.blake2s(words.encode(), digest_size=7).digest())


def keys_in(prompt: str | None, answers: Sequence[str]) -> set[int]:
    """The keys of a sentence: those of its cards, and its own. A poem has no prompt."""
    cards = [prompt, *answers] if prompt else answers
    return {key_of(*cards), *map(key_of, cards)}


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
    """The keys of texts that are deleted wherever they are found. Their words are not kept."""

    @cached_property
    def keys(self) -> frozenset[int]:
        return self.struck.union(map(key_of, self.hidden))

    def has(self, text: str) -> bool:
        return bool(self.keys) and key_of(text) in self.keys

    def has_sentence(self, prompt: str | None, answers: Sequence[str]) -> bool:
        """Whether a sentence has been removed, or any of its cards."""
        return bool(self.keys) and not self.keys.isdisjoint(keys_in(prompt, answers))

    def taken_from(self, deck: Deck) -> Deck:
        """The deck without the removed cards."""
        prompts = tuple(prompt for prompt in deck.prompts if not self.has(prompt.text))
        return Deck(prompts, tuple(answer for answer in deck.answers if not self.has(answer)))
