"""Typed text is shown only where it was typed, and is adult if that is age-restricted."""

import re

import pytest

from tests.support import server
from tests.support.decks import MANAGER, start_adult_game
from tests.support.forms import read_written, showing, win_with, write
from tests.support.people import counted_requests, open_thread, refused, seconds_left
from tests.support.players import king_round, lay, past_result, read_out


async def win_in(world, channel, friends, text):
    """Play a whole game in a channel: one round won by a written card, and one by a dealt card."""
    before, world.channel = world.channel, channel
    await world.start("rackare", friends, rounds=2)
    await win_with(world, friends, friends[1], text)
    await king_round(world, friends)
    world.channel = before


def numbers(screen):
    return re.findall(r"· id #(\d)", screen.text)


async def test_a_written_sentence_is_listed_and_shared_in_its_own_channel_alone(world, friends):
    ada, outsider = friends[0], world.friend("Out", permissions=MANAGER)
    secret = await server.private_channel(world, friends)
    await win_in(world, secret, friends, "a quokka")
    await world.restart()
    for options in ({}, {"sort": "laughs"}, *[{"random": True}] * 4):
        inside, outside = [await f.slash("scores best", **options) for f in (ada, outsider)]
        assert numbers(inside) == numbers(outside) == ["2"]
        assert f"where they were played: <#{secret.id}>" in inside
        assert "were played" not in outside
    assert "were played" not in await ada.click(await ada.slash("scores best"), "Share")
    assert "No sentence here" in await outsider.slash("scores remove", sentence=1)
    assert world.channel.id not in {screen.channel_id for screen in showing(world, "quokka")}
    there = await ada.slash("scores best", secret)
    assert numbers(await ada.click(there, "Share")) == ["2", "1"]


@pytest.mark.parametrize("how", ["banned", "shut out"])
async def test_a_player_who_can_no_longer_see_the_channel_gets_no_written_card(world, how):
    ada, bo, cy, rude = friends = world.friends(4)
    await world.start("rackare", friends)
    await lay(rude)
    await (
        server.remove_from_server(rude) if how == "banned" else server.deny(rude, "view_channel")
    )
    with counted_requests(world) as requests:
        for friend in (bo, cy):
            await write(friend, "a quokka")
            await friend.tap("Play")
    assert sum(each.path.endswith(f"/members/{ada.id}") for each in requests) == 1
    await ada.tap("Read all")
    assert ("quokka" in ada.view, "quokka" in str(rude.dms)) == (True, False)
    assert "Di 0 (has left)" in world.board


async def test_an_old_dm_shows_a_kicked_player_nothing_of_the_game(world, friends, mod):
    others, friends = friends, [*friends, rude := world.friend("Rude")]
    await world.start("rackare", friends)
    await read_out(world, friends)
    stale = rude.view
    await mod.slash("rackare kick", player=rude.member)
    await others[0].tap("A")
    await past_result(world)
    await read_written(world, others, others[2], "a quokka")
    assert "quokka" not in await rude.click_late(stale, "😂 A")


async def test_a_written_sentence_is_not_shared_while_typing_is_off(world, friends):
    await win_in(world, world.channel, friends, "a quokka")
    await server.set_automod(world)
    view = await friends[0].slash("scores best")
    assert "AutoMod" in await refused(world, friends[0].click(view, "Share"))


async def test_a_manager_reviews_only_what_comes_from_channels_that_they_can_see(
    world, friends, admin
):
    insider = world.friend("Insider", permissions=MANAGER)
    secret = await server.private_channel(world, [*friends, insider])
    await win_in(world, secret, friends, "a quokka")
    await friends[2].slash("decks add", secret, card="a wombat")
    review = await admin.slash("decks review")
    assert "No suggestions" in review
    assert "2 more are for an admin who can see" in review
    review = await insider.slash("decks review")
    assert ("> a quokka" in review, f"<#{secret.id}>" in review) == (True, True)
    await server.deny(insider, "view_channel", channel=secret)
    assert "approved or rejected" in await insider.click(review, "Approve")

    world.env.backend.delete_channel(secret.id)
    owner = world.friend("Owner", permissions=server.ADMINISTRATOR)
    assert "1 of 2" in await owner.slash("decks review")


@pytest.mark.parametrize("kind", ["thread", "private thread"])
async def test_a_suggestion_from_an_archived_thread_follows_its_members(
    world, friends, admin, troubles, kind
):
    channel, insider = world.channel, world.friend("Insider", permissions=MANAGER)
    await troubles.move_to(kind, [*friends, insider])
    await friends[0].slash("decks add", card="a quokka")
    await troubles.set_thread(archived=True)
    assert "quokka" in await insider.slash("decks review", channel)
    assert ("quokka" in await admin.slash("decks review", channel)) == (kind == "thread")


@pytest.mark.parametrize("in_thread", [False, True])
async def test_cards_typed_in_an_age_restricted_channel_are_adult(world, friends, admin, in_thread):
    await world.restrict_age(True)
    lounge = world.guild.create_text_channel("lounge")
    place = await open_thread(world) if in_thread else world.channel
    assert "deck own-adult" in await admin.slash("decks add", place, card="a quokka")
    await friends[0].slash("decks add", place, card="a wombat")
    assert "wombat" not in await admin.slash("decks review", lounge)
    assert "deck own-adult" in await admin.click(await admin.slash("decks review"), "Approve")
    assert "own" not in await admin.slash("rackare start", lounge)


async def test_so_is_a_card_that_was_written_there_with_an_ordinary_deck(world, friends, admin):
    await world.restrict_age(True)
    await win_in(world, world.channel, friends, "a quokka")
    assert numbers(await admin.slash("scores best")) == ["2", "1"]
    await world.restrict_age(False)
    assert numbers(await admin.slash("scores best")) == ["2"]
    assert "1 from an adult game" in await admin.slash("decks review")


async def test_a_card_names_no_channel_that_its_author_cannot_see(world, friends):
    _ada, bo, cy = friends
    secret = await server.private_channel(world, [cy])
    await world.start("rackare", friends)
    card = f"rats in <#{secret.id}>"
    assert "rats in a channel" in await bo.slash("decks add", card=card)
    assert "rats in a channel" in await write(bo, card)
    assert "rats in #secret" in await write(cy, card)


async def test_an_adult_game_waits_while_its_channel_is_hidden_from_the_bot(world, friends):
    await start_adult_game(world, friends)
    await world.wait(20)
    async with server.hidden_from_bot(world):
        await world.wait(600)
    assert "Paused" not in world.board
    assert ("round 1" in world.board, seconds_left(world)) == (True, 100)
