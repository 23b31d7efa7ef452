"""Telling a capital that only opens an answer from one that belongs to a name."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

_DETERMINERS = "a an the my your his her our their some en ett den det min mitt mina din ditt dina"
_OPENERS = """
    all another any being doing every getting going having just making no not one that these this
    those three too two what when alla att inte lite någon något några tre två vår vårt våra
"""
_ARTICLES = frozenset(_DETERMINERS.split())
_COMMON = _ARTICLES | frozenset(_OPENERS.split())
_AFTER_VERB = _ARTICLES | {"about", "down", "into", "off", "out", "over", "up", "yourself"}
_WORD = re.compile(r"[^\W\d_]+")
_MID_SENTENCE = re.compile(r"(?<=[\w,] )[^\W\d_]+")


class Usage:
    """Which words a deck writes with a capital."""

    def __init__(self, prompts: Sequence[str], answers: Sequence[str]) -> None:
        self._seen = Counter(
            word for text in (*prompts, *answers) for word in _MID_SENTENCE.findall(text)
        )
        self.capitalises = sum(text[:1].isupper() for text in answers) > len(answers) * 0.8

    def mid_sentence(self, answer: str, *, is_sentence: bool) -> str:
        """The answer with a small first letter, unless it may begin with a name.

        Unless it is written as a sentence, its capital may be meant: "Dad", "The Hobbit".
        """
        first = _WORD.match(answer)
        if not first or not first[0].istitle():
            return answer
        word, rest = first[0], answer[first.end() :]
        is_phrase = word.lower() in _COMMON and rest[:1] == " " and rest[1:2].islower()
        if is_phrase or (is_sentence and self._is_no_name(word, rest)):
            return answer[0].lower() + answer[1:]
        return answer

    def _is_no_name(self, word: str, rest: str) -> bool:
        small = word.lower()
        after = rest.split(maxsplit=2)[:2]
        capitals = [each[0].isupper() for each in after]
        if len(word) == 1 and not (word == "A" and rest.startswith(" ")):
            return False  # "I", "X-rays"
        if small in _ARTICLES and after:
            return capitals != [True, True]  # "the Pope", but "A Clockwork Orange"
        if capitals[:1] == [True]:
            return False  # "Big Ben"
        is_gerund = word.endswith("ing") and not _AFTER_VERB.isdisjoint(after[:1])
        return small in _COMMON or is_gerund or self._is_usually_small(word)

    def _is_usually_small(self, word: str) -> bool:
        return self._seen[word.lower()] > self._seen[word]


class KeyboardUsage(Usage):
    """The usage of a phone, which raises every first letter. Only a known name keeps its own."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self.capitalises = True

    def _is_usually_small(self, word: str) -> bool:
        return word not in self._names and word.removesuffix("s") not in self._names


def names_in(texts: Iterable[str]) -> frozenset[str]:
    """The words that these texts write with a capital more often than without."""
    words = Counter(word for text in texts for word in _WORD.findall(text))
    return frozenset(word for word in words if words[word] > words[word.lower()])
