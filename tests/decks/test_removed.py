"""How a text is compared with those that a server has removed."""

import pytest

from bot.decks import shipped
from bot.decks.model import text_of
from bot.decks.removed import Removed, key_of, keys_to_strike


@pytest.mark.parametrize(
    "text",
    [
        "A Thieving Goblin!",
        "athievinggoblin",
        " a  thieving\ngoblin ",
        "a t-h-i-e-v-i-n-g *goblin*...",
        "“a thieving” + goblin~",
        "a thie\u200bving\u3164goblin",
        "\uff41 thieving \U0001d420oblin",
        "a thieving go\u0336b\u1dc0lin",
        "a thieving g\U000e0100o\u180bb\u17b4l\u2800in",
    ],
)
def test_case_spacing_and_punctuation_do_not_count(text):
    assert Removed(("a thieving goblin",)).has(text)


@pytest.mark.parametrize(
    ("one", "other"),
    [("får", "far"), ("🍆", "🍑"), ("???", "..."), ("$5", "£5"), ("कल", "कुल"), ("a cat", "a cats")],
)
def test_letters_emoji_and_a_text_of_only_punctuation_do(one, other):
    assert key_of(one) != key_of(other)


@pytest.mark.parametrize("name", shipped.files())
def test_removing_a_shipped_card_removes_no_other(name):
    cards = list(map(text_of, shipped.load(name).cards))
    assert len(set(map(key_of, cards))) == len(cards)


def test_a_written_card_is_struck_from_any_sentence_and_dealt_cards_only_from_theirs():
    written = Removed(struck=frozenset(keys_to_strike("___ ate ___.", ["Bo", "soup"], ["Bo"])))
    assert written.has_sentence("Why?", ["bo!"])
    assert not written.has_sentence("___ ate ___.", ["a cat", "soup"])
    dealt = Removed(struck=frozenset(keys_to_strike("I ate ___.", ["soup"], [])))
    assert dealt.has_sentence("I ate ___.", ["Soup"])
    assert not dealt.has_sentence("Why?", ["soup"])
    assert not dealt.has("soup")
