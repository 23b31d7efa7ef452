"""Checks of the docs against the real commands, decks and files."""

import re
from pathlib import Path

import pytest
import typer
from discord import app_commands

from bot.cli import app
from bot.decks import shipped
from bot.decks.sentence import fill

ROOT = Path(__file__).parent.parent
REFERENCE = (ROOT / "docs/players/commands.md").read_text(encoding="utf-8")
COMMAND_LINE = (ROOT / "docs/admins/command-line.md").read_text(encoding="utf-8")
README = ROOT / "README.md"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def as_documented(option):
    words = [f"`{option.display_name}`"]
    if option.min_value is not None:
        words.append(f"{option.min_value} to {option.max_value}")
    if option.choices:
        *others, last = (str(choice.value) for choice in option.choices)
        words.append(f"{', '.join(others)} or {last}")
    return " ".join(words + ["*required*"] * option.required)


async def test_the_reference_has_every_command_with_its_options_and_ranges(world):
    real = {
        command.qualified_name: "; ".join(map(as_documented, command.parameters))
        for command in world.env.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }
    rows = re.findall(r"^\| `/([^`]+)` \|[^|]*\|([^|]*)\|$", REFERENCE, re.MULTILINE)
    remarks = r" \([^)]*\)| characters"
    assert {name: re.sub(remarks, "", options).strip() for name, options in rows} == real


def test_the_reference_has_every_subcommand():
    documented = set(re.findall(r"^\| `rackbot (\w+)", COMMAND_LINE, re.MULTILINE))
    assert documented == set(typer.main.get_command(app).commands)


def test_the_readmes_sentences_can_be_dealt():
    quoted = re.findall(r"^> (.+)$", README.read_text(encoding="utf-8"), re.MULTILINE)
    decks = [shipped.load(language) for language in shipped.files()]
    assert len(quoted) >= 3
    for line in quoted:
        [answer] = [a for deck in decks for a in deck.answers if f"**{a}".lower() in line.lower()][
            :1
        ]
        prompts = (prompt for deck in decks for prompt in deck.prompts)
        dealt = {"".join(piece.text for piece in fill(prompt, [answer])) for prompt in prompts}
        assert line.replace("**", "") in dealt


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', text)
    targets = [(page.parent / file if file else page, heading) for file, heading in links]
    assert [file for file, _heading in targets if not file.exists()] == []
    assert [each for each in targets if each[1] and each[1] not in headings(each[0])] == []


def test_the_readme_links_to_every_page():
    text = README.read_text(encoding="utf-8")
    linked = {ROOT / file for file in re.findall(r"\]\(([^)#]+\.md)", text)}
    assert linked == set(PAGES) - {README}


def test_the_files_that_the_manual_and_the_code_name_exist():
    sources = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py"), *ROOT.glob("data/decks/*")]
    named = {
        path
        for file in [*PAGES, *sources, ROOT / "compose.yaml", ROOT / "fly.toml"]
        for path in re.findall(
            r"(?<![\w/])(?:bot|cogs|docs|tests)/[a-z_/-]+\.(?:py|md)", file.read_text("utf-8")
        )
    }
    assert len(named) > 50
    assert [path for path in named if not (ROOT / path).exists()] == []


def headings(page):
    titles = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}
