import pytest

from bot.decks.files import cards, read
from bot.decks.model import DeckError, Prompt


@pytest.mark.parametrize(
    ("typed", "pick", "expected"),
    [
        ("_ met _________.", 1, Prompt("___ met ___.", 2)),
        ("Write a poem.", 3, Prompt("Write a poem.", 3)),
        ("Who rang? ____.", None, Prompt("Who rang?")),
        ("Why _? _.", None, Prompt("Why ___? ___.", 2)),
        ("Set user_name<br>to\\n_ &amp; go", None, Prompt("Set user_name to ___ & go")),
    ],
)
def test_a_prompt(typed, pick, expected):
    assert cards.prompt(typed, pick) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("A wet dog.", "a wet dog"),
        ("Att somna på bussen.", "att somna på bussen"),
        ("Licking the stamp.", "licking the stamp"),
        ("Örebro.", "Örebro"),
        ("A Winter Journey.", "A Winter Journey"),
        ("X-rays.", "X-rays"),
        ("moving to the U.S.", "moving to the U.S."),
        ("waiting...", "waiting..."),
        ("so\u200bup <3 R&D&copy", "soup <3 R&D&copy"),
    ],
)
def test_an_answer(typed, expected):
    assert cards.answer(typed) == expected


def test_the_deck_shows_which_words_are_no_names():
    deck = read(b"Answers\nSoup.\nCold soup.\nBig Ben.\nA big hat.").deck
    assert deck.answers == ("soup", "Cold soup", "Big Ben", "a big hat")


def test_length_is_counted_as_escaped():
    assert cards.answer("*" * 140) == "*" * 140
    with pytest.raises(DeckError, match="longer than 280"):
        cards.answer("*" * 141)
    assert cards.prompt("x" * 1000).pick == 1
    with pytest.raises(DeckError, match="longer than 1000"):
        cards.prompt("x" * 1001)


def test_unplayable_cards():
    with pytest.raises(DeckError, match="empty"):
        cards.answer("<b> </b>")
    with pytest.raises(DeckError, match="1 to 3"):
        cards.prompt("Name four.", 4)


def test_duplicates():
    assert cards.key("“Hot”  _.") == cards.key('"hot" ___') != cards.key("hot")
