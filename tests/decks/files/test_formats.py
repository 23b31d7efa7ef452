"""Every format reads alike, and what is no deck is refused with its cause."""

import io
import json
import zipfile
from datetime import date
from itertools import product

import pytest

from bot.decks.files import read
from bot.decks.model import MOST_BYTES, MOST_CARDS, Deck, DeckError, Prompt, Remark
from tests.decks.files.samples import ANSWERS, DECK, PROMPTS, TEXTS, WORKBOOKS, xlsx


@pytest.mark.parametrize("name", TEXTS)
def test_each_text_format_in_each_encoding(name):
    unicode = product(("utf-8", "utf-8-sig", "utf-16", "utf-16-le"), ("\n", "\r\n", "\r"))
    for encoding, ending in (*unicode, ("cp1252", "\n"), ("cp1252", "\r\n"), ("mac_roman", "\r")):
        assert read(TEXTS[name].replace("\n", ending).encode(encoding)).deck == DECK, encoding


@pytest.mark.parametrize("name", WORKBOOKS)
def test_each_workbook(name):
    assert read(WORKBOOKS[name]).deck == DECK


@pytest.mark.parametrize(
    "answer",
    [
        "£5",
        "a £5 note",
        "naïve",
        "à la carte",
        "a piñata",
        "più caffè",
        "räksmörgås",
        "~{hi~}",
        "€1",
    ],
)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_one_odd_letter_in_a_short_file_is_read_right(encoding, answer):
    plain = ["the neighbour's cat", "a very long queue", "nothing at all", "the last biscuit"]
    rows = ["prompt,answer", f"Who ate ___?,{answer}", *(f",{each}" for each in plain)]
    assert read("\r\n".join(rows).encode(encoding)).deck.answers == (answer, *plain)


@pytest.mark.parametrize(
    ("encoding", "prompt", "answer"),
    [
        ("cp1250", "Kdo snědl ___?", "včerejší řízek"),
        ("cp1250", "Dziadek zgubił ___ na plaży.", "świeży śledź"),
        ("cp1251", "Кто съел ___?", "холодный чай"),
    ],
)
def test_the_code_pages_of_eastern_europe(encoding, prompt, answer):
    deck = read(f"prompt;answer\r\n{prompt};{answer}\r\n".encode(encoding)).deck
    assert deck.cards == (Prompt(prompt), answer)


@pytest.mark.parametrize("header", ["Prompts,Special,Answers\n", "prompt,pick,answer\n", ""])
def test_a_column_may_say_how_many_to_pick(header):
    rows = "Why?,,soup\nWhich two?,Pick 2,tea\nWhich three?,DRAW 2, PICK 3,jam\n"
    deck = read((header + rows).encode()).deck
    assert ([prompt.pick for prompt in deck.prompts], deck.answers) == (
        [1, 2, 3],
        ("soup", "tea", "jam"),
    )


@pytest.mark.parametrize("rest", ["", ",", ",tea"])
@pytest.mark.parametrize(
    "prompt", ["Dear diary, today I found ___.", "First ___, then, sadly, bed."]
)
def test_a_prompt_cut_at_its_commas_is_joined_again(prompt, rest):
    deck = read(f"prompt,answer\nWhy?, soup\n{prompt}{rest}\nHow?,jam\n".encode()).deck
    assert deck.prompts[1] == Prompt(prompt)
    assert deck.answers == tuple(filter(None, ("soup", rest[1:], "jam")))


@pytest.mark.parametrize("stray", ["\0", "\x01", "\x1b"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_stray_control_character_is_left_out_of_its_card(encoding, stray):
    text = "\n".join(["Prompts", *PROMPTS, "Answers", *ANSWERS]).replace("sock", "sock" + stray)
    assert read(text.encode(encoding)).deck == DECK


def test_a_long_file_may_have_one_nul_in_a_thousand_characters():
    answers = tuple(f"soup {number}" for number in range(100, 460))
    text = "\n".join(["Answers", *answers])
    assert len(text) // 1000 == 3
    assert read(text.replace("soup", "soup\0", 3).encode()).deck.answers == answers
    with pytest.raises(DeckError, match="not a deck"):
        read(text.replace("soup", "soup\0", 4).encode())


@pytest.mark.parametrize(
    ("content", "deck"),
    [
        (b"Answers\nsoup\nwhite", Deck((), ("soup", "white"))),
        (b'{"white": ["soup"], "black": []}', Deck((), ("soup",))),
        (b"prompt,pick\nName two.,2", Deck((Prompt("Name two.", 2),), ())),
    ],
)
def test_a_pack_may_have_one_kind(content, deck):
    assert read(content).deck == deck


@pytest.mark.parametrize(
    ("text", "prompts", "answers"),
    [
        ('{"calls": [["Step 1: ", "."]], "responses": [["soup"]]}', ["Step 1: ___."], ["soup"]),
        (
            '{"questions": [{"question": "Why?"}], "answers": [{"answer": "soup"}]}',
            ["Why?"],
            ["soup"],
        ),
        ('[{"question": "Why?", "answer": "soup"}, {"answer": "tea"}]', ["Why?"], ["soup", "tea"]),
        ('{"tags": ["fun"], "black": "#000", "cards": ["Why?"]}', ["Why?"], []),
        ('{"deck": {"prompts": ["Why?"], "answers": ["1984", 42]}}', ["Why?"], ["1984", "42"]),
        ('{"answers": [{"text": "why?", "color": "black"}]}', [], ["why?"]),
        ("prompt,answer,rating\nWhy?,soup,3\nHow?,tea,1", ["Why?", "How?"], ["soup", "tea"]),
        ("text,deck\nsoup,1\ntea,2", [], ["soup", "tea"]),
        ("text\nsoup\ntea", [], ["soup", "tea"]),
        (
            "text,pack\nA _,x\nB _,x\nsoup,x\ntea,x\njam,y\nham,y",
            ["A ___", "B ___"],
            ["soup", "tea", "jam", "ham"],
        ),
        (
            "prompt,answer\nA _,soup\nB _,tea\nC _, jam",
            ["A ___", "B ___", "C ___"],
            ["soup", "tea", "jam"],
        ),
        ("Answers:\n- soup\n - room # 5\n- !tea time", [], ["soup", "room # 5", "!tea time"]),
        ("Wanted: [blank]\nsoup", ["Wanted: ___"], ["soup"]),
        ("[Black cards]\n#1 reason: _\n[White cards]\n#blessed", ["#1 reason: ___"], ["#blessed"]),
        (
            '"Why?"\n"How?"\n"Who?"\n"Oh," said _, "no."',
            ["Why?", "How?", "Who?", '"Oh," said ___, "no."'],
            [],
        ),
    ],
)
def test_what_only_resembles_another_shape(text, prompts, answers):
    reading = read(text.encode())
    assert reading.deck == Deck(tuple(map(Prompt, prompts)), tuple(answers))
    assert (reading.dropped, reading.doubts) == ((), ())


def test_lines_above_a_heading_and_comments_are_told():
    reading = read(b"Our deck\nsoup\nAnswers\n# of naps\ntea")
    assert [each.text for each in reading.dropped] == ["soup", "# of naps"]


def test_a_place_never_quotes_a_key_that_may_be_a_card():
    [dropped] = read(b'{"A rude card": ["soup", "soup"]}').dropped
    assert dropped == ("entry 2", "soup", "The same card is at entry 1.")


def test_what_is_dropped_is_told_with_its_place():
    reading = read(b"prompt,answer\nWhy _?,soup\n_ _ _ _,Soup.\nHow _?,tea,jam\n")
    assert reading.deck == Deck((Prompt("Why ___?"),), ("soup",))
    assert reading.dropped[:2] == (
        Remark("line 3", "_ _ _ _", "A prompt must be answered with 1 to 3 cards."),
        Remark("line 3", "Soup.", "The same card is at line 2."),
    )
    assert (reading.dropped[2].where, reading.dropped[2].text) == ("line 4", "How _?,tea,jam")


def test_an_unclosed_quotation_mark_swallows_nothing():
    deck = read(b'prompt,answer\nWhy _?,"soup\nHow _?,tea\n').deck
    assert (len(deck.prompts), deck.answers) == (2, ('"soup', "tea"))


def test_a_cell_that_became_a_date_is_told():
    reading = read(xlsx(Answers=["soup", [date(2020, 9, 1)], [42]]))
    assert reading.deck.answers == ("soup", "42")
    assert [dropped.where for dropped in reading.dropped] == ["sheet Answers, row 2"]


def repacked(member, change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(xlsx(Prompts=PROMPTS, Answers=ANSWERS))) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(
                name, change(source.read(name)) if member in name else source.read(name)
            )
    return file.getvalue()


REFUSED = {
    "empty": (b" \n", "no cards"),
    "header only": (b"prompt,answer\n", "no cards"),
    "no roles": (b"soup,tea\njam,ham\n", "not clear which"),
    "a column of notes": (b"Why _?,soup,good\nHow _?,tea,bad\n", "not clear which"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a deck"),
    "picture like UTF-16": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not a deck"),
    "program": (b"\x7fELF\x02\x01\x01" + b"\0" * 9 + b"Why _?\nsoup", "not a deck"),
    "web page": (b"<!DOCTYPE html>\n<a target=_blank>", "not a deck"),
    "other JSON": (b'{"name": "x"}', "no lists of cards"),
    "cut JSON": (b'{"white": [\n"soup",\n"te', "near line 3"),
    "huge number": (b"{white: [0x" + b"f" * 9000 + b"]}", "not a deck"),
    "no such letter": (b'{white: ["\\U00110000"]}', "broken"),
    "cut workbook": (WORKBOOKS["two columns"][:900], "damaged"),
    "bytes": (b"x" * (MOST_BYTES + 1), "larger than 8 MB"),
    "cards": (json.dumps({"white": ["x"] * (MOST_CARDS + 1)}).encode(), "more than 50000"),
    "lines": (b"x\n" * 10**6, "more than 50000"),
    "columns": (b"prompt,answer" + b",x" * 100, "100 columns"),
    "nesting": (b"[" * 21 + b"]" * 21, "more than 20 levels"),
    "endless nesting": (b"[" * 10**6, "more than 20 levels"),
    "JSON5 nesting": (b"{a:" * 10**5, "more than 20 levels"),
    "unpacked size": (repacked("sheet1", lambda xml: xml + b" " * 2**25), "when unpacked"),
    "XML entities": (
        repacked("sheet1", lambda xml: b'<!DOCTYPE x [<!ENTITY e "e">]>' + xml),
        "damaged",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name):
    content, cause = REFUSED[name]
    with pytest.raises(DeckError, match=cause):
        read(content)
