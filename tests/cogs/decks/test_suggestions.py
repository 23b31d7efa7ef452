"""`/decks add` by members and managers, and `/decks review`."""

import pytest

from bot.store import suggestions
from tests.support.decks import MANAGER, start_adult_game, suggested
from tests.support.forms import box, open_form, read_written, send, showing, win_with
from tests.support.players import hand


async def own(admin, deck="own"):
    return (await admin.slash("decks export", deck=deck)).files[f"{deck}.csv"].decode()


async def add_several(friend, text):
    return await send(friend, await friend.member.slash(friend.world.channel, "decks add"), text)


async def test_a_written_winner_is_approved_and_dealt_in_the_next_game(world, friends, admin):
    await world.start("rackare", friends, points_target=1)
    await win_with(world, friends, friends[1], "a quokka")
    await world.restart()
    assert "1 suggestion waits" in await admin.slash("decks list")
    assert "Manage Server" in await friends[0].slash("decks review")
    review = await admin.slash("decks review")
    assert f"> a quokka\n-# An answer\n-# <@{friends[1].id}> wrote it" in review
    assert not review.pings
    assert "No suggestions" in await admin.click(review, "Approve")
    assert "approved or rejected" in await admin.click_late(review, "Reject")

    await world.start("rackare", friends)
    assert sum(hand(friend.view).count("A quokka") for friend in friends) == 1


async def test_a_written_card_that_loses_is_not_suggested(world, friends, admin):
    await world.start("rackare", friends)
    letter = await read_written(world, friends, friends[1], "a quokka")
    await friends[0].tap("B" if letter == "A" else "A")
    assert "No suggestions" in await admin.slash("decks review")


async def test_a_members_card_waits_and_can_be_mended(world, friends, admin):
    ada = friends[0]
    assert "is suggested" in await ada.slash("decks add", card="Bo lost teh thing")
    assert "suggested already" in await friends[1].slash("decks add", card="bo lost TEH thing.")
    assert "own" not in await admin.slash("decks list")
    form = await open_form(admin, await admin.slash("decks review"), "Edit")
    assert box(form)["value"] == "Bo lost teh thing"
    refusal = await send(admin, form, "_ _ _ _", kind="prompt")
    assert "1 to 3 cards" in refusal
    form = await open_form(admin, refusal, "Edit")
    assert box(form)["value"] == "_ _ _ _"
    review = await send(admin, form, "Bo lost _ again.")
    assert "A prompt that takes 1 card\n-# From" in review
    await admin.click(review, "Approve")
    assert "prompt,Bo lost ___ again.,1" in await own(admin)

    await world.start("rackare", friends)
    assert "Bo lost ___ again." in world.board
    assert "in the deck already" in await ada.slash("decks add", card="Bo lost ___ again.")


@pytest.mark.parametrize(
    ("card", "shown", "row"),
    [
        ("Make a haiku. (Pick 3)", "takes 3 cards\n", "prompt,Make a poem.,3,\r"),
        ("Make a haiku of _. [double]", "1 card · [double]", "prompt,Make a poem of ___.,1,double"),
    ],
)
async def test_a_suggested_prompt_keeps_its_pick_and_symbol(
    world, friends, admin, card, shown, row
):
    assert "The prompt" in await friends[0].slash("decks add", card=card)
    await world.restart()
    form = await open_form(admin, await admin.slash("decks review"), "Edit")
    await send(admin, form, box(form)["value"].replace("haiku", "poem"))
    review = await admin.slash("decks review")
    assert shown in review
    await admin.click(review, "Approve")
    assert row in await own(admin)


async def test_a_suggestion_is_skipped_or_rejected_and_a_second_tap_decides_nothing(
    world, friends, admin
):
    await add_several(friends[0], "one\n**two** \\\nthree?")
    review = await admin.click(await admin.slash("decks review"), "Skip")
    assert "Suggestion 2 of 3\n> **two** \\\n" in review
    receipt = await admin.click(review, "Reject")
    assert b"two" not in await world.dump()
    assert list(receipt.buttons) == ["Next"]
    review = await admin.click(receipt, "Next")
    assert "Suggestion 2 of 2\n> three?" in review
    assert list((await admin.click(review, "Approve")).buttons) == ["Next"]


async def test_a_review_shows_emoji_and_says_if_a_card_is_hidden(world, friends, admin):
    code = f"<:moose:{world.guild.create_emoji('moose').id}>"
    await admin.slash("decks add", card=f"my {code}")
    await admin.slash("decks hide", card=f"my {code}")
    await friends[1].slash("decks add", card="my elk")
    form = await open_form(admin, await admin.slash("decks review"), "Edit")
    review = await send(admin, form, f"my {code}")
    assert f"> my {code}" in review.markdown
    assert "is hidden here" in review
    assert box(await open_form(admin, review, "Edit"))["value"] == f"my {code}"


async def test_a_manager_adds_several_and_gets_back_those_that_are_no_cards(world, admin):
    answer = await add_several(admin, f"soup\n\nWho ate _?\nSOUP\n{'x' * 300}\nxX_sniper_Xx")
    assert "3 cards are now in the deck own" in answer
    assert "in the deck already.\n- SOUP" in answer
    assert f"longer than 280 characters.\n- {'x' * 300}" in answer
    assert "own · 1 prompt, 2 answers" in await admin.slash("decks list")
    assert "No suggestions" in await admin.slash("decks review")


async def test_a_member_has_ten_waiting_and_loses_none_of_the_rest(world, friends, admin):
    lines = [f"card number {n}" for n in range(230)]
    answer = await add_several(friends[0], "\n".join(lines))
    assert "10 cards are suggested" in answer
    reason, *left_out = answer.files["left-out.txt"].decode().splitlines()
    assert "A member can have 10" in reason
    assert left_out == lines[10:]
    await admin.click(await admin.slash("decks review"), "Reject")
    assert "is suggested" in await friends[0].slash("decks add", card="one more")


async def test_a_server_has_only_so_many_waiting(world, friends, admin, monkeypatch):
    monkeypatch.setattr(suggestions, "MOST_A_SERVER", 2)
    await add_several(friends[0], "one\ntwo")
    assert "A server can have 2" in await friends[1].slash("decks add", card="three")
    await world.start("rackare", friends)
    await win_with(world, friends, friends[1], "four")
    assert "1 of 2" in await admin.slash("decks review")


async def test_suggestions_belong_to_their_server_and_go_with_their_author(world, friends, admin):
    ada = friends[0]
    await ada.slash("decks add", card="a quokka")
    elsewhere = world.env.create_guild()
    other = world.friend("Other", permissions=MANAGER, guild=elsewhere)
    assert "No sugg" in await other.slash("decks review", elsewhere.create_text_channel("games"))
    await ada.click(await ada.slash("scores forget-me"), "Forget me")
    assert b"quokka" not in await world.dump()


async def test_a_winner_of_an_adult_game_stays_in_age_restricted_channels(world, friends, admin):
    await start_adult_game(world, friends, points_target=1)
    await win_with(world, friends, friends[1], "a quokka")
    lounge = world.guild.create_text_channel("lounge")
    review = await admin.slash("decks review", lounge)
    assert "1 from an adult game" in review
    assert "quokka" not in review
    assert "own-adult" in await admin.click(await admin.slash("decks review"), "Approve")
    assert "decks: en, en-2, own-adult 🔞" in await admin.slash("rackare start")
    assert "own" not in await admin.slash("rackare start", lounge)
    assert await suggested(admin, "decks edit", "card", "quo") == ["a quokka"]
    assert "cannot find that card" in await admin.slash("decks edit", lounge, card="a quokka")
    assert all(screen.channel_id == world.channel.id for screen in showing(world, "quokka"))
