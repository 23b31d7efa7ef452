"""`/decks import`, `export` and `remove`."""

import asyncio
import threading

import pytest

from bot.decks import library, shipped
from bot.decks.model import MOST_BYTES
from cogs.decks import importing
from tests.support.decks import MANAGER, before_it_shipped, bring, offer, sheet, suggested
from tests.support.players import hand, king_round, whose_turn


@pytest.fixture
def admin(world):
    return world.friend("Admin", permissions=MANAGER)


async def test_what_was_read_is_shown_before_anything_is_saved(admin):
    content = sheet("moose") + b"\n_ _ _ _,moose 3\n"
    preview = await offer(admin, "Our Deck", content)
    assert preview.ephemeral
    assert "12 prompts, 40 answers" in preview
    assert preview.text.count("- Prompt") == 3
    assert "2 cards were dropped" in preview
    assert preview.text.count("line 42") == 2
    assert "our-deck" not in await admin.slash("decks list")
    assert "Saved our-deck" in await admin.click(preview, "Save")
    assert "our-deck · 12 prompts, 40 answers" in await admin.slash("decks list")


async def test_dropped_cards_that_do_not_fit_come_in_a_file(admin):
    preview = await offer(admin, "moose", sheet("moose") + b"\n,moose 3" * 500)
    assert "500 cards were dropped" in preview
    assert len(preview.files["dropped.txt"].splitlines()) == 500


async def test_two_files_make_one_deck(admin):
    black, white = ("black.txt", b"Why _?\nHow _?"), ("white.txt", b"Cold soup\nTea\nJam\nMy ___")
    alone = await admin.slash("decks import", file=white, adult=False, kind="answer")
    assert "0 prompts, 4 answers" in alone
    assert "second_file" in alone
    preview = await admin.slash("decks import", file=white, second_file=black, adult=False)
    assert "2 prompts, 4 answers" in preview
    assert (
        "4 answers now start with a small letter, to fit in a sentence. The first is “cold soup”"
        in preview
    )
    assert "1 card may be misread" in preview
    assert "first file, line 4: It was read as an answer, but holds a blank. “my ___”" in preview
    assert "Saved white: 2 prompts, 4 answers" in await admin.click(preview, "Save")


async def test_an_adult_decks_doubts_show_no_card_elsewhere(admin):
    content = b"Answers\n" + b"".join(b"Chili ___ %d\n" % (n // 2) for n in range(40))
    preview = await offer(admin, "hot", content, adult=True)
    assert "20 cards may be misread" in preview
    assert len(preview.files["misread.txt"].splitlines()) == 20
    assert b"hili" not in preview.text.encode() + b"".join(preview.files.values())


async def test_the_longest_cards_leave_room_for_both_lists(admin):
    rows = [f"{'*' * 330} {n} [x]?;{'*' * 130} {n} _" for n in range(9)]
    preview = await offer(admin, "moose", "\n".join(["prompt;answer", *rows, *rows]).encode())
    assert sorted(preview.files) == ["dropped.txt", "misread.txt"]
    assert "Save" in preview.enabled


async def test_a_deck_that_had_a_shipped_decks_name_first_keeps_it(world, admin):
    async with before_it_shipped(world, "en-mild"):
        await bring(admin, "en-mild", sheet("moose"))
        await admin.slash("settings", decks="en-mild")
    assert "Saved" in await bring(admin, "en-mild", sheet("elk"))
    friends = world.friends(3)
    await world.start("rackare", friends)
    assert all(card.startswith("Elk") for card in hand(friends[0].view))
    await admin.click(await admin.slash("decks remove", deck="en-mild"), "Remove")
    prompts = len(shipped.load("en-mild").prompts)
    assert f"en-mild · {prompts} prompts" in await admin.slash("decks list")


async def test_a_game_keeps_its_cards_when_the_shipped_deck_changes(world, monkeypatch):
    friends, mild = world.friends(3), shipped.load("en-mild")
    with monkeypatch.context() as patch:
        patch.setattr(shipped, "load", lambda name: mild)
        await world.restart()
        await world.start("rackare", friends)
    await world.restart()
    await king_round(world, friends)
    held = {card.lower() for friend in friends for card in hand(friend.view)}
    assert len(held) == 21
    assert held <= {answer.lower() for answer in mild.answers}


async def test_it_asks_before_it_replaces(admin):
    await bring(admin, "moose")
    preview = await offer(admin, "moose", sheet("elk", answers=50))
    assert "replaces the deck moose (12 prompts, 40 answers)" in preview
    assert "Nothing was saved" in await admin.click(preview, "Cancel")
    assert "40 answers" in await admin.slash("decks list")
    await admin.click(await offer(admin, "moose", sheet("elk", answers=50)), "Replace")
    assert "moose · 12 prompts, 50 answers" in await admin.slash("decks list")


async def test_replacing_names_the_cards_that_go_and_hands_the_old_sheet_back(admin):
    await admin.slash("decks add", card="a goat")
    exported = (await admin.slash("decks export", deck="own")).files["own.csv"]
    assert "The file has all of its cards" in await offer(admin, "own", exported)
    await admin.slash("decks add", card="a **quokka**")
    preview = await offer(admin, "own", exported + b"answer,an elk,,")
    assert "1 of its cards is not in the file, and will go.\n- a **quokka**\n" in preview
    copy = await admin.click(preview, "Replace")
    assert copy.files["own.csv"] == exported + b"answer,a **quokka**,,\r\n"


async def test_a_card_that_is_added_after_the_preview_stops_the_replacing(admin):
    await admin.slash("decks add", card="a goat")
    preview = await offer(admin, "own")
    await admin.slash("decks add", card="a quokka")
    assert "Import it again" in await admin.click(preview, "Replace")
    assert "own · 0 prompts, 2 answers" in await admin.slash("decks list")


async def test_replacing_an_adult_deck_shows_its_cards_only_where_it_may(world, admin):
    await bring(admin, "hot", sheet("chili"), adult=True)
    preview = await offer(admin, "hot", sheet("elk"))
    assert "52 of its cards are not in the file" in preview
    assert ("no copy" in preview, "chili" in preview) == (True, False)
    await world.restrict_age(True)
    preview = await offer(admin, "hot", sheet("elk"))
    assert "- Prompt 11 of chili: ___.\n- chili 37" in preview
    assert len(preview.files["will-go.txt"].splitlines()) == 52
    await world.restrict_age(False)
    assert "only in an age-restricted" in await admin.click(preview, "Replace")
    assert not any("hot.csv" in screen.files for screen in admin.ephemerals)


async def test_the_preview_says_that_an_encoding_was_guessed(admin):
    content = "Vem åt upp ___?\nen räksmörgås på golvet\nöl och ännu mer öl".encode("cp1252")
    assert "UTF-8.\n-# line 2: “en räksmörgås på golvet”" in await offer(admin, "mat", content)
    withheld = await offer(admin, "mat", content, adult=True)
    assert ("not UTF-8" in withheld, "golvet" in withheld) == (True, False)


async def test_warnings_that_do_not_fit_come_in_a_file(admin):
    file = ("a.csv", "Vår lek;v2\nav Bo;i år\nVem åt ___?;öl\nVar är ___?;soppa".encode("cp1252"))
    preview = await admin.slash("decks import", file=file, second_file=file, adult=False)
    assert preview.text.count("⚠️") == 3
    assert len(preview.files["warnings.txt"].splitlines()) == 6


async def test_a_deck_saved_since_the_preview_is_not_replaced_unasked(admin):
    first = await offer(admin, "moose", sheet("elk", answers=50))
    await bring(admin, "moose")
    assert "Import it again" in await admin.click(first, "Save")
    assert "moose · 12 prompts, 40 answers" in await admin.slash("decks list")


async def test_a_preview_from_before_a_restart_says_so(world, admin):
    preview = await offer(admin, "moose")
    await world.restart()
    assert "no longer have" in await admin.click(preview, "Save")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("moose", b" \n", "no cards in it"),
        ("moose", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "Nothing was saved"),
        ("moose", b"x" * (MOST_BYTES + 1), "over 8 MB"),
        ("sv", sheet("moose"), "cannot be called"),
        ("!!!", sheet("moose"), "cannot be called"),
    ],
    ids=["empty", "a picture", "too large", "a shipped name", "no name"],
)
async def test_a_file_that_will_not_do_is_refused_with_the_cause(admin, name, content, cause):
    before = (await admin.slash("decks list")).text
    answer = await offer(admin, name, content)
    assert cause in answer
    assert not answer.buttons
    assert (await admin.slash("decks list")).text == before


async def test_a_server_has_room_for_so_many_decks_and_cards(admin, monkeypatch):
    monkeypatch.setattr(library, "DECKS_A_SERVER", 1)
    monkeypatch.setattr(library, "CARDS_A_SERVER", 60)
    await bring(admin, "moose")
    assert "1 decks, which is my limit" in await offer(admin, "elk")
    assert "60 cards in all" in await offer(admin, "moose", sheet("moose", answers=49))
    assert "Saved" in await bring(admin, "moose", sheet("moose", answers=48))


async def test_an_export_imports_again_unchanged_and_runs_no_formula(admin):
    for card in ("=1+1", "=SUM(1, 2)", "@everyone", "-5 points", "Who said +___?"):
        await admin.slash("decks add", card=card)
    exported = (await admin.slash("decks export", deck="own")).files["own.csv"]
    for start in (b",=", b',"=', b",@", b",-"):
        assert start not in exported
    await bring(admin, "copy", exported)
    assert (await admin.slash("decks export", deck="copy")).files["copy.csv"] == exported


async def test_changing_or_removing_a_deck_disturbs_no_game(world, admin):
    friends = world.friends(3)
    await bring(admin, "moose")
    await world.start("rackare", friends, decks="moose", points_target=2)
    await bring(admin, "moose", sheet("elk"))
    await king_round(world, friends)
    copy = await admin.click(await admin.slash("decks remove", deck="moose"), "Remove")
    assert b"elk 7" in copy.files["moose.csv"]
    assert "Removed" in admin.ephemerals[-2]
    await friends[0].more("Pause")
    await world.restart()  # which clears away the mixes that are not in use
    await friends[0].click(world.board, "Resume")
    assert all(card.startswith("Moose") for card in hand(friends[0].view))
    while "final standings" not in world.board:
        await king_round(world, friends)

    await friends[0].click(world.board, "Rematch")
    assert "moose" not in world.board
    await world.wait(3600)
    assert b"moose 7" not in await world.dump()


async def test_decks_belong_to_their_server(world, admin):
    await bring(admin, "moose")
    elsewhere = world.env.create_guild()
    world.channel = elsewhere.create_text_channel("games")
    other = world.friend("Other", permissions=MANAGER, guild=elsewhere)
    assert "moose" not in await other.slash("decks list")
    assert await suggested(other, "rackare start", "decks", "moo") == []
    assert await suggested(other, "decks hide", "card", "moose 1") == []
    for command in ("decks export", "decks remove"):
        assert "no deck called" in await other.slash(command, deck="moose")
    assert "no deck called" in await other.slash("rackare start", decks="moose")


async def test_changes_need_manage_server(world):
    [ada] = world.friends(1)
    answers = [
        await offer(ada, "moose"),
        await ada.slash("decks review"),
        await ada.slash("decks remove", deck="own"),
        await ada.slash("decks edit", card="soup"),
        await ada.slash("settings", pace="relaxed"),
    ]
    assert all("Manage Server" in answer for answer in answers)


async def test_reading_holds_up_no_click(world, admin, monkeypatch):
    friends = world.friends(2)
    await world.start("racko", friends)
    mover = whose_turn(friends)
    view, reading, go_on, real = (
        mover.view,
        threading.Event(),
        threading.Event(),
        importing.read_in_subprocess,
    )

    def read_slowly(*arguments):
        reading.set()
        assert go_on.wait(10)
        return real(*arguments)

    monkeypatch.setattr(importing, "read_in_subprocess", read_slowly)
    preview = asyncio.create_task(offer(admin, "moose"))
    assert await asyncio.to_thread(reading.wait, 10)
    answered = await world.answered(mover.send_click(view, "Draw"))
    go_on.set()
    assert answered
    assert "Save" in (await preview).buttons
