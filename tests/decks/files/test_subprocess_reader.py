"""The child process that reads for the bot, and `rackbot deck check`."""

import json
import subprocess
import sys

import pytest

from bot.decks import shipped
from bot.decks.files import subprocess_reader
from bot.decks.model import DeckError
from tests.decks.files.samples import DECK, WORKBOOKS


def check(*arguments):
    command = (sys.executable, "-m", "bot", "deck", "check", *arguments)
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_the_child_imports_nothing_from_the_working_directory(tmp_path, monkeypatch):
    (tmp_path / "openpyxl.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert subprocess_reader.read_in_subprocess([WORKBOOKS["two columns"]], "en").deck == DECK


def test_the_childs_refusal_comes_back():
    with pytest.raises(DeckError, match="no cards"):
        subprocess_reader.read_in_subprocess([b""], "en")


def test_a_slow_child_is_stopped(monkeypatch):
    monkeypatch.setattr(subprocess_reader, "MOST_SECONDS", 0)
    with pytest.raises(DeckError, match="more than 0 seconds"):
        subprocess_reader.read_in_subprocess([b"Why _?"], "en")


def test_json_alone_goes_to_standard_output(tmp_path):
    (tmp_path / "deck").write_bytes(b"Why _?\nsoup\nsoup\n")
    result = check(tmp_path / "deck", "--json")
    prompts = [{"text": "Why ___?", "pick": 1}]
    assert json.loads(result.stdout) == {"prompts": prompts, "answers": ["soup"]}
    assert result.stderr == "line 3: 'soup'. The same card is at line 2.\n"


def test_a_shipped_deck_by_its_language():
    deck = shipped.load("en")
    counts = f"Prompts: {len(deck.prompts)}. Answers: {len(deck.answers)}. Dropped: 0.\n"
    assert check("en").stdout == counts


def test_two_files_and_what_looks_wrong(tmp_path):
    (tmp_path / "white").write_text("Cold soup\nTea\nJam\n?!")
    (tmp_path / "black").write_text("Why _?")
    assert check(tmp_path / "white", tmp_path / "black").stdout.splitlines() == [
        "Prompts: 1. Answers: 4. Dropped: 0.",
        "Kept, but may be misread: 1.",
        "first file, line 4: '?!'. It is only punctuation.",
        "Answers given a small first letter: 3, such as 'cold soup'.",
    ]


def test_the_kind_of_a_lone_file(tmp_path):
    (tmp_path / "deck").write_text("Name a fish:")
    assert check(tmp_path / "deck", "--kind", "prompt").stdout.startswith("Prompts: 1. Answers: 0")


def test_a_missing_file():
    result = check("gone.csv")
    assert result.returncode == 1
    assert result.stderr == "gone.csv cannot be read: No such file or directory.\n"
