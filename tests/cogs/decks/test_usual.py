"""The decks that a server plays when the host names none, and how an import joins them."""

import pytest

from bot.decks import shipped
from tests.support.decks import before_it_shipped, bring, default_answers, offer, sheet
from tests.support.options import chosen
from tests.support.players import hand, king_round


def mix(world):
    [table] = world.env.bot.services.tables.by_id.values()
    return world.env.bot.services.library.versions[table.options.deck]


async def usual(admin):
    panel = await admin.slash("settings")
    return [option["value"] for option in panel.menus[-1]["options"] if option["default"]]


@pytest.mark.shipped_decks
@pytest.mark.parametrize("language", ["en", "sv"])
async def test_both_boxes_are_played_with_the_servers_cards_and_one_can_be_played_alone(
    world, admin, language
):
    await admin.slash("settings", language=language)
    await admin.slash("rackare start")
    assert f"{language}-2" not in world.board
    assert (len(mix(world).prompts), len(mix(world).answers)) == (400, 800)
    await admin.slash("rackare stop")

    await admin.slash("decks add", card="a quokka")
    await admin.slash("rackare start")
    assert set(map(str.lower, mix(world).answers)) == default_answers(language) | {"a quokka"}
    await admin.slash("rackare stop")

    await admin.slash("rackare start", decks=language)
    assert mix(world) == shipped.load(language)


async def test_a_deck_that_was_called_en_2_before_is_not_played_unasked(world, admin):
    async with before_it_shipped(world, "en-2"):
        await bring(admin, "en (2)", sheet("moose"))
    assert await usual(admin) == ["en"]
    await admin.slash("settings", decks="en-2")
    await admin.slash("settings", language="sv")
    assert await usual(admin) == ["en-2"]


@pytest.mark.parametrize(
    ("picked", "in_swedish"),
    [
        ("en-mild, moose", ["sv-mild", "moose"]),
        ("en, en-2, en-mild", ["sv", "sv-2", "sv-mild"]),
        ("en, sv-2", ["en", "sv-2"]),
        ("moose", ["moose"]),
    ],
)
@pytest.mark.parametrize("by", ["the admin", "Discord"])
async def test_the_shipped_decks_follow_the_language(world, admin, picked, in_swedish, by):
    await bring(admin, "moose")
    await admin.slash("settings", decks=picked)
    if by == "the admin":
        await admin.slash("settings", language="sv")
    else:
        world.env.backend.edit_guild(world.guild.id, {"preferred_locale": "sv-SE"})
        await world.wait(1)
    await world.restart()
    assert await usual(admin) == in_swedish


async def test_english_cards_can_still_be_chosen_for_swedish_screens(world, admin):
    await admin.slash("settings", language="sv", decks="en")
    await admin.slash("settings", pace="relaxed", language="sv")
    assert await usual(admin) == ["en"]


async def test_a_small_sheet_is_dealt_first_when_it_is_played_as_its_receipt_says(
    world, friends, admin
):
    await admin.slash("decks add", card="a quokka")
    receipt = await bring(admin, "few", sheet("few", prompts=4, answers=12))
    assert "start decks:en,en-2,own,few." in receipt
    await world.start("rackare", friends, decks="en,en-2,own,few")
    held = {card.lower() for friend in friends for card in hand(friend.view)}
    assert held >= {"a quokka", *(f"few {n}" for n in range(12))}
    for _round in range(4):
        assert "of few" in world.board
        await king_round(world, friends)
    assert "Plan " in world.board


async def test_typed_cards_and_a_small_import_come_before_a_large_one(world, friends, admin):
    await bring(admin, "many", sheet("many", answers=1500))
    await bring(admin, "few", sheet("few", prompts=1, answers=2))
    await admin.slash("decks add", card="a quokka")
    await world.start("rackare", friends, decks="en,many,few,own")
    held = sorted(card for friend in friends for card in hand(friend.view))
    assert [card.split()[0] for card in held] == ["A", "Few", "Few", *["Many"] * 18]
    assert "of few" in world.board


async def test_the_receipt_adds_a_deck_to_the_usual_ones(world, friends, admin):
    receipt = await bring(admin, "few", sheet("few", prompts=4, answers=12))
    await world.restart()
    for _tap in range(2):
        await admin.click_late(receipt, "Add to the usual decks")
    assert "The usual decks are now en, en-2, few." in admin.ephemerals[-1]
    await admin.slash("decks add", card="a quokka")
    assert await usual(admin) == ["en", "en-2", "few", "own"]
    again = await bring(admin, "few", sheet("elk", prompts=4, answers=12))
    assert ("among the usual decks" in again, again.buttons) == (True, {})


async def test_the_receipt_adds_to_what_was_chosen_and_not_a_deck_that_is_gone(world, admin):
    await admin.slash("settings", decks="en-mild")
    gone, kept = await bring(admin, "elk"), await bring(admin, "chili", adult=True)
    await admin.click(await admin.slash("decks remove", deck="elk"), "Remove")
    assert "changed since" in await admin.click(gone, "Add to the usual decks")
    assert "only in age-restricted" in await admin.click(kept, "Add to the usual decks")
    assert chosen(await admin.slash("settings"))[-2:] == [
        "en-mild · English, nothing rude",
        "chili 🔞",
    ]
    world.env.backend.get_guild(world.guild.id).members[admin.id].role_ids.clear()
    await admin.click_late(kept, "Add to the usual decks")
    assert "Manage Server" in admin.ephemerals[-1]


@pytest.mark.parametrize("content", [b"Answers\nsoup\ntea", b"Prompts\nI blame ___."])
async def test_a_preview_of_one_kind_borrows_the_servers_own_cards(world, admin, content):
    await bring(admin, "moose")
    await bring(admin, "chili", adult=True)
    await world.restrict_age(True)
    await admin.slash("settings", decks="moose, chili")
    examples = [
        line
        for line in (await offer(admin, "half", content)).text.splitlines()
        if line.startswith("- ")
    ]
    assert len(examples) == 3
    assert all("moose" in line for line in examples)
