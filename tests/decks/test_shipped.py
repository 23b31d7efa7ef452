"""Every deck under data/decks keeps to the house style."""

import re
from collections import Counter
from pathlib import Path

import pytest

import data
from bot.decks import shipped
from bot.decks.model import BLANK, Prompt, Symbol

LANGUAGES = [file.stem for file in (Path(data.__file__).parent / "decks").glob("*.txt")]
DETERMINERS = {
    "en": "a|an|the|my|your|his|our|their",
    "sv": "en|ett|min|mitt|mina|din|ditt|dina|sin|sitt|sina|den|det|de|att",
}


@pytest.fixture(params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture
def deck(language):
    return shipped.load(language)


def test_the_mix(deck):
    assert len(deck.answers) == 400
    assert Counter(prompt.pick for prompt in deck.prompts) == {1: 160, 2: 32, 3: 8}
    symbols = Counter(prompt.symbol for prompt in deck.prompts)
    assert symbols == {None: 170} | dict.fromkeys(Symbol, 10)


def test_no_card_stands_twice(deck):
    cards = [*(prompt.text for prompt in deck.prompts), *deck.answers]
    words = Counter(" ".join(re.findall(r"[^\W_]+", card.lower())) for card in cards)
    assert [card for card, count in words.items() if count > 1] == []


def test_prompts_are_short_and_any_answer_fits_their_blanks(deck, language):
    for prompt in deck.prompts:
        assert len(prompt.text) <= 140, prompt
        assert BLANK in prompt.text or "?" in prompt.text, prompt
        needs_agreement = rf"\b({DETERMINERS[language]}) {BLANK}|{BLANK}[':]?s\b"
        assert not re.search(needs_agreement, prompt.text, re.IGNORECASE), prompt


def test_answers_are_short_and_read_mid_sentence(deck):
    for answer in deck.answers:
        assert len(answer) <= 70, answer
        assert not answer.endswith((".", "!", "?")), answer
        assert "_" not in answer, answer


def test_the_cards_are_dealt_as_the_file_has_them(deck, language):
    lines = shipped.files()[language].read_text(encoding="utf-8").splitlines()
    prompts = [f"{p.text} [{p.symbol}]" if p.symbol else p.text for p in deck.prompts]
    written = [line for line in lines if line and not line.startswith("#")]
    assert written == ["[prompts]", *prompts, "[answers]", *deck.answers]


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """Loads a shipped deck whose file holds this text."""

    def load(text):
        (tmp_path / "xx.txt").write_text(text, encoding="utf-8", newline="")
        monkeypatch.setattr(shipped, "files", lambda: {"xx": tmp_path / "xx.txt"})
        return shipped.load.__wrapped__("xx")

    return load


def test_a_person_can_edit_the_file(edited):
    deck = edited("# mine\r\n[prompts]\r\n  Why _____? [swap]\r\n\r\n[answers]\r\nsoup \r\n")
    assert (deck.prompts, deck.answers) == ((Prompt("Why ___?", 1, Symbol.SWAP),), ("soup",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("soup", r"xx.txt: It is not clear which"),
        ("[prompts]\nHow?\nWhy? [triple]", r"xx.txt, line 3: The symbol must be one of"),
        ("[prompts]\nHow?\n_ _ _ _", r"xx.txt, line 3: A prompt must take 1 to 3"),
    ],
)
def test_a_slip_is_named_with_its_line(edited, text, message):
    with pytest.raises(shipped.DeckError, match=message):
        edited(text)
