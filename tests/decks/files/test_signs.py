"""Files that are easy to misread: each is read right, or the reader says what it is unsure of."""

import json
from itertools import zip_longest

import pytest

from bot.decks import files
from bot.decks.files import read
from bot.decks.model import DeckError, Prompt, Symbol
from tests.decks.files.samples import TEXTS, WORKBOOKS, xlsx


def notes(reading):
    return [(note.where, note.text) for note in reading.notes]


@pytest.mark.parametrize("content", [*map(str.encode, TEXTS.values()), *WORKBOOKS.values()])
def test_a_file_that_is_read_right_gets_no_warning(content):
    assert [note for note in read(content).notes if "headings" not in note.reason] == []


@pytest.mark.parametrize(
    "content",
    [
        b"# Ours\n# A blank is ___\n# Two are ___ and ___\n[prompts]\nWho?\n[answers]\nsoup\ntea",
        b"type,text,notes\nprompt,Who?,\nanswer,soup,fits I blame ___\nanswer,tea,or we ate ___",
        b"Q,Who?,\nA,soup,___\nA,tea,",
        b'[{"name": "Ours", "blanks": 5, "cards": ["Who?", "soup", "tea"]}]',
        xlsx(Prompts=["Who?"], Answers=[["soup", "a_"], ["tea", "b_"]]),
    ],
    ids=["comments", "notes", "a stray note", "a pack's count", "authors"],
)
def test_what_stands_beside_the_cards_misleads_nothing(content):
    reading = read(content)
    assert (reading.deck.cards[:3], reading.notes) == ((Prompt("Who?"), "soup", "tea"), ())


def test_rows_of_titles_do_not_hide_that_a_file_has_too_many_cards(monkeypatch):
    monkeypatch.setattr(files, "MOST_CARDS", 9)
    rows = [f"Why {n}?;soup {n}" for n in range(5)]
    with pytest.raises(DeckError, match="more than"):
        read("\n".join(["Ours;v2", "by Bo;2024", *rows]).encode())


@pytest.mark.parametrize("dots", ["…", "..."])
def test_an_ellipsis_is_the_blank_of_a_pile_in_which_most_cards_have_one(dots):
    prompts = f"Il pleut sur {dots}\n{dots}, quel bruit !\nEntre {dots} et {dots}, j'hésite."
    answers = f"un pot\nattendre{dots}\nune oie\ndu thé"
    expected = (
        Prompt("Il pleut sur ___"),
        Prompt("___, quel bruit !"),
        Prompt("Entre ___ et ___, j'hésite.", 2),
        *answers.splitlines(),
    )
    columns = zip_longest(prompts.splitlines(), answers.splitlines(), fillvalue="")
    for reading in (
        read(prompts.encode(), answers.encode()),
        read(f"Prompts\n{prompts}\n\nAnswers\n{answers}".encode()),
        read("\n".join(map(";".join, columns)).encode()),
    ):
        assert reading.deck.cards == expected
        assert [note.text for note in reading.notes] == [f"Il pleut sur {dots}"]


def test_a_pause_stays_a_pause_and_an_answer_that_has_one_is_doubted():
    reading = read(
        "Och sen … vad?\nJa … varför?".encode(), "nja … nej\nöh …\nte\nsylt\nost".encode()
    )
    assert reading.deck.prompts == (Prompt("Och sen … vad?"), Prompt("Ja … varför?"))
    assert [doubt.text for doubt in reading.doubts] == ["nja … nej", "öh …"]
    assert read("vänta …\nnja …".encode(), kind="answer").deck.answers == ("vänta …", "nja …")


def test_an_ellipsis_beside_a_real_blank_is_a_pause():
    texts = ["Well ... I blame ___.", "So ... it was ___.", "Hmm ... I saw ___."]
    assert read("\n".join(texts).encode()).deck.prompts == tuple(map(Prompt, texts))


def test_a_reading_with_no_prompts_says_so_unless_that_was_meant():
    content = b"I blame XXX.\nsoup\ntea"
    for reading in read(content), read(content, b"jam\nham"):
        [note] = reading.notes
        assert (note.text, note.reason[:18]) == ("I blame XXX.", "I found no prompts")
    assert read(content, kind="answer").notes == read(b"Answers\nsoup").notes == ()


@pytest.mark.parametrize("kind", [None, "prompt", "answer"])
def test_a_program_whose_prompts_would_be_lost_is_refused(kind):
    cards = [{"text": text, "set": "A", "rank": 1} for text in ("soup", "Why __?", "I saw __.") * 3]
    rows = [f"\t{line.strip()}" for line in json.dumps(cards, indent=1).splitlines()[1:-1]]
    with pytest.raises(DeckError, match="has prompts, as at line 8, but I cannot tell them"):
        read("\n".join(["let deck = [", *rows, "]", "export default deck"]).encode(), kind=kind)


def test_the_column_with_the_blanks_has_the_cards_and_a_longer_one_is_named():
    texts = ["Vi ___.", "Perdí ___.", "Soy ___.", "un gato", "sopa", "té", "pan"]
    rows = [
        ["Añil" if "_" in text else "Gris", text, f"Una nota muy larga sobre la carta número {n}"]
        for n, text in enumerate(texts)
    ]
    rows[1][0], rows[4][0] = "AN\u0303IL", "Gris."
    rows.insert(0, ["COLOR", "TEXTO", "NOTA"])
    for content in "\n".join(map(";".join, rows)).encode(), xlsx(Hoja=rows):
        reading = read(content)
        assert [*(prompt.text for prompt in reading.deck.prompts), *reading.deck.answers] == texts
        [note] = reading.notes
        assert (note.text, note.reason[:23]) == (rows[1][2], "Most of the file's text")


@pytest.mark.parametrize(("gap", "line"), [("\n", 2), ("\n\n", 3), ("\r\n \r\n\r\n", 4)])
def test_what_follows_a_whole_json_value_is_named_by_its_own_line(gap, line):
    with pytest.raises(DeckError, match=f"near line {line}\\."):
        read(f"['Why _?', 'tea']{gap}[]".encode())


def test_a_small_german_deck_keeps_its_nouns_and_its_header_is_no_card():
    small = ["eine Möwe", "der Zahnarzt", "kaltes Brot", "plötzlich niesen", "sich irren"]
    nouns = ["Nudeln mit Senf", "Kuchen", "Tante Erna", "Johannes Brahms"]
    rows = [f";{text[0].upper()}{text[1:]}." for text in small + nouns]
    reading = read("\n".join(["Lücken;Lösungen", "Im Zug saß ___.;", *rows]).encode())
    assert (reading.deck.answers, reading.dropped) == ((*small, *nouns), ())
    assert notes(reading) == [("line 1", "Lücken | Lösungen")]


def test_one_german_word_does_not_make_a_deck_german():
    assert read(b"Why _?\nDie Hard.\nCold soup.").deck.answers == ("Die Hard", "cold soup")


@pytest.mark.parametrize(
    ("content", "where", "fields"),
    [
        (b'{"black": [{"text": "Why?"}, {"pick": 1}]}', "black, entry 2", "pick"),
        (b'{"prompts": ["Why?", {"pick": 2, "id": 7}]}', "prompts, entry 2", "pick, id"),
        (b'[{"text": "Why?", "pick": 1}, {"pick": 1}]', "entry 2", "pick"),
        (b'{"prompts": ["Why?", {"words": "How?"}]}', "prompts, entry 2", "words"),
        (b"prompts:\n  - text: Why?\n  - pick: 1", "prompts, entry 2", "pick"),
    ],
)
def test_a_card_with_no_text_is_dropped_and_named(content, where, fields):
    reading = read(content)
    assert reading.deck.cards == (Prompt("Why?"),)
    assert reading.dropped == ((where, fields, "The card has no field called text."),)


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "utf-16"])
def test_a_file_that_is_not_utf_8_shows_the_card_with_the_most_accents(encoding):
    text = "Vem åt upp ___?\nen räksmörgås på golvet\nsoppa\nöl och ännu mer öl"
    reading = read(text.encode(encoding))
    assert notes(reading) == [("line 2", "en räksmörgås på golvet")]
    assert "not UTF-8" in reading.notes[0].reason
    assert read(text.encode()).notes == read(text.encode("utf-8-sig")).notes == ()


def test_escaped_letters_in_an_ascii_file_are_no_guess():
    assert read(json.dumps(["Wer aß ___?", "Käse"]).encode()).notes == ()


@pytest.mark.parametrize("ending", ["(Pick 3) [double]", "[double] (Pick 3)"])
def test_a_prompt_may_end_with_a_pick_and_a_symbol(ending):
    reading = read(f"Prompts\nSing. {ending}".encode())
    assert (reading.deck.prompts, reading.doubts) == ((Prompt("Sing.", 3, Symbol.DOUBLE),), ())
