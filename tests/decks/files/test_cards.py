import pytest

from bot.decks.files import cards, read
from bot.decks.files.capitals import Usage
from bot.decks.model import DeckError, Prompt


def answer(typed):
    return cards.answer(typed, Usage())


@pytest.mark.parametrize(
    ("typed", "pick", "expected"),
    [
        ("_ met _________.", 1, Prompt("___ met ___.", 2)),
        ("Write a poem.", 3, Prompt("Write a poem.", 3)),
        ("Who rang? ____.", None, Prompt("Who rang?")),
        ("Why _? _.", None, Prompt("Why ___? ___.", 2)),
        ("Set user_name<br>to\\n_ &amp; go", None, Prompt("Set user_name to ___ & go")),
        ("I blame __NAME__ for it.", None, Prompt("I blame ___ for it.")),
        ("Set MY_BIG_VAR to __ or __.", None, Prompt("Set MY_BIG_VAR to ___ or ___.", 2)),
        ("我喜欢_和_。", None, Prompt("我喜欢___和___。", 2)),
        ("100%s of .... agree.", None, Prompt("100%s of ___ agree.")),
        ("Well .... _ did it.", None, Prompt("Well .... ___ did it.")),
        ("Name two. (Pick 2)", None, Prompt("Name two.", 2)),
    ],
)
def test_a_prompt(typed, pick, expected):
    assert cards.prompt(typed, pick) == expected


@pytest.mark.parametrize(
    "marker",
    ["{blank}", "[BLANK]", "[[BLANK]]", "<blank>", "{}", "{0}", "%s", "\uff3f\uff3f", r"\_\_\_"],
)
def test_each_marker_is_a_blank_even_at_the_start_of_a_file(marker):
    deck = read(f"{marker} met {marker}.\nsoup\n".encode()).deck
    assert deck.cards == (Prompt("___ met ___.", 2), "soup")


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
    assert answer(typed) == expected


def test_where_every_answer_has_a_capital_only_names_keep_it():
    small = ["cold pizza", "wet socks", "seepage", "kissing Grandma", "the Pope", "räkmacka"]
    names = ["Big Ben", "Örebro", "Dad on skis", "Zork's hat", "Blorp", "NASA", "French toast"]
    typed = [text[0].upper() + text[1:] for text in small + names]
    reading = read("\n".join(["Who told Blorp about _?", *typed]).encode())
    assert (reading.deck.answers, reading.lowered) == ((*small, *names), tuple(small))


def test_where_capitals_are_a_choice_they_stay():
    assert read(b"soup\ntea\nZork\nA hat").deck.answers == ("soup", "tea", "Zork", "a hat")


def test_a_language_that_capitalises_its_nouns_keeps_them():
    nouns = [f"{first}{second}ung" for first in "BDFGHKLM" for second in "aeiouäöü"]
    answers = ("Hunde im Weltall", *(f"Angst vor {noun}" for noun in nouns))
    assert read("\n".join(answers).encode()).deck.answers == answers


def test_length_is_counted_as_escaped():
    assert answer("*" * 140) == "*" * 140
    with pytest.raises(DeckError, match="counts as 282 characters, and the limit is 280"):
        answer("*" * 141)
    assert cards.prompt("x" * 1000).pick == 1
    with pytest.raises(DeckError, match="longer than 1000"):
        cards.prompt("x" * 1001)


def test_unplayable_cards():
    with pytest.raises(DeckError, match="empty"):
        answer("<b> </b>")
    with pytest.raises(DeckError, match="1 to 3"):
        cards.prompt("Name four.", 4)


def test_duplicates():
    assert cards.key("“Hot”  _.") == cards.key('"hot" ___') != cards.key("hot")
