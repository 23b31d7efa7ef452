import pytest

from bot.decks.files import read
from bot.decks.model import DeckError, Prompt


def test_a_card_stays_as_it_was_typed():
    typed = ("no", "12:30", "1.50", "2020-01-01", "null", "we're #1", "tip: run", "*sigh")
    text = "White:\n" + "".join(f"  - {card}  # ours\n" for card in typed)
    assert read(text.encode()).deck.answers == typed


def test_a_remark_names_the_line():
    reading = read(b"License: ours\nWhite:\n  - soup\n  - >\n    soup\nWhite:\n  - tea\n")
    assert reading.deck.answers == ("soup", "tea")
    assert [(each.where, each.reason) for each in reading.dropped] == [
        ("line 4", "The same card is at line 3.")
    ]


def test_an_alias_is_followed():
    text = b"Black:\n  - {text: Sing., pick: &two 2}\n  - {text: Dance., pick: *two}\n"
    assert read(text).deck.prompts == (Prompt("Sing.", 2), Prompt("Dance.", 2))


def test_a_tag_runs_nothing(tmp_path):
    text = f"White:\n  - !!python/object/apply:os.mkdir ['{tmp_path}/made']\n"
    assert read(text.encode()).deck.answers == (f"{tmp_path}/made",)
    assert list(tmp_path.iterdir()) == []


def test_headings_and_bullets_that_are_no_yaml_are_read_as_text():
    deck = read(b'Prompts:\n- [BLANK] did it.\nAnswers:\n- "nice" soup\n- @home\n').deck
    assert deck.cards == (Prompt("___ did it."), '"nice" soup', "@home")


DOUBLING = "".join(f"l{n}: &l{n} [*l{n - 1}, *l{n - 1}]\n" for n in range(1, 16))
REFUSED = {
    "broken": ('Name: ours\nWhite:\n  - soup\n  - "nice" tea\n', "broken near line 4"),
    "nesting": ("White:\n  - " + "[" * 10**6, "more than 20 levels"),
    "nesting by one": ("White:\n  " + "- " * 20 + "soup", "more than 20 levels"),
    "doubling aliases": ("White: &l0\n  - soup\n" + DOUBLING, "aliases repeat"),
    "a long text repeated": (f"White:\n  - &a {'x' * 999}\n" + "  - *a\n" * 99, "aliases repeat"),
    "cards": ("White:\n" + "- x\n" * 50_001, "more than 50000"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name):
    text, cause = REFUSED[name]
    with pytest.raises(DeckError, match=cause):
        read(text.encode())
