"""Mixing decks, typed and hidden cards, and adult decks."""

import pytest

from tests.support.decks import MANAGER, PLAIN, bring, offer, sheet, suggested
from tests.support.options import chosen, set_options
from tests.support.players import hand, king_round


@pytest.fixture
def admin(world):
    return world.friend("Admin", permissions=MANAGER)


async def cards_dealt(world, friends):
    """Every card that the players see, as each confesses to a whole hand."""
    seen = set()
    for friend in friends:
        seen.update(hand(friend.view))
        await friend.tap("Confess", *"1234567", "Confess 7 cards")
        seen.update(hand(friend.view))
        await world.wait(1)
    return seen


async def test_decks_are_mixed_with_autocomplete(world, admin):
    friends = world.friends(3)
    await bring(admin, "moose", sheet("moose", answers=15))
    await bring(admin, "elk", sheet("elk", answers=15))
    assert await suggested(admin, "rackare start", "decks", "mo") == ["moose"]
    assert "moose, elk" in await suggested(admin, "rackare start", "decks", "moose")
    assert await suggested(admin, "rackare start", "decks", "Moose,el") == ["moose, elk"]
    assert "have too few" in await friends[0].slash("rackare start", decks="moose")
    refusal = await admin.slash("rackare start", decks="x")
    assert "This server has: en, en-2, en-mild, sv, sv-2, sv-mild, elk, moose" in refusal
    await world.start("rackare", friends, decks="Moose elk")
    assert len(await cards_dealt(world, friends)) == 30


async def test_the_settings_hold_the_usual_decks_and_pace_and_options_change_them(world, admin):
    await bring(admin, "moose")
    await admin.slash("settings", decks="moose, sv", pace="relaxed")
    await world.restart()
    await admin.slash("rackare start")
    assert "decks: moose, sv · two days a move" in world.board
    await set_options(admin, "en")
    assert "deck: en ·" in world.board
    assert chosen(await admin.slash("settings", decks="default"))[-2:] == [
        "en · English, a little rude",
        "en-2 · English, box 2, a little rude",
    ]


async def test_a_card_added_or_hidden_in_the_lobby_counts_at_the_deal(world, admin):
    ada, *guests = friends = world.friends(3)
    await bring(admin, "own", sheet("moose", answers=30))
    await ada.slash("rackare start", decks="own")
    assert "The answer" in await admin.slash("decks add", card="**Bo's** <@1> hat")
    assert "already" in await admin.slash("decks add", card="moose 4")
    assert "moose 17" in await admin.slash("decks hide", card="MOOSE 17")
    for guest in guests:
        await guest.click(world.board, "Join")
    await ada.click(world.board, "Deal")
    cards = await cards_dealt(world, friends)
    assert len(cards) == 30
    assert "Moose 17" not in cards
    assert any("someone hat" in card for card in cards)
    assert not any(screen.pings for screen in world.screens())


async def test_typed_cards_are_played_by_default(world, admin):
    assert "The prompt" in await admin.slash("decks add", card="Bo forgot _ again.")
    assert "The prompt" in await admin.slash("decks add", card="Name a smell.", kind="prompt")
    assert "Nothing was saved" in await admin.slash("decks add", card="_ _ _ _")
    assert "own · 2 prompts, 0 answers · played by default" in await admin.slash("decks list")
    await admin.slash("rackare start")
    assert "decks: en, en-2, own" in world.board


async def test_a_shipped_card_is_hidden_and_brought_back(world, admin):
    cards = await suggested(admin, "decks hide", "card", "thing")
    assert len(cards) == 25
    assert "Several cards" in await admin.slash("decks hide", card="thing")
    assert "cannot find that card" in await admin.slash("decks hide", card="qqq")
    for card in cards:
        assert "is hidden" in await admin.slash("decks hide", card=card)
    assert "25 cards are hidden" in await admin.slash("decks list")
    assert not set(cards) & set(await suggested(admin, "decks hide", "card", "thing"))
    assert set(await suggested(admin, "decks hide", "card", "", undo=True)) == set(cards)

    await admin.slash("rackare start")
    [table] = world.env.bot.services.tables.by_id.values()
    mix = world.env.bot.services.library.versions[table.options.deck]
    assert len(mix.cards) == len(PLAIN.cards) - 25
    assert "back in play" in await admin.slash("decks hide", card=cards[0], undo=True)
    assert "24 cards are hidden" in await admin.slash("decks list")


async def test_an_adult_deck_shows_nothing_outside_age_restricted_channels(world, admin):
    preview = await offer(admin, "spicy", sheet("chili") + b"\n,chili 1", adult=True)
    assert "1 card was dropped" in preview
    assert "chili" not in preview
    await admin.click(preview, "Save")
    assert "age-restricted" in await admin.slash("rackare start", decks="en, spicy")
    assert "age-restricted" in await admin.slash("decks export", deck="spicy")
    assert await suggested(admin, "decks hide", "card", "chili") == []
    assert await suggested(admin, "rackare start", "decks", "spi") == []
    await admin.slash("settings", decks="spicy")
    await admin.slash("rackare start")
    assert "spicy" not in world.board
    await admin.click(await admin.slash("decks remove", deck="spicy"), "Remove")
    assert "Removed" in admin.ephemerals[-1]
    assert not any(screen.files for screen in admin.ephemerals)


async def test_an_adult_game_is_played_in_its_channel_and_never_by_dm(world, admin):
    friends = world.friends(3)
    await world.restrict_age(True)
    await bring(admin, "chili", adult=True)
    await world.start("rackare", friends, decks="chili", points_target=2)
    assert "not sent by DM" in world.board
    await world.wait(95)
    assert friends[1].id in world.screens()[-2].pings + world.screens()[-1].pings
    for friend in friends:
        await friend.member.user.send_dm("cards?")
        assert (await friend.click(world.board, "My cards")).ephemeral
    await king_round(world, friends)
    assert all("I am Rackbot" in dm for friend in friends for dm in friend.dms)

    await world.restrict_age(False)
    assert "Paused" in world.board
    for label in ("My cards", "Resume"):
        assert "age-restricted again" in await friends[0].click(world.board, label)


async def test_no_adult_card_shows_once_the_restriction_was_lifted_during_downtime(world, admin):
    friends = world.friends(3)
    await world.restrict_age(True)
    await bring(admin, "chili", adult=True)
    await world.start("rackare", friends, decks="chili")
    await friends[1].click(world.board, "My cards")
    async with world.bot_down():
        await world.restrict_age(False)
    await world.wait(300)
    assert "Paused" in world.board
    assert not any("hili" in screen for screen in world.screens(viewer=friends[1].id))

    await world.restrict_age(True)
    assert "of chili" in world.board


async def test_the_longest_cards_can_be_played(world, admin):
    friends = world.friends(3)
    rows = [f"{'p' * 960}{n} _ _ _,{n:02}{'a' * 278}" for n in range(30)]
    await bring(admin, "long", "\n".join(["prompt,answer", *rows]).encode())
    await world.start("rackare", friends, decks="long")
    assert (await friends[1].tap("1", "2", "3")).text.count("a" * 270) == 7
    assert "Played" in await friends[1].tap("Play")
