"""One kind alone, two files as one deck, and what is doubted."""

import json

import pytest

from bot.decks.files import read
from bot.decks.model import MOST_CARDS, Deck, DeckError, Prompt
from tests.decks.files.samples import ANSWERS, DECK, PROMPTS, xlsx

SHAPES = {
    "lines": lambda texts: "\n".join(texts).encode(),
    "backticks": lambda texts: "\n".join(f"`{text}`" for text in texts).encode(),
    "numbered lines": lambda texts: "\n".join(f"{n}. {t}" for n, t in enumerate(texts)).encode(),
    "a JSON list": lambda texts: json.dumps(texts).encode(),
    "numbered JSON": lambda texts: json.dumps(dict(enumerate(texts))).encode(),
    "text objects": lambda texts: json.dumps([{"text": text} for text in texts]).encode(),
    "under any key": lambda texts: json.dumps({"name": "Ours", "cards": texts}).encode(),
    "YAML": lambda texts: "\n".join(["cards:", *(f"  - '{text}'" for text in texts)]).encode(),
    "a workbook": lambda texts: xlsx(Sheet1=texts),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_either_file_is_read_alone_and_both_in_either_order(shape):
    prompts, answers = SHAPES[shape](PROMPTS), SHAPES[shape](ANSWERS)
    assert read(prompts).deck == Deck(DECK.prompts, ())
    assert read(answers).deck == Deck((), DECK.answers)
    for reading in read(prompts, answers), read(answers, prompts):
        assert (reading.deck, reading.dropped, reading.doubts) == (DECK, (), ())


@pytest.mark.parametrize(
    ("content", "kind", "deck"),
    [
        (
            b"Name a vegetable.\nSing.",
            "prompt",
            Deck((Prompt("Name a vegetable."), Prompt("Sing.")), ()),
        ),
        (b"why not?\nsoup", "answer", Deck((), ("why not?", "soup"))),
        (b"soup,tea\njam,ham", "answer", Deck((), ("soup", "tea", "jam", "ham"))),
        (b"Answers\nsoup", "prompt", Deck((), ("soup",))),
        (
            b"Why _?,soup\nHow _?,tea",
            "answer",
            Deck((Prompt("Why ___?"), Prompt("How ___?")), ("soup", "tea")),
        ),
        (b"White cards\nsoup\ntea", None, Deck((), ("soup", "tea"))),
        (b"Svarta kort\nsoup\ntea", None, Deck((), ("soup", "tea"))),
        (b'{"black": [{"text": "Sing.", "pick": 2}]}', None, Deck((Prompt("Sing.", 2),), ())),
    ],
)
def test_kind_decides_only_what_the_file_leaves_open(content, kind, deck):
    assert read(content, kind=kind).deck == deck


def test_a_remark_or_a_refusal_says_which_file():
    reading = read(b"Why _?\nHow?\nSing.", b"soup\ntea\nsoup\njam\nham\nmy ___")
    assert [(each.where, each.reason) for each in reading.dropped] == [
        ("second file, line 3", "The same card is at second file, line 1.")
    ]
    assert [each.where for each in reading.doubts] == ["first file, line 3", "second file, line 6"]
    with pytest.raises(DeckError, match="Second file: The file has no cards"):
        read(b"Why _?", b"\n")


def test_prompts_with_few_blanks_beside_a_file_of_answers():
    assert len(read(b"Sing.\nDance.\nWhy _?", b"soup").deck.prompts) == 3
    assert len(read(b"Sing.\nDance.", b"soup", "prompt").deck.prompts) == 2


def test_two_files_share_the_limit():
    half = b"soup\n" * (MOST_CARDS // 2 + 1)
    with pytest.raises(DeckError, match="more than 50000"):
        read(half, half)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("How?;I blame ___.", "holds a blank"),
        ("How?;{blank} again", "holds a blank"),
        ("How?;>", "only punctuation"),
        ("___.;tea", "only punctuation"),
        ("A damp sock;tea", "no blank and no question"),
        ("I blame [thing].;tea", "brackets"),
        ("How? [triple];tea", "brackets"),
        ("___ met ___.;tea;1", "the file says 1"),
        ("How?;rÃ¤kmacka", "letters look wrong"),
        ("How?;r\ufffdkmacka", "letters look wrong"),
    ],
)
def test_a_card_that_looks_wrong_is_kept_and_named_by_its_line(row, reason):
    reading = read(f"prompt;answer;pick\nWhy _?;soup\n{row}\n".encode())
    [doubt] = reading.doubts
    assert (doubt.where, len(reading.deck.cards)) == ("line 3", 4)
    assert reason in doubt.reason


def test_odd_cards_that_are_meant_are_not_doubted():
    rows = "prompt;answer;pick\n_ + _ = _;🦆\nSing.;user_name;2\nToday's tip:;100%\n"
    reading = read(rows.encode())
    assert (len(reading.deck.cards), reading.doubts) == (6, ())
