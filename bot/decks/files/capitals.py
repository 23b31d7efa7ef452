"""Deciding whether to lower-case an answer's first letter, so that it fits inside a sentence.

The capital is kept if the first word seems to be a name.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib import resources

_DETERMINERS = "a an the my your his her our their some en ett den det min mitt mina din ditt dina"
_OPENERS = """
    all another any every everyone just no nobody not one somebody someone that these this those
    three today too two what when yesterday alla att inte lite någon något några tre två
    vår vårt våra
"""
_ARTICLES = frozenset(_DETERMINERS.split())
_GERMAN_WORDS = (
    "der die das dem ein eine einen einem mein meine dein deine kein keine und mit im zu"
)
_GERMAN = frozenset(_GERMAN_WORDS.split())
"""Common words that identify a deck as German.

The words in `_GERMAN_OPENERS` are left out, because they also occur in other languages.
"""
_GERMAN_OPENERS = """
    den des einer eines meinen deinen sein seine ihr ihre unser unsere sich nicht nur alle
    zwei drei vier viel viele an am auf aus bei beim für in nach ohne vom von vor zum zur
"""
_GERMAN_SMALL = _GERMAN | frozenset(_GERMAN_OPENERS.split())
_COMMON = _ARTICLES | frozenset(_OPENERS.split())
_NAMES = frozenset(
    re.sub("#.*", "", (resources.files("data") / "names.txt").read_text("utf-8")).split()
)
_SAMPLE = 500
_WORD = re.compile(r"[^\W\d_]+")
_MID_SENTENCE = re.compile(r"(?<=[\w,] )[^\W\d_]+")
_GERMAN_ADJECTIVE = re.compile(r"\w+lich\b|\w+es [A-ZÄÖÜ]")
"""Matches a German adjective ending in -lich or -es. Other endings are too common in names."""
_GERUND = re.compile(r"\w{2,}ing")
_ACTION = re.compile(r"\w+ing (an?|the|my|your|his|her|about|down|into|off|on|out|over|up)\b")
"""Matches an action such as "Kissing the bride", whose first word is not a name."""


@dataclass(frozen=True, slots=True)
class Usage:
    """How a deck or a person uses capital letters.

    The defaults describe text typed on a phone, whose keyboard capitalises the first letter.
    """

    names: frozenset[str] = frozenset()
    """Proper nouns that keep their capital at a card's start, besides those in `data/names.txt`."""
    small: frozenset[str] = frozenset()
    """The words, such as "Dog", that are known not to be names and so may be lower-cased.

    Each is stored with a capital first letter, as it would appear at the start of an answer.
    """
    raises_first_letters: bool = True
    """True if answers start with a capital out of habit, so the capital does not imply a name."""
    keeps_unknown: bool = False
    """True if an unknown first word keeps its capital, as in a deck with many names or titles."""
    is_german: bool = False
    """True if the deck is German.

    German nouns are capitalised, so a first word is lower-cased only if known not to be a noun.
    """

    @classmethod
    def of_deck(cls, prompts: Sequence[str], answers: Sequence[str]) -> "Usage":
        """Infer a deck's use of capitals from the texts of its cards."""
        seen = Counter(
            word for text in (*prompts, *answers) for word in _MID_SENTENCE.findall(text)
        )
        names = frozenset(word for word in seen if seen[word] > seen[word.lower()])
        small = frozenset(word.title() for word in seen if seen[word] > seen[word.title()])
        raised = sum(text[:1].isupper() for text in answers)
        return cls(
            names,
            small,
            raises_first_letters=raised > sum(text[:1].islower() for text in answers) * 4,
            keeps_unknown=len(seen) > 50 and len(names) > len(seen) * 0.4,
            is_german=_is_german((*prompts[:_SAMPLE], *answers[:_SAMPLE])),
        )

    def mid_sentence(self, answer: str) -> str:
        """Return the answer with its first letter in lower case, unless it may begin with a name.

        If the writer does not capitalise out of habit, the letter is lowered only when the answer
        starts with a common word or ends with a full stop.
        """
        first = _WORD.match(answer)
        if not first or not first[0].istitle():
            return answer
        word, rest = first[0], answer[first.end() :]
        if self.is_german:
            is_adjective = _GERMAN_ADJECTIVE.match(answer) and word not in _NAMES
            is_small = is_adjective or word.lower() in _GERMAN_SMALL or word in self.small
            return answer[0].lower() + answer[1:] if is_small else answer
        is_phrase = word.lower() in _COMMON and rest[:1] == " " and rest[1:2].islower()
        is_habit = self.raises_first_letters or answer.endswith(".")
        if is_phrase or (is_habit and not self._is_name(word, rest)):
            return answer[0].lower() + answer[1:]
        return answer

    def _is_name(self, word: str, rest: str) -> bool:
        capitals = [each[0].isupper() for each in rest.split(maxsplit=2)[:2]]
        if len(word) == 1 and not (word == "A" and rest.startswith(" ")):
            return True  # "I", "X-rays"
        if word.lower() in _ARTICLES and capitals:
            return capitals == [True, True]  # "A Clockwork Orange", but "the Pope"
        if capitals[:1] == [True]:  # "Big Ben", but "kissing Grandma"
            return self.keeps_unknown or not (word.lower() in _COMMON or _GERUND.fullmatch(word))
        if rest[:1] == "-" and rest[1:2].isupper():
            return True  # "Gun-Britt"
        if word.lower() in _COMMON or word in self.small or _ACTION.match(word + rest):
            return False
        is_known = any(
            each in self.names or each in _NAMES for each in (word, word.removesuffix("s"))
        )
        return is_known or self.keeps_unknown or rest.startswith(("'s", "\u2019s"))


def _is_german(texts: Iterable[str]) -> bool:
    """True if over 5% of the words are common German words, with at least three different ones."""
    words = [word for text in texts for word in _WORD.findall(text.lower())]
    german = [word for word in words if word in _GERMAN]
    return len(set(german)) > 2 and len(german) * 20 > len(words)


def names_in(texts: Iterable[str]) -> frozenset[str]:
    """Return every capitalised word in the texts, to be treated as a name."""
    return frozenset(word for text in texts for word in _WORD.findall(text) if word.istitle())
