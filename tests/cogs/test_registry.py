"""A game is named only in its two folders, in those of its own features, and in the registry."""

import re
from pathlib import Path

import pytest

from bot.decks.library import DeckLibrary
from cogs.registry import GAMES

ROOT = Path(__file__).parents[2]
FEATURES_OF = {"rackare": ("bot/daily_prompt/", "cogs/daily_prompt/")}


@pytest.mark.parametrize("make", GAMES, ids=lambda ui: ui.__name__)
def test_no_shared_module_names_a_game(make):
    ui = make(DeckLibrary(database=None))
    name, title = ui.game.name, re.escape(ui.title.rstrip("!"))
    naming = {
        file.relative_to(ROOT).as_posix()
        for part in ("bot", "cogs")
        for file in (ROOT / part).rglob("*.py")
        if re.search(rf"(?i)\b({name}|{title})\b", file.read_text(encoding="utf-8"))
    }
    own = f"bot/games/{name}/", f"cogs/{name}/", *FEATURES_OF.get(name, ())
    assert {path for path in naming if not path.startswith(own)} == {"cogs/registry.py"}
