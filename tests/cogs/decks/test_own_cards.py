"""Typed cards, hiding and editing one, and removing or choosing a deck."""

import re

import pytest

from tests.support.decks import PLAIN, bring, sheet, suggested
from tests.support.forms import again, box, open_form, send, showing, win_with, write
from tests.support.options import chosen
from tests.support.players import hand, king_round, lay, lay_all, sentences, writers


@pytest.mark.parametrize(
    ("card", "kind"),
    [("xX_sniper_Xx", "answer"), ("I blame _.", "prompt"), ('"Who did it?"', "prompt")],
)
async def test_a_typed_card_is_told_by_the_same_rule_as_in_files(world, admin, card, kind):
    assert f"The {kind} " in await admin.slash("decks add", card=card)


async def test_a_mention_becomes_a_name_wherever_a_card_is_typed(world, friends, admin):
    role, odd = world.guild.create_role("Bakers"), world.friend("__odd__")
    codes = f"<@{friends[1].id}>, <@!{odd.id}>, <@&{role.id}>, <#{world.channel.id}> and <@7>"
    names = "Bo, odd, Bakers, #games and someone"
    assert f"The answer “{names}”" in await admin.slash("decks add", card=codes)
    assert f"“not {names}” is suggested" in await friends[0].slash("decks add", card=f"not {codes}")
    await bring(admin, "file", f'kind,text\nanswer,"{codes}"\nprompt,_!'.encode())
    assert names.encode() in (await admin.slash("decks export", deck="file")).files["file.csv"]
    await world.start("rackare", friends)
    assert "Admin's hat" in await write(friends[1], f"<@{admin.id}>'s hat")
    assert not any(screen.pings for screen in world.screens())


async def test_a_servers_emoji_is_shown_and_named_where_it_cannot_be(world, friends, admin):
    code = f"<a:party_moose:{world.guild.create_emoji('party_moose', animated=True).id}>"
    answer = await admin.slash("decks add", card=f"{code} and <:alien:123>")
    assert f"The answer “{code} and \\:alien" in answer.markdown
    choices = await admin.member.autocomplete(world.channel, "decks edit", "card", "party")
    assert [choice["name"] for choice in choices] == [":party_moose: and :alien:"]

    await world.start("rackare", friends, points_target=1)
    assert sum(f"` {code} and" in friend.view.markdown for friend in friends) == 1
    await win_with(world, friends, friends[1], f"my {code}")
    assert f"y {code}**" in world.board.markdown
    assert world.board.files
    [alt] = world.board.alts
    assert "y :party_moose:" in alt


async def test_adding_a_hidden_card_brings_it_back_or_says_why_not(world, friends, admin):
    await admin.slash("decks add", card="a quokka")
    await admin.slash("decks hide", card="a quokka")
    assert "is hidden on this server" in await friends[0].slash("decks add", card="A quokka.")
    assert "was hidden, and is back" in await admin.slash("decks add", card="A quokka.")
    await world.start("rackare", friends)
    assert any("A quokka" in hand(friend.view) for friend in friends)


async def test_a_hidden_card_is_replaced_in_every_game_and_never_dealt_again(
    world, friends, admin, mod
):
    await bring(admin, "moose", sheet("moose", answers=31))
    others, first = [world.friend(name) for name in ("X", "Y", "Z")], world.channel
    await world.start("rackare", friends, decks="moose")
    world.channel = world.guild.create_text_channel("other")
    await world.start("rackare", others, decks="moose")
    world.channel = first
    card = next(c for c in hand(friends[1].view) if any(c in hand(o.view) for o in others))
    before = hand(friends[1].view)
    assert "Manage Messages" in await friends[0].slash("decks hide", card=card)
    assert card.lower() in await suggested(mod, "decks hide", "card", card)
    assert "is hidden" in await mod.slash("decks hide", card=card)
    assert sum(old != new for old, new in zip(before, hand(friends[1].view), strict=True)) == 1
    assert "so you got a new one" in friends[1].view
    assert not any(card in hand(friend.view) for friend in others)
    await world.restart()
    for _round in range(8):
        assert not any(card in hand(friend.view) for friend in friends)
        await king_round(world, friends)


async def test_hiding_a_laid_card_does_not_show_whose_it_was(world, friends, mod):
    ada, bo, cy = friends
    await world.start("rackare", friends)
    [card], before = await lay(bo), world.board.text
    await mod.slash("decks hide", card=card)
    assert world.board.text == before
    new = hand(bo.view)[0]
    await lay(cy)
    await ada.tap("Read all")
    assert new.lower() in world.board.text.lower()
    assert card.lower() not in world.board.text.lower()


async def test_hiding_a_card_that_has_been_read_strikes_it_and_bars_nobody(world, friends, mod):
    ada, _bo, cy = friends
    await world.start("rackare", friends)
    [card] = (await lay_all(world, friends))[cy]
    await ada.tap("Read all")
    await mod.slash("decks hide", card=card)
    [letter] = [at for at, text in sentences(world).items() if "Removed" not in text]
    await ada.tap(letter)
    await world.wait(8)
    assert card not in hand(cy.view)
    assert "Write" in cy.view.enabled


async def test_a_hidden_prompt_is_replaced(world, friends, mod):
    await world.start("rackare", friends)
    await lay(friends[1])
    plan = re.search(r"Plan \d+", world.board.text)[0]
    await mod.slash("decks hide", card=plan)
    assert "round 1" in world.board
    assert "took a prompt out" in world.board
    assert "Waiting for Bo, Cy" in world.board
    assert [screen.ephemeral for screen in showing(world, plan)] == [True]


async def test_a_game_plays_on_until_its_last_spare_answer_is_hidden(world, friends, admin, mod):
    await bring(admin, "moose", sheet("moose", answers=30))
    await world.start("rackare", friends, decks="moose")
    for _card in range(8):
        await mod.slash("decks hide", card=hand(friends[1].view)[0])
    await friends[1].tap("Confess", *"1234567")
    assert "got 1 new card" in await friends[1].tap("Confess 7 cards")
    await king_round(world, friends)
    for _card in range(2):
        await mod.slash("decks hide", card=hand(writers(world, friends)[0].view)[0])
    assert "final standings" in world.board


async def test_a_card_is_changed_and_deleted(world, friends, admin, mod):
    await bring(admin, "moose", b"kind,text,pick,symbol\nprompt,Name teh two.,2,double\nanswer,elk")
    assert "Manage Server" in await mod.slash("decks edit", card="teh")
    assert "is built in" in await admin.slash("decks edit", card=PLAIN.answers[0])
    card = await admin.slash("decks edit", card="teh")
    form = await open_form(admin, card, "Edit")
    assert box(form)["value"] == "Name teh two."
    await send(admin, form, "Name the two.")
    assert "Changed" in again(world, card)
    exported = (await admin.slash("decks export", deck="moose")).files["moose.csv"]
    assert exported.endswith(b"prompt,Name the two.,2,double\r\nanswer,elk,,\r\n")
    await admin.click_late(card, "Delete")
    assert "changed since" in admin.ephemerals[-1]

    await admin.slash("decks add", card="a quokka")
    await world.start("rackare", friends)
    assert any("A quokka" in hand(friend.view) for friend in friends)
    await admin.click(await admin.slash("decks edit", card="quokka"), "Delete")
    assert not any("A quokka" in hand(friend.view) for friend in friends)
    assert "own · 0 prompts, 0 answers" in await admin.slash("decks list")


async def test_a_cards_kind_is_shown_and_changes_only_when_it_is_set(world, admin):
    await admin.slash("decks add", card="a goat")
    assert "> a goat\n-# An answer" in await admin.slash("decks edit", card="goat")
    assert "An answer, though it has a blank" in await edit(admin, "goat", "a ___ goat")
    assert "> a goat\n-# An answer" in await edit(admin, "goat", "a goat")
    assert "prompt that takes 2 cards" in await edit(admin, "goat", "_ goat _", kind="prompt")
    assert "prompt that takes 1 card" in await edit(admin, "goat", "a goat")
    assert "3 cards · [swap]" in await edit(admin, "goat", "a goat (Pick 3) [swap]")
    assert "-# An answer" in await edit(admin, "goat", "a goat", kind="answer")
    assert "own · 0 prompts, 1 answer" in await admin.slash("decks list")


async def edit(admin, old, new, **picks):
    card = await admin.slash("decks edit", card=old)
    await send(admin, await open_form(admin, card, "Edit"), new, **picks)
    return again(admin.world, card)


async def test_a_card_that_only_a_game_still_has_can_be_hidden(world, friends, admin):
    await admin.slash("decks add", card="a quokka")
    await world.start("rackare", friends)
    await edit(admin, "a quokka", "a wombat")
    assert any("A quokka" in hand(friend.view) for friend in friends)
    assert await suggested(admin, "decks hide", "card", "quok") == ["a quokka"]
    await admin.slash("decks hide", card="quokka")
    assert not any("A quokka" in hand(friend.view) for friend in friends)


async def test_an_edit_says_if_it_hides_a_card_or_brings_it_back(world, admin):
    await admin.slash("decks add", card="a quokka")
    await admin.slash("decks hide", card="a quokka")
    assert "back in play" in await edit(admin, "a quokka", "a wombat")
    assert "nobody gets it" in await edit(admin, "a wombat", "a quokka")


async def test_removing_a_deck_asks_first_and_says_if_there_is_no_copy(world, admin):
    await bring(admin, "chili", adult=True)
    question = await admin.slash("decks remove", deck="chili")
    assert "Remove chili (12 prompts, 40 answers)?\n⚠️ You get no copy" in question
    assert "Nothing was changed" in await admin.click(question, "Cancel")
    await bring(admin, "chili", sheet("elk"), adult=True)
    assert "changed since" in await admin.click_late(question, "Remove")
    assert "chili" in await admin.slash("decks list")

    await world.restrict_age(True)
    question = await admin.slash("decks remove", deck="chili")
    assert b"elk 7" in (await admin.click(question, "Remove")).files["chili.csv"]
    assert "chili" not in await admin.slash("decks list")


async def test_a_removed_deck_leaves_the_settings(world, admin):
    await bring(admin, "moose")
    await admin.slash("settings", decks="moose")
    await admin.click(await admin.slash("decks remove", deck="moose"), "Remove")
    await bring(admin, "moose")
    assert "moose" not in chosen(await admin.slash("settings"))


async def test_advice_for_a_deck_that_is_too_small_is_not_refused(world, admin):
    assert "start decks:moose." in await bring(admin, "moose")
    assert "start decks:en,en-2,few." in await bring(admin, "few", sheet("few", answers=15))
    assert "⚠️" not in await admin.slash("settings", decks="moose")
    assert "decks:moose,few." in await admin.slash("rackare start", decks="few")
    assert "have enough: decks:en,en-2,few" in await admin.slash("settings", decks="few")
    assert "decks:en,en-2,few." in await admin.slash("rackare start")
    assert "At the table" in await admin.slash("rackare start", decks="en,few")
