"""**Write**: a card of one's own, which nothing tells from a dealt one until the pick."""

import logging
import re

import pytest

from tests.support.decks import MANAGER, bring, longest_deck
from tests.support.forms import (
    MODERATOR,
    box,
    is_gone,
    open_form,
    read_written,
    send,
    showing,
    strike,
    win_with,
    write,
)
from tests.support.options import chosen, set_options
from tests.support.people import forget, refused, run_out
from tests.support.players import answer, hand, king_round, lay, past_result, sentences
from tests.support.rackare_variants import call_haiku, use_prompts


@pytest.fixture
async def friends(world):
    friends = world.friends(3)
    await world.start("rackare", friends)
    return friends


async def test_a_written_card_is_previewed_undone_read_and_costs_no_card(world, friends):
    ada, bo, cy = friends
    cards = hand(bo.view)
    form = await open_form(bo, bo.view, "Write")
    assert "because of ___" in form.modal["components"][0]["description"]
    assert "because of a quokka." in await send(bo, form, "a quokka")
    assert "quokka" not in await bo.tap("Undo")
    await write(bo, "two quokkas")
    await world.restart()
    await bo.tap("Play")
    await lay(cy)
    assert not showing(world, "quokka")
    await ada.tap("Read all")
    [letter] = [at for at, text in sentences(world).items() if answer(text) == "two quokkas"]
    assert not showing(world, "✍️")
    await ada.tap(letter)
    assert "Bo won round 1" in world.board
    assert "The player wrote this card" in world.board
    await past_result(world)
    assert hand(bo.view) == cards


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Cold porridge.", "cold porridge"),
        ("  A  wet\nsock ", "a wet sock"),
        ("Cy's cooking", "Cy's cooking"),
        ("Big Ben", "Big Ben"),
        ("NASA", "NASA"),
        ("Dad", "Dad"),
        ("Öl till frukost.", "öl till frukost"),
    ],
)
async def test_it_gets_a_dealt_cards_capitals_and_full_stop(world, friends, typed, read):
    assert f"because of **{read}**." in (await write(friends[1], typed)).markdown


async def test_writing_again_mends_it_and_a_capital_then_stays(world, friends):
    bo = friends[1]
    assert "of skultuna." in await write(bo, "Skultuna")
    form = await open_form(bo, bo.view, "Write")
    assert box(form)["value"] == "skultuna"
    assert "of Skultuna." in await send(bo, form, "Skultuna")


async def test_written_and_dealt_cards_share_a_sentence(world, monkeypatch):
    await use_prompts(world, monkeypatch, pick=3)
    _ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends, write_ins=2)
    await write(bo, "moo")
    assert "1 left" in bo.view
    await write(bo, "moo")
    assert "Write" not in bo.view.enabled
    card = hand(bo.view)[0]
    assert f"moo and moo and {card}".lower() in (await bo.tap("1")).text.lower()


async def test_one_is_spent_only_when_it_is_read_out(world):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends, write_ins=1, king=ada.member)
    await write(di, "unread")
    await di.tap("Play")
    await run_out(world)  # Too few have played, so the cards go back.
    assert "1 left" in di.view
    await read_written(world, friends, di, "read, and lost")
    await bo.tap(next(at for at, text in sentences(world).items() if "lost" not in text))
    await world.wait(8)
    assert "no cards left to write" in di.view
    assert "Write" not in di.view.enabled
    assert "1 left" in ada.view
    assert "Write" not in cy.view.buttons  # The King plays no cards.


async def test_with_none_there_is_no_button_and_99_have_no_limit(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends, write_ins=0, points_target=1)
    assert "Write" not in bo.view
    assert "Write" not in bo.view.buttons
    await king_round(world, friends)
    await ada.click(world.board, "Rematch")
    assert "no written cards" in world.board
    await set_options(ada, "Unlimited written cards")
    for guest in friends[1:]:
        await guest.click(world.board, "Join")
    await ada.click(world.board, "Deal")
    assert "Or Write your own.\n" in bo.view


async def test_an_admin_turns_them_off_for_games_in_progress_too(world, friends):
    admin, bo = world.friend("Admin", permissions=MANAGER), friends[1]
    form = await open_form(bo, bo.view, "Write")
    assert "Players may not write cards" in chosen(await admin.slash("settings", write_ins=False))
    assert "Write" not in bo.view.buttons
    assert "turned written cards off" in await send(bo, form, "a quokka")
    await world.restart()
    other = world.guild.create_text_channel("other")
    assert "written cards are off" in await admin.slash("rackare start", other, write_ins=5)
    await admin.slash("settings", write_ins=True)
    assert "Write" in bo.view.enabled


@pytest.mark.parametrize("in_channel", [False, True])
async def test_an_overlong_text_is_handed_back_even_over_a_restart(world, friends, in_channel):
    bo, typed = friends[1], "*so* \\ long <b> " * 40 + "end"
    if in_channel:
        await bo.click(world.board, "My cards")
    refusal = await write(bo, typed)
    assert refusal.ephemeral
    assert "longer than 280 characters" in refusal
    await world.restart()
    form = await open_form(bo, refusal, "Write")
    assert box(form)["value"] == typed
    await send(bo, form, "short")
    assert "because of short." in bo.view
    assert "Played" in await bo.tap("Play")


@pytest.mark.parametrize("by_dm", [False, True])
async def test_a_form_is_answered_when_its_message_was_deleted_meanwhile(world, friends, by_dm):
    bo = friends[1]
    first = await bo.click(world.board, "My cards")
    form = await open_form(bo, first, "Write")
    await (bo.member.send_dm("here please") if by_dm else bo.click(world.board, "My cards"))
    assert first.id not in [screen.id for screen in bo.ephemerals]

    # Discord is meant to send such a form, but simcord's own way of sending one refuses to.
    typed = {"type": 18, "component": box(form) | {"value": "a quokka"}}
    sent = bo.send_data(first.stored, {"custom_id": form.modal["custom_id"], "components": [typed]})
    await world.wait(2)
    assert sent.acknowledged
    assert "because of a quokka." in bo.view
    assert "Played" in await bo.tap("Play")


@pytest.mark.parametrize("typed", ["", " \u200b ", "."])
async def test_an_empty_text_is_refused(world, friends, typed):
    refusal = await write(friends[1], typed)
    assert "The card is empty" in refusal
    assert refusal.enabled == ["Write"]
    assert "Play" not in friends[1].view.enabled


async def test_a_text_that_comes_too_late_can_be_used_in_the_next_round(world, friends):
    cy = friends[2]
    await cy.tap("1")
    form = await open_form(cy, cy.view, "Write")
    await run_out(world)
    refusal = await send(cy, form, "slow thoughts")
    assert "moved on while you were typing" in refusal
    form = await open_form(cy, refusal, "Write")
    assert "low thoughts" in await send(cy, form, box(form)["value"])


async def test_a_text_is_handed_back_if_the_game_has_ended(world, friends):
    form = await open_form(friends[1], friends[1].view, "Write")
    moderator = world.friend("Mod", permissions=MODERATOR)
    await moderator.click(await moderator.slash("rackare stop"), "Abandon")
    refusal = await send(friends[1], form, "last words")
    assert "> last words" in refusal
    assert not refusal.buttons


async def test_nobody_types_in_vain(world, friends):
    bo = friends[1]
    view = bo.view
    await lay(bo)
    assert "played already" in await refused(world, bo.click_late(view, "Write"))


@pytest.mark.parametrize("card", ["form is open", "is typed"])
async def test_a_card_for_a_prompt_that_is_skipped_is_handed_back(world, friends, card):
    ada, bo, _cy = friends
    form = await open_form(bo, bo.view, "Write")
    if card == "is typed":
        await send(bo, form, "a quokka")
    await ada.tap("Skip prompt")
    await world.restart()
    back = bo.view if card == "is typed" else await send(bo, form, "a quokka")
    assert "a quokka" in back
    assert "because of ___" in bo.view
    assert [each.id for each in showing(world, "quokka")] == [back.id]
    form = await open_form(bo, back, "Write")
    assert box(form)["value"] == "a quokka"
    await send(bo, form, "a quokka")
    assert ("because of a quokka." in bo.view, "prompt changed" in bo.view) == (True, False)


async def test_a_card_that_was_handed_back_goes_when_its_writer_is_forgotten(world, friends):
    ada, bo, _cy = friends
    await write(bo, "a quokka")
    await ada.tap("Skip prompt")
    await forget(bo)
    assert await is_gone(world, "quokka")


async def test_any_written_blank_can_be_edited_at_no_cost(world, monkeypatch):
    await use_prompts(world, monkeypatch, pick=2)
    _ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends, write_ins=2)
    await write(bo, "a qokka")
    form = await open_form(bo, bo.view, "Edit “a qokka”")
    assert box(form)["value"] == "a qokka"
    assert "1 left" in await send(bo, form, "a quokka")
    await write(bo, "a wombat")
    await send(bo, await open_form(bo, bo.view, "Edit “a quokka”"), "a Quokka")
    assert re.search("> .*a Quokka.*a wombat", (await bo.tap("Play")).text)
    assert not any(label.startswith("Edit") for label in bo.view.buttons)


async def test_a_card_that_counts_as_too_long_is_told_its_count(world, friends):
    refusal = await write(friends[1], "a" * 232 + "*" * 30)
    assert "counts as 292 characters, and the limit is 280" in refusal


async def test_the_longest_prompt_hand_and_written_cards_still_fit(world, friends):
    for friend in friends:
        await friend.slash("rackare leave")
    await bring(world.friend("Admin", permissions=MANAGER), "long", longest_deck())
    await world.start("rackare", friends, decks="long")
    bo = friends[1]
    for letter in "xyz":
        await write(bo, letter * 280)
    assert len(hand(bo.view)) == 7
    assert "Played" in await bo.tap("Play")


async def test_each_opening_of_a_form_shows_what_is_true_then(world, friends):
    bo = friends[1]
    for shown, typed in ((None, "one"), ("one", "two"), ("two", "three")):
        form = await open_form(bo, bo.view, "Write")
        assert box(form).get("value") == shown
        await send(bo, form, typed)


async def test_a_poem_takes_written_lines(world, friends):
    await call_haiku(friends[:2])
    for line in ("old pond", "Frog in", "plop"):
        await write(friends[0], line)
    assert "> Old pond\n> Frog in\n> Plop" in friends[0].view


async def test_it_stays_text_in_messages_and_exports_and_out_of_the_log(world, friends, caplog):
    caplog.set_level(logging.DEBUG, logger="bot")
    caplog.set_level(logging.DEBUG, logger="cogs")
    admin, typed = world.friend("Admin", permissions=MANAGER), "=quokka(@everyone) ||x|| [a](b.cc)"
    letter = await read_written(world, friends, friends[1], typed)
    world.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000)
    await friends[0].tap(letter)
    await world.wait(8)
    await admin.click(await admin.slash("decks review"), "Approve")
    assert all(typed in each and not each.pings for each in showing(world, "quokka"))
    assert all(r"\@everyone" in each.markdown for each in showing(world, "quokka"))
    assert showing(world, "quokka")
    assert b"'=quokka" in (await admin.slash("decks export", deck="own")).files["own.csv"]
    assert caplog.text
    assert "quokka" not in caplog.text


async def test_a_strike_reaches_a_card_that_was_handed_back(world, friends):
    _ada, bo, cy = friends
    await win_with(world, friends, cy, "a quokka")
    await write(cy, "a quokka")
    await bo.tap("Skip prompt")
    assert "You had written" in cy.view
    await strike(world.friend("Mod", permissions=MODERATOR), "quokka")
    assert await is_gone(world, "quokka")
