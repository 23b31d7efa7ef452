"""Every deck under data/decks keeps to the house style."""

import re
from collections import Counter
from pathlib import Path
from statistics import median

import pytest

import data
from bot.decks import shipped
from bot.decks.files import cards, read
from bot.decks.files.capitals import Usage
from bot.decks.model import BLANK, Prompt, Symbol, text_of

NAMES = [file.stem for file in (Path(data.__file__).parent / "decks").glob("*.txt")]
DETERMINERS = {
    "en": "a|an|the|my|your|his|our|their",
    "sv": "en|ett|min|mitt|mina|din|ditt|dina|sin|sitt|sina|den|det|de|att",
}


@pytest.fixture(params=NAMES)
def name(request):
    return request.param


@pytest.fixture
def deck(name):
    return shipped.load(name)


def test_the_mix(deck):
    assert len(deck.answers) == 400
    assert Counter(prompt.pick for prompt in deck.prompts) == {1: 160, 2: 32, 3: 8}
    symbols = Counter(prompt.symbol for prompt in deck.prompts)
    assert symbols == {None: 170} | dict.fromkeys(Symbol, 10)


def test_no_card_stands_twice_in_all_the_decks():
    texts = [text_of(card) for name in NAMES for card in shipped.load(name).cards]
    words = Counter(" ".join(re.findall(r"[^\W_]+", card.lower())) for card in texts)
    assert [card for card, count in words.items() if count > 1] == []


def test_prompts_are_short_and_any_answer_fits_their_blanks(deck, name):
    for prompt in deck.prompts:
        assert len(prompt.text) <= 140, prompt
        assert BLANK in prompt.text or "?" in prompt.text, prompt
        needs_agreement = rf"\b({DETERMINERS[name[:2]]}) {BLANK}|{BLANK}[':]?s\b"
        assert not re.search(needs_agreement, prompt.text, re.IGNORECASE), prompt


def test_answers_are_short_and_read_mid_sentence(deck):
    for answer in deck.answers:
        assert len(answer) <= 70, answer
        assert not answer.endswith((".", "!", "?")), answer
        assert "_" not in answer, answer


def test_the_cards_are_dealt_as_the_file_has_them(deck, name):
    lines = shipped.files()[name].read_text(encoding="utf-8").splitlines()
    prompts = [f"{p.text} [{p.symbol}]" if p.symbol else p.text for p in deck.prompts]
    written = [line for line in lines if line and not line.startswith("#")]
    assert written == ["[prompts]", *prompts, "[answers]", *deck.answers]


def test_no_card_is_doubted(name):
    assert read(shipped.files()[name].read_bytes()).doubts == ()


def test_the_names_keep_their_capital_when_a_player_types_them(deck):
    names = [answer for answer in deck.answers if answer[0].isupper()]
    assert [cards.answer(answer, Usage()) for answer in names] == names


@pytest.mark.parametrize(("name", "words"), [("en", 10), ("sv", 10), ("en-2", 12), ("sv-2", 12)])
def test_the_default_decks_are_short_and_varied(name, words):
    deck = shipped.load(name)
    lengths = [len(prompt.text.split()) for prompt in deck.prompts if prompt.pick == 1]
    assert median(lengths) <= words
    assert max(lengths) <= 20
    assert median(len(answer.split()) for answer in deck.answers) <= 4
    assert sum(answer.split()[0] in {"a", "an", "en", "ett"} for answer in deck.answers) <= 100
    used = Counter(word for answer in deck.answers for word in set(re.findall(r"\w{4,}", answer)))
    assert {word for word, count in used.items() if count > 16} <= {"with", "that"}


@pytest.mark.parametrize("name", ["en-2", "sv-2"])
def test_the_second_box_leaves_the_first_boxs_formulas_alone(name):
    formula = re.compile(r"^[A-ZÅÄÖ]\w+, (who|som) |[A-ZÅÄÖ ]{6,}[!?]")
    assert list(filter(formula.search, shipped.load(name).answers)) == []
    assert len(list(filter(formula.search, shipped.load(name[:2]).answers))) > 10


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """Loads a shipped deck whose file holds this text."""

    def load(text, encoding="utf-8"):
        (tmp_path / "xx.txt").write_text(text, encoding=encoding, newline="")
        monkeypatch.setattr(shipped, "files", lambda: {"xx": tmp_path / "xx.txt"})
        return shipped.load.__wrapped__("xx")

    return load


def test_the_file_must_be_utf_8_with_or_without_its_mark(edited):
    assert edited("[answers]\nräka", "utf-8-sig").answers == ("räka",)
    with pytest.raises(shipped.DeckError, match=r"xx.txt: It must be saved as UTF-8"):
        edited("[answers]\nräka", "cp1252")


def test_a_person_can_edit_the_file(edited):
    deck = edited("# mine\r\n[prompts]\r\n  Why _____? [swap]\r\n\r\n[answers]\r\nsoup \r\n")
    assert (deck.prompts, deck.answers) == ((Prompt("Why ___?", 1, Symbol.SWAP),), ("soup",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"xx.txt: The file has no cards"),
        ("[prompts]\nHow?\n_ _ _ _", r"xx.txt, line 3: A prompt must be answered with 1 to 3"),
    ],
)
def test_a_slip_is_named_with_its_line(edited, text, message):
    with pytest.raises(shipped.DeckError, match=message):
        edited(text)
