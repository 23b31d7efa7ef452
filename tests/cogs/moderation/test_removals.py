"""A removal reaches every copy and lasts, and **Strike and bar** keeps its author from typing."""

import pytest

from bot.store.errors import StoreError
from tests.support.decks import bring, suggested
from tests.support.forms import is_gone, read_written, showing, strike, win_with, write
from tests.support.people import DAY, refused
from tests.support.players import (
    hand,
    king_round,
    lay,
    lay_all,
    sentences,
)
from tests.support.rackare_variants import call_haiku, write_poems

GOBLIN = "a thieving goblin"


async def remove_by_strike(mod, _admin):
    return await strike(mod, "goblin")


async def remove_from_scores(_mod, admin):
    question = await admin.slash("scores remove", sentence=1)
    await admin.click(question, "Remove")


async def remove_by_hiding(mod, _admin):
    return await mod.slash("decks hide", card=GOBLIN)


@pytest.mark.parametrize("remove", [remove_by_strike, remove_from_scores, remove_by_hiding])
async def test_each_way_of_removing_reaches_every_copy_and_lasts(
    world, friends, mod, admin, remove
):
    ada, bo, cy = friends
    other = world.guild.create_text_channel("other")
    await world.start("rackare", friends, rounds=3)
    await win_with(world, friends, bo, GOBLIN)
    await win_with(world, friends, cy, "a THIEVING, goblin!")
    await admin.slash("decks add", card=GOBLIN)
    await cy.slash("decks add", card="A thieving-goblin")
    await ada.click(await ada.slash("scores best"), "Share")
    await ada.slash("rackare start", other, penalty="a thieving... goblin")
    answers = {screen.id for screen in showing(world, "thieving") if screen.ephemeral}

    await remove(mod, admin)
    await world.restart()
    await king_round(world, friends)
    assert "Best of the game" in world.board
    left = [screen for screen in showing(world, "thieving") if screen.id not in answers]
    assert all("is hidden" in screen for screen in left), left
    assert "thieving" not in (await ada.slash("scores best")).text.lower()
    assert "No suggestions" in await admin.slash("decks review")
    assert b"thieving" not in b"".join((await ada.slash("decks export", deck="own")).files.values())

    assert "hidden on this server" in await ada.slash("decks add", card="A thieving Goblin!")
    await world.start("rackare", friends)
    assert "removed those words" in await write(bo, "a thie ving Goblin!")
    assert "Change the penalty" in world.board_in(other).buttons


async def test_a_struck_text_is_in_no_deck_and_nowhere_in_the_database(world, friends, mod, admin):
    await world.start("rackare", friends)
    await win_with(world, friends, friends[1], "a quokka")
    await bring(admin, "own", b"answer\nA quokka!\na wombat")
    assert "own cards, and I have deleted it" in await strike(mod, "quokka")
    assert await is_gone(world, "quokka")
    assert "own · 0 prompts, 1 answer" in await admin.slash("decks list")
    assert await suggested(mod, "decks hide", "card", "", undo=True) == []

    assert "written again" in await mod.slash("decks hide", card="A Quokka", undo=True)
    assert "because of a quokka" in await write(friends[2], "a quokka")


async def test_writing_a_decks_cards_to_have_them_struck_destroys_nothing(
    world, friends, mod, admin
):
    _ada, bo, cy = friends
    await bring(admin, "office")
    await world.start("rackare", friends, decks="office")
    prompt, card = world.board.text.splitlines()[1][4:].strip("_."), hand(bo.view)[0].lower()
    await king_round(world, friends, bo)
    await call_haiku(friends[:2])
    for text in ("a slur", prompt, card):
        await write(cy, text)
    await cy.tap("Play")
    await write_poems(friends[:2])
    await strike(mod, "slur")
    assert await suggested(admin, "decks hide", "card", card) != [card]
    await mod.slash("decks hide", card=card, undo=True)
    assert card in await admin.slash("scores best")
    assert "12 prompts, 40 answers" in await admin.slash("decks export", deck="office")


async def test_whoever_was_dealt_the_same_words_is_not_barred(world, friends, mod):
    ada, _bo, cy = friends
    await world.start("rackare", friends)
    card = hand(cy.view)[0].lower()
    await king_round(world, friends, cy)
    await read_written(world, friends, ada, card)
    await strike(mod, card, label="Strike and bar")
    assert "is suggested" in await cy.slash("decks add", card="a wombat")
    assert "write cards here again" in await ada.slash("decks add", card="a numbat")


async def test_a_struck_text_cannot_be_split_over_the_blanks(world, friends, mod):
    cy = friends[2]
    await world.start("rackare", friends)
    await win_with(world, friends, friends[1], GOBLIN)
    await strike(mod, "goblin")
    await call_haiku(friends[:2])
    for part in ("a thieving", "goblin"):
        await write(cy, part)
    assert "removed those words" in await cy.tap("1", "Play")


async def test_a_struck_text_is_taken_back_unseen_in_another_game(world, friends, mod):
    first, others = world.channel, [world.friend(name) for name in ("Di", "Ed", "Flo")]
    await world.start("rackare", friends)
    await read_written(world, friends, friends[1], "a quokka")
    board, world.channel = world.board, world.guild.create_text_channel("other")
    await world.start("rackare", others)
    await write(others[1], "A Quokka!")
    await others[1].tap("Play")
    before = world.board.text
    await strike(mod, "quokka", board)
    assert world.board.text == before
    await lay(others[2])
    await others[0].tap("Read all")
    assert len(sentences(world)) == 2
    assert await is_gone(world, "quokka")
    assert "Removed by a moderator" in world.board_in(first)


async def test_of_dealt_cards_only_that_sentence_goes_and_the_reply_says_so(world, friends, mod):
    await world.start("rackare", friends)
    card = hand(friends[1].view)[0].lower()
    await king_round(world, friends, friends[1])
    answer = await strike(mod, card)
    assert "stay there. /decks hide takes one out" in answer
    assert "No winning sentences" in await mod.slash("scores best")
    assert await suggested(mod, "decks hide", "card", card) == [card]


async def test_a_dealt_sentence_that_is_removed_stays_out_of_the_nights_best(world, friends, admin):
    await world.start("rackare", friends, rounds=2)
    card = hand(friends[1].view)[0].lower()
    await king_round(world, friends, friends[1])
    await remove_from_scores(None, admin)
    await king_round(world, friends)
    assert ("Best of the game" in world.board, showing(world, card)) == (True, [])


async def test_hiding_a_card_unlists_its_sentences_until_it_is_undone(world, friends, mod):
    await world.start("rackare", friends)
    card = hand(friends[1].view)[0].lower()
    await king_round(world, friends, friends[1])
    await mod.slash("decks hide", card=card)
    assert all(screen.ephemeral and "is hidden" in screen for screen in showing(world, card))
    assert "No winning sentences" in await mod.slash("scores best")
    await mod.slash("decks hide", card=card, undo=True)
    assert card in await mod.slash("scores best")


@pytest.mark.parametrize("read", [[], ["Next"], ["Read all"]], ids=["none", "one", "all"])
async def test_a_prompt_that_is_hidden_in_the_reading_ends_its_round(world, friends, mod, read):
    await world.start("rackare", friends)
    plan = world.board.text.splitlines()[1].removeprefix("### ")[:8]
    await lay_all(world, friends)
    for label in read:
        await friends[0].tap(label)
    answer = await mod.slash("decks hide", card=plan)
    assert [screen.id for screen in showing(world, plan)] == [answer.id]
    assert "round 2" in world.board


async def test_a_hidden_card_leaves_a_confession(world, friends, mod):
    bo = friends[1]
    await world.start("rackare", friends)
    first, second, *_ = map(str.lower, hand(bo.view))
    await bo.tap("Confess", "1", "2", "Confess 2 cards")
    await king_round(world, friends)
    answer = await mod.slash("decks hide", card=first)
    assert [screen.id for screen in showing(world, first)] == [answer.id]
    assert f"Bo does not understand “{second}”" in world.screens()[0]


async def test_what_discord_holds_up_is_reported_and_goes_later(world, friends, mod, troubles):
    await world.start("rackare", friends)
    await win_with(world, friends, friends[1], "a quokka")
    shared = await friends[0].click(await friends[0].slash("scores best"), "Share")
    async with troubles.failing(lambda request: request.is_public and request.method != "GET"):
        answer = await strike(mod, "quokka")
        assert "not let me change every message yet" in answer
        assert f"{world.channel.id}/{shared.id}" in answer
        await world.wait(90)
    await world.restart()
    await world.wait(3600)
    assert all(screen.ephemeral for screen in showing(world, "quokka"))


async def test_a_reply_has_no_warning_when_all_is_gone(world, friends, mod):
    await world.start("rackare", friends)
    await win_with(world, friends, friends[1], "a quokka")
    answer = await strike(mod, "quokka")
    assert ("⚠️" in answer, "an old result" in answer) == (False, True)


async def test_a_removal_that_the_database_cuts_short_is_finished_after_a_restart(
    world, friends, mod, monkeypatch
):
    async def fail(*_args):
        raise StoreError("The disk is full.")

    await world.start("rackare", friends)
    await win_with(world, friends, friends[1], "a quokka")
    with monkeypatch.context() as patched:
        patched.setattr("cogs.moderation.removing.from_tables", fail)
        assert "still showing" in await strike(mod, "quokka")
    await world.restart()
    await world.wait(60)
    assert await is_gone(world, "quokka")


@pytest.mark.parametrize("label", ["Abandon", "Finish now"])
async def test_a_card_can_be_struck_after_a_stop_in_the_reading(world, friends, mod, label):
    await world.start("rackare", friends)
    await king_round(world, friends)
    await read_written(world, friends, friends[2], "a quokka")
    await mod.click(await mod.slash("rackare stop"), label)
    await strike(mod, "quokka", label="Strike and bar")
    assert "write cards here again" in await friends[2].slash("decks add", card="a wombat")
    assert await is_gone(world, "quokka")


async def test_a_barred_author_shares_no_written_sentence(world, friends, mod):
    cy = friends[2]
    await world.start("rackare", friends)
    for text in ("a quokka", "a wombat"):
        await win_with(world, friends, cy, text)
    await strike(mod, "quokka", label="Strike and bar")
    view = await cy.slash("scores best")
    assert "write cards here again" in await refused(world, cy.click(view, "Share"))


async def test_a_barred_author_types_nothing_on_that_server_for_30_days(world, friends, mod):
    ada, bo, cy = friends
    await world.start("rackare", friends, points_target=1)
    letter = await read_written(world, friends, bo, "a quokka")
    answer = await strike(mod, "quokka", label="Strike and bar")
    assert ("cannot write cards for 30 days" in answer, "Bo" in answer) == (True, False)
    await ada.tap(next(at for at in "AB" if at != letter))
    await world.restart()
    await world.wait(29 * DAY)
    assert "write cards here again" in await bo.slash("rackare start", penalty="Hop")
    assert "write cards here again" in await bo.slash("decks add", card="a wombat")
    await world.start("rackare", friends, pace="relaxed")
    assert ("Write" in bo.view.enabled, "Write" in cy.view.enabled) == (False, True)
    assert "write cards here again" in bo.view

    home = world.guild, world.channel
    world.guild = world.env.create_guild()
    abroad = type(bo)(world, world.guild.add_member(bo.member.user))
    assert "Hop" in await abroad.slash(
        "rackare start", world.guild.create_text_channel("x"), penalty="Hop"
    )
    world.guild, world.channel = home
    await world.wait(DAY + 5)
    assert "is suggested" in await bo.slash("decks add", card="a wombat")
    assert b'INSERT INTO "holds"' not in await world.dump()


async def test_an_admin_lifts_the_bars_after_being_asked(world, friends, mod, admin):
    cy = friends[2]
    await world.start("rackare", friends)
    assert "Let them write" not in (await admin.slash("settings")).buttons
    await win_with(world, friends, cy, "a quokka")
    await strike(mod, "quokka", label="Strike and bar")
    question = await admin.click(await admin.slash("settings"), "Let them write")
    assert "Write" not in cy.view.enabled
    assert "can write cards again" in await admin.click(question, "Let them write")
    await world.restart()
    assert "removed those words" in await write(cy, "a quokka")
    assert "because of a wombat" in await write(cy, "a wombat")


async def test_nothing_tells_whether_a_barred_author_is_a_computer(world, friends, mod, admin):
    ada, bo, _cy = friends
    await world.start("rackare", [ada, bo], computers=1)
    [card] = await lay(bo)
    await ada.tap("Read all")
    seen = []
    for letter in sorted("AB", key=lambda at: card.lower() in sentences(world)[at]):
        answer = await strike(mod, f"{letter} ·" if not seen else "", label="Strike and bar")
        seen.append((answer.text, (await admin.slash("settings")).enabled))
    assert seen[0] == seen[1]


async def test_a_rematch_does_not_show_that_a_penaltys_proposer_is_barred(world, friends, mod):
    ada, bo, _cy = friends
    await world.start("rackare", friends, penalty="Hop", points_target=1, king=bo.member)
    letter = await read_written(world, friends, ada, "a quokka")
    await strike(mod, "quokka", label="Strike and bar")
    await bo.tap(next(at for at in "AB" if at != letter))
    assert "this penalty: Hop" in await ada.click(world.board, "Rematch")
