"""The catalogues, and who is spoken to in which language."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from bot import i18n
from tests.support.decks import MANAGER, default_answers
from tests.support.players import hand

ROOT = Path(__file__).parent.parent
IN_THE_CODE = {found[2] for part in ("bot", "cogs") for found in extract_from_dir(ROOT / part)}


@pytest.fixture(params=i18n.languages()[1:])
def catalogue(request):
    with (i18n.FOLDER / f"{request.param}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fixed_parts(text):
    """What a translation must keep: the fields, the commands and options, and the bold marks."""
    fields = {field for _text, field, _spec, _conversion in Formatter().parse(text) if field}
    return fields, sorted(re.findall(r"`[^`]+`", text)), text.count("**")


def test_no_string_is_untranslated_or_stale(catalogue):
    done = {each.id for each in catalogue if each.id and all(forms(each.string)) and not each.fuzzy}
    assert IN_THE_CODE - done == set()
    assert {each.id for each in catalogue if each.id} - IN_THE_CODE == set()


def test_no_string_escapes_extraction():
    """Check that Babel finds every marked string. It does not look inside an f-string."""
    files = (file for part in ("bot", "cogs") for file in (ROOT / part).rglob("*.py"))
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    marked = (call.args[0] for call in calls if ast.unparse(call.func) in {"_", "N_", "ngettext"})
    texts = {node.value for node in marked if isinstance(node, ast.Constant)}
    assert texts == {forms(message)[0] for message in IN_THE_CODE}


def test_translations_keep_their_fields_commands_and_plurals(catalogue):
    for each in list(catalogue)[1:]:
        translated = forms(each.string)
        assert len(translated) == (catalogue.num_plurals if each.pluralizable else 1), each.id
        assert fixed_parts(translated[-1]) == fixed_parts(forms(each.id)[-1]), each.id
        assert all(fixed_parts(form)[0] <= fixed_parts(translated[-1])[0] for form in translated)


def test_a_button_that_a_sentence_names_has_the_same_name_in_its_translation(catalogue):
    labels = {each.id: each.string for each in catalogue if not each.pluralizable}
    wrong = [
        (label, each.string)
        for each in list(catalogue)[1:]
        for label in re.findall(r"\*\*([A-Z][^*]*)\*\*", forms(each.id)[-1])
        if label in labels and f"**{labels[label]}**" not in forms(each.string)[-1]
    ]
    assert wrong == []


def described(part):
    yield part
    for option in part.get("options") or ():
        yield from described(option)


async def test_every_command_and_option_is_described_in_swedish(world):
    [request] = [each for each in world.env.http_requests if each.method == "PUT"]
    for part in (part for command in request.json for part in described(command)):
        assert 0 < len(part["description_localizations"]["sv-SE"]) <= 100, part["name"]
        assert not part.get("name_localizations")


def swedish_server(world):
    world.guild = world.env.create_guild(preferred_locale="sv-SE")
    world.channel = world.guild.create_text_channel("spel")


async def test_a_swedish_server_plays_rackare_in_swedish_with_the_swedish_deck(world):
    swedish_server(world)
    ada, bo, cy = world.friends(3)
    await ada.slash("rackare start", points_target=1)
    for guest in (bo, cy):
        await guest.click(world.board, "Gå med")
    await ada.click(world.board, "Dela ut")
    await world.restart()
    assert "Ada är Rackarkung" in world.board
    answers = default_answers("sv")
    for writer in (bo, cy):
        assert {card.lower() for card in hand(writer.dms[-1])} <= answers
        for number in "123":
            if "Spela" not in writer.dms[-1].enabled:
                await writer.click(writer.dms[-1], number)
        await writer.click(writer.dms[-1], "Spela")
    assert "tryck på Mina kort för att få dina knappar" in world.board
    view = await ada.click(world.board, "Mina kort")
    assert "Only the King can" in await bo.click_late(view, "Läs alla")
    await ada.click(await ada.click(view, "Läs alla"), "A")
    assert "en riktig liten rackare" in world.board


async def test_the_settings_overrule_discord_for_new_games(world):
    swedish_server(world)
    admin = world.friend("Admin", permissions=MANAGER)
    await admin.slash("racko start", computers=1)
    await admin.click(world.board, "Dela ut")
    await admin.slash("settings", language="en")
    assert "Mina kort" in world.board.buttons
    other = world.guild.create_text_channel("annat")
    assert "Deal" in (await admin.slash("racko start", other)).buttons
    await admin.slash("settings", language="auto")
    assert "Dela ut" in world.board_in(other).buttons


async def test_private_replies_follow_the_player(world):
    ada, bo, cy = world.friends(3)
    bo.locale, cy.locale = "sv-SE", "de"
    await ada.slash("racko start")
    assert "Bara värden" in await bo.click(world.board, "Deal")
    await bo.click(world.board, "Join")
    assert "At the table" in world.board
    assert "Only the host" in await cy.click(world.board, "Deal")
    assert "Dra" in (await bo.slash_in_dm("racko start")).buttons

    swedish_server(world)
    di = world.friend("Di")
    di.locale = "de"
    assert "Jag är Rackbot" in await di.slash("help")


@pytest.mark.parametrize(("count", "words"), [(1, "1 dator"), (2, "2 datorer")])
def test_plurals(count, words):
    with i18n.speaking("sv"):
        assert (
            i18n.ngettext("{count} computer", "{count} computers", count).format(count=count)
            == words
        )


@pytest.fixture
def danish(tmp_path, monkeypatch):
    header = 'msgid ""\nmsgstr "Language: da\\nContent-Type: text/plain; charset=utf-8\\n"\n'
    (tmp_path / "da.po").write_text(f'{header}\nmsgid "Join"\nmsgstr "Vær med"\n', "utf-8")
    monkeypatch.setattr(i18n, "FOLDER", tmp_path)
    monkeypatch.setattr(i18n, "languages", i18n.languages.__wrapped__)
    monkeypatch.setattr(i18n, "_catalogue", i18n._catalogue.__wrapped__)


async def test_a_third_language_needs_only_a_catalogue(world, danish):
    world.guild = world.env.create_guild(preferred_locale="da")
    world.channel = world.guild.create_text_channel("spil")
    await world.friend("Ada").slash("rackare start")
    assert "Vær med" in world.board.buttons


def test_each_language_has_a_name_of_its_own():
    names = [i18n.own_name(code) for code in i18n.languages()]
    assert len(set(names)) == len(names)
