"""Many people come and go from one game."""

import io
import re

import discord
import pytest
from PIL import Image

from bot.tables import seating
from tests.support.decks import MANAGER, bring, sheet
from tests.support.players import (
    hand,
    king_round,
    lay,
    lay_all,
    letter_of,
    past_result,
    points,
    sentences,
)
from tests.support.world import emoji


async def start_with(world, friends, content):
    await bring(world.friend("Admin", permissions=MANAGER), "moose", content)
    await world.start("rackare", friends, decks="moose")


def hand_of(friend):
    """The cards that a player holds, which a view does not list during the reading."""
    table = friend.world.env.bot.services.tables.in_channel(friend.world.channel.id)
    view = table.game.private(table.state, table.seat_of(friend.id))
    return [card.text.capitalize() for card in view.hand]


def with_longest_names(world, count):
    """People whose names have 32 marks, each to be escaped. simcord refuses what is too long."""
    marks = (f"{number:08b}".replace("0", "_").replace("1", "*") for number in range(count))
    return [world.friend(name * 4) for name in marks]


def all_different(friends):
    cards = [card for friend in friends for card in hand(friend.view)]
    return len(set(cards)) == len(cards) == 7 * len(friends)


async def test_a_leavers_hand_is_kept_until_it_is_needed_and_their_points_for_good(world):
    ada, bo, cy, di, ed = world.friends(5)
    await start_with(world, [ada, bo, cy, di], sheet("moose", answers=40))
    await king_round(world, [ada, bo, cy, di], di)
    cards = hand(di.view)
    await di.slash("rackare leave")
    await di.slash("rackare join")
    assert hand(di.view) == cards

    await di.tap("Confess", "1")
    await di.slash("rackare leave")
    assert "You are in" in await ed.slash("rackare join")
    assert "have too few" in await di.slash("rackare join")
    await world.restart()
    await cy.slash("rackare leave")
    assert "You are in" in await di.slash("rackare join")
    assert hand(di.view) != cards
    assert all_different([ada, bo, di, ed])
    assert points(world.board, di) == 1
    await king_round(world, [ada, bo, di, ed])


@pytest.mark.parametrize("returns", [False, True])
async def test_a_leavers_play_stays_on_the_table_and_is_dealt_to_nobody(world, returns):
    ada, bo, cy, di, ed = world.friends(5)
    await start_with(world, [ada, bo, cy, di], sheet("moose", answers=40))
    laid = await lay_all(world, [ada, bo, cy, di])
    await ada.tap("Read all")
    read = sentences(world)
    await di.slash("rackare leave")
    assert "You are in" in await ed.slash("rackare join")
    await ed.slash("rackare confess")
    await ed.tap(*"1234567")
    seen = hand(ed.view)
    await ed.tap("Confess 7 cards")
    assert laid[di][0] not in [*seen, *hand_of(ed)]
    if returns:
        await cy.slash("rackare leave")
        assert "You are in" in await di.slash("rackare join")
    assert sentences(world) == read

    await ada.tap(letter_of(world, [f": {laid[di][0]}."]))
    await past_result(world)
    assert points(world.board, di) == 1
    assert all_different([ada, bo, ed, di if returns else cy])


async def test_a_join_waits_for_the_round_if_the_only_spare_cards_are_on_the_table(world):
    ada, bo, cy, di = world.friends(4)
    await start_with(world, [ada, bo, cy], sheet("moose", answers=30).replace(b"___", b"_ _ _"))
    await lay_all(world, [ada, bo, cy])
    await cy.slash("rackare leave")
    assert "when this round is over" in await di.slash("rackare join")
    await ada.tap("Read all", "A")
    await past_result(world)
    assert "You are in" in await di.slash("rackare join")
    assert all_different([ada, bo, di])


async def test_every_message_fits_at_the_limit_of_people_with_the_longest_names(world):
    people = with_longest_names(world, seating.PEOPLE_A_GAME + 1)
    first, passing, last, extra = people[:3], people[3:-18], people[-18:-1], people[-1]
    await world.start("rackare", first, points_target=3, pro=True)
    await king_round(world, first, first[1])
    for person in passing:
        assert "You are in" in await person.slash("rackare join")
        await person.slash("rackare leave")
        await world.wait(1)
    assert world.board.text.count("(has left)") == 3
    assert f"{len(passing) - 3} others have left" in world.board
    for person in last:
        assert "You are in" in await person.slash("rackare join")
        await world.wait(1)
    await last[0].slash("rackare leave")
    assert f"has had {seating.PEOPLE_A_GAME} people" in await extra.slash("rackare join")
    assert "You are in" in await passing[0].slash("rackare join")
    assert "Your cards" in await passing[0].slash("rackare hand")

    moderator = world.friend("Mod", permissions=discord.Permissions(manage_messages=True))
    await moderator.click(await moderator.slash("rackare stop"), "Finish now")
    standings, others = world.board, f"{len(passing) - 3} others have left"
    assert len(re.findall(r"^\d+\. ", standings.text, re.MULTILINE)) == 23
    assert others in standings
    [chart] = standings.files.values()
    assert Image.open(io.BytesIO(chart)).height < 1200
    assert others in await extra.slash("scores history")
    assert len((await world.results())[0].players) == seating.PEOPLE_A_GAME
    assert "Deal" in (await first[0].click(standings, "Rematch")).buttons


async def test_the_pro_question_and_a_win_shared_by_twenty_fit_with_the_longest_names(world):
    *passing, host = people = with_longest_names(world, 25)
    await host.slash("rackare start", penalty="_" * 200)
    for person in people[:19]:
        await person.slash("rackare join")
    assert "Are you a pro?" in world.board
    await host.click(world.board, "Deal")
    await world.wait(12)
    for leaver, newcomer in zip(passing, passing[19:], strict=False):
        await leaver.slash("rackare leave")
        await newcomer.slash("rackare join")
        await world.wait(1)
    seated = people[5:]
    for person in seated[:11]:
        await person.slash("rackare haiku")
    for person in seated:
        await lay(person)
    poems = "\n".join(screen.text for screen in world.screens())
    parts = [screen for screen in world.screens() if screen.reactions]
    for person, poet in zip(seated, seated[1:] + seated[:1], strict=True):
        letter = re.search(rf"^([A-T]) {re.escape(poet.name)}$", poems, re.MULTILINE)[1]
        await person.react(next(x for x in parts if emoji(letter) in x.reactions), letter)
    await world.wait(5)
    assert len(re.findall(r"^1\. ", world.board.text, re.MULTILINE)) == 20
    assert "2 others have left" in await host.slash("scores history")


async def test_a_lobby_too_long_for_a_message_leaves_out_who_has_answered(world):
    admin = world.friend("Admin", permissions=MANAGER)
    decks = [letter * 24 for letter in "abcdefghijklmnopqrst"]
    for deck in decks:
        await bring(admin, deck)
    host, *others = with_longest_names(world, 20)
    await host.slash("rackare start", penalty="_" * 200, decks=",".join(decks), king=host.member)
    assert "No answer yet" in world.board
    for person in others:
        await person.slash("rackare join")
    await world.wait(2)
    assert "(20 of 20)" in world.board
    assert "No answer yet" not in world.board
    assert "If you say yes, you may have to do this penalty" in world.board
    assert {"Yes", "No", "Deal"} <= set(world.board.enabled)


async def test_those_kicked_from_a_lobby_count_towards_the_limit(world, monkeypatch):
    monkeypatch.setattr(seating, "PEOPLE_A_GAME", 3)
    ada, *kicked, di = world.friends(4)
    await ada.slash("rackare start")
    for friend in kicked:
        await friend.slash("rackare join")
        await ada.slash("rackare kick", player=friend.member)
    assert "has had 3 people" in await di.slash("rackare join")
