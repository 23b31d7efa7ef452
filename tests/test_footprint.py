"""What keeps the bot small. `benchmarks.load imports` and `evening` measure how small."""

import subprocess
import sys

from chardet import models

from bot import encodings

AT_START = """
import sys
import bot.cli
from bot.app import create_bot
from bot.cli.support import load_settings
from bot.decks.library import DeckLibrary

create_bot(load_settings()), DeckLibrary(None)
print(*sys.modules)
"""
ON_DEMAND = {"aiohttp.web", "chardet", "numpy", "openpyxl", "prometheus_client", "pyjson5", "yaml"}


def test_a_start_imports_no_library_that_only_some_evenings_need(tmp_path):
    command = sys.executable, "-c", AT_START
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    imported = set(printed.stdout.split())
    assert "bot.decks.shipped" in imported
    assert imported & ON_DEMAND == set()


def test_a_large_file_leaves_no_language_models_behind():
    for lines, kept in (10, 1), (encodings.LARGE_BYTES // 10, 0):
        content = "Räksmörgåsen är god\n".encode("cp1252") * lines
        assert content.decode(encodings.encoding_of(content, encodings.DECK_ENCODINGS))[1] == "ä"
        assert models._load_models_data.cache_info().currsize == kept
